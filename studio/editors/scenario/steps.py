"""A scenario as rows: its set-up, and then each agent, stub, input and expectation."""

from collections.abc import Iterator, Sequence
from typing import Any

from behaviours.assets.problems import Place, Report
from behaviours.assets.wording import listed
from behaviours.trace.words import brief
from behaviours.trees.catalog import part_title
from runtime.project.project import Project
from runtime.scenarios.document import ORDERS
from runtime.scenarios.expectations import read_expectation
from runtime.scenarios.inputs import input_words, read_input
from runtime.scenarios.running import Result
from runtime.scenarios.staging import Stage
from runtime.scenarios.stubbing import swappable
from studio.documents.changes import value_at
from studio.documents.scenario_rows import GROUPS, fact_at, row_at
from studio.editors.scenario.forms import GROUP_ICONS, input_title
from studio.editors.scenario.reading import items_of, staged
from studio.look.table import Cell

MARKS = {
    "passed": ("check-circle", "success"),
    "failed": ("close-circle", "failure"),
    "error": ("alert-circle", "failure"),
    "": ("circle-outline", "dim"),
}


def steps_of(project: Project, file: str) -> list[Place]:
    steps: list[Place] = [()]
    for group in GROUPS:
        items = list(enumerate(items_of(project, file, group)))
        if group == "inputs":
            items.sort(key=lambda pair: _time_of(pair[1]))
        for index, item in items:
            facts = value_at(item, ("that",)) if group == "expect" else None
            later = range(1, len(facts)) if isinstance(facts, list) else ()
            steps += [(group, index), *((group, index, "that", step) for step in later)]
    return steps


def step_cells(project: Project, file: str, step: Place, results: Sequence[Result]) -> tuple[Cell, Cell]:
    stage, report = staged(project, file)
    lead = GROUPS[str(step[0])] if step else "set-up"
    if errors := [one for one in report.errors if (row_at(one.place) if one.file == file else ()) == step]:
        return Cell(lead, "failure", MARKS["error"]), Cell(errors[0].message, "failure")
    if stage is None:
        return Cell(lead, "dim"), Cell("")
    if not step:
        return Cell(lead, "dim", ("map", "accent")), Cell(_set_up_words(stage))
    group, index = str(step[0]), int(step[1])
    items = items_of(project, file, group)
    if index >= len(items):
        return Cell(""), Cell("")
    if group == "expect":
        return _expectation_cells(stage, items[index], index, fact_at(step), results)
    lead = f"at {_time_of(items[index]):g} s" if group == "inputs" else lead
    text = " ".join(_item_words(project, stage, group, items[index]))
    return Cell(lead, "dim", (GROUP_ICONS[group], "task")), Cell(text)


def _time_of(item: Any) -> float:
    time = item.get("time") if isinstance(item, dict) else None
    return time if isinstance(time, int | float) else 0


def _set_up_words(stage: Stage) -> str:
    fields = stage.fields
    where = f"a room of {fields.room[0]} × {fields.room[1]} m" if fields.room else stage.level
    if fields.only is not None:
        where += f", with only {listed(list(fields.only))}" if fields.only else ", empty"
    return f"{fields.seconds:g} s in {where}"


def _item_words(project: Project, stage: Stage, group: str, item: Any) -> Iterator[str]:
    if group == "inputs":
        if cue := read_input(item, project, "", (), stage.fields.seconds, Report()):
            yield f"{input_title(item['type'])}: {input_words(cue[1])}"
    elif group == "stubs":
        tree = project.documents[project.library.file("trees", item["tree"])]
        yield f"{part_title(swappable(project, tree)[item['node']], project.catalog)} (in {item['tree']})"
        yield "fails" if item.get("result") == "failure" else "succeeds"
        yield f"after {item['seconds']:g} s" if item.get("seconds") else "at once"
    else:
        yield str(item.get("id"))
        if item.get("archetype") not in (None, item.get("id")):
            yield f"({item['archetype']})"
        if "at" in item:
            yield f"at {brief(item['at'])}"
        others = [name for name in item if name not in ("id", "archetype", "at", "facing")]
        if others:
            yield f"with its own {listed(others)}"


def _expectation_cells(
    stage: Stage, raw: Any, index: int, part: int, results: Sequence[Result]
) -> tuple[Cell, Cell]:
    """Its other facts may have errors."""
    alone = (
        raw | {"that": raw["that"][part : part + 1]} if isinstance(value_at(raw, ("that",)), list) else raw
    )
    expectation = read_expectation(alone, "", (), stage.company, stage.fields.seconds, Report())
    if expectation is None:
        return Cell(""), Cell("")
    text = Cell(expectation.step_words(0, stage.company))
    if part:
        return Cell("then" if expectation.fields.when in ORDERS else "and", "dim", is_figure=True), text
    failed = any(failure.expectation == index for result in results for failure in result.failures)
    is_whole = any(result.frames == stage.frames for result in results)
    if failed:
        return Cell(expectation.lead(), "failure", MARKS["failed"]), text
    return Cell(expectation.lead(), "text", MARKS["passed" if is_whole else ""]), text
