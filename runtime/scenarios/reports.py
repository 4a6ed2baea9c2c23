"""A series as JUnit XML and as CSV. Neither holds a time of day or a machine's name."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.platform.terminal import printable
from runtime.scenarios.maps import MAPS
from runtime.scenarios.running import Job
from runtime.scenarios.series import Series

RUN_HEADINGS = (
    *("scenario", "swept", "value", "seed", "result", "seconds", "detected_at", "outcome"),
    *("failed_at", "expected", "happened", "state_hash"),
)
MAP_HEADINGS = ("scenario", "value", "column", "row", *MAPS)


def run_name(series: Series, job: Job) -> str:
    swept = f"{series.sweep.name}={job.value:g}, " if series.sweep and job.value is not None else ""
    return f"{swept}seed {job.seed}"


def junit_xml(series: Series) -> bytes:
    """A suite for each scenario, and a case for each run."""
    root = Element("testsuites", name=printable(series.project.name))
    for name in series.names:
        suite = SubElement(root, "testsuite", name=printable(name))
        results = [result for group in series.groups_of(name) for result in group.results]
        if name in series.broken:
            _case(suite, "the scenario", "error", "\n".join(map(str, series.broken[name])))
        for result in results:
            text = result.error or "\n\n".join(map(str, result.failures))
            _case(suite, run_name(series, result.job), "error" if result.error else "failure", text)
        if left := len(series.groups_of(name)) * series.seeds - len(results):
            _case(suite, "the other runs", "skipped", f"stopped with {left:,} still to run")
    for element in (root, *root):
        counts = Counter(one.tag for one in element.iter())
        tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {name: str(counts[tag]) for name, tag in tags.items()}
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _case(suite: Element, name: str, tag: str, text: str) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))
    if text := printable(text):
        SubElement(case, tag, message=". ".join(text.splitlines()[:2])).text = text


def runs_csv(series: Series) -> bytes:
    """A row for each run, and one for each scenario that could not be run."""
    rows: list[Sequence[object]] = [RUN_HEADINGS]
    for name in series.names:
        if name in series.broken:
            rows.append([name, *[None] * 3, "error", *[None] * 5, str(series.broken[name][0]), None])
        for result in (result for group in series.groups_of(name) for result in group.results):
            first = next(iter(result.failures), None)
            run = name, series.sweep and series.sweep.name, result.job.value, result.job.seed, result.verdict
            figures = _seconds(result.frames), _seconds(result.detected), result.outcome
            fault = (
                (_seconds(first.frame), first.expected, first.happened)
                if first
                else (None, None, result.error)
            )
            rows.append([*run, *figures, *fault, result.state_hash])
    return _csv(rows)


def maps_csv(series: Series) -> bytes:
    """A row for each tile that can be stood on, with each map's mean over the runs."""
    rows: list[Sequence[object]] = [MAP_HEADINGS]
    for (name, value), group in series.groups.items():
        if group.heat:
            maps = np.stack([group.heat.mean(kind) for kind in MAPS], axis=-1).round(4)
            wanted = ~series.stages[name].company.level.grid.solid | maps[..., :-1].any(axis=-1)
            rows += [
                [name, value, column, row, *maps[row, column].tolist()] for row, column in np.argwhere(wanted)
            ]
    return _csv(rows)


def _seconds(frames: int | None) -> float | None:
    return None if frames is None else round(frames / FRAMES_A_SECOND, 3)


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell for a formula by its first character, and some split cells at ";"."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@]|\t)", r"\1'", printable(cell))
