"""`skulk explore`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import Document, document_bytes, write_bytes
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from behaviours.assets.wording import counted
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.trace.words import seconds
from runtime.features.explore.exploration import ROUND, Exploration
from runtime.features.explore.findings import TITLES, Finding
from runtime.platform.terminal import one_line, say
from runtime.project.folder import open_project
from runtime.scenarios.processes import worth_starting
from studio.cli.interrupts import ctrl_c
from studio.cli.progress import progress_bar
from studio.cli.testing import INTERRUPTED
from studio.cli.workers import pool_for
from studio.features.explore import wording
from studio.outputs.rule import Output, OutputKind, check_outputs

_MOST_INPUTS = 12
_NEW_FILE = OutputKind("a scenario", lambda path: False)


class Request(NamedTuple):
    """The arguments and options of one `skulk explore` command."""

    project: str
    level: str | None
    seed: int
    runs: int | None
    jobs: int | None
    scheduler: str | None
    as_json: bool
    save: Path | None
    trust: bool


def run_exploration(asked: Request) -> int:
    """The exit status."""
    with redirect_stdout(sys.stderr):
        project = open_project(asked.project, asked.trust)
    Report(project.code.problems).raise_errors()
    if asked.save:  # Before the runs, and not after them.
        check_outputs([Output(asked.save / "finding.json", _NEW_FILE)], force=True)
    exploration = Exploration(project, asked.level, asked.seed, asked.runs)
    try:
        with redirect_stdout(sys.stderr), ctrl_c() as stopped:
            _run(exploration, asked, stopped)
    finally:
        if exploration.done:
            saved = [
                _save(exploration, one, asked.save) if asked.save else None for one in exploration.findings
            ]
            if asked.as_json:
                print(json.dumps(_as_data(exploration, saved)))
            else:
                say(*_report(exploration, saved))
    if exploration.findings:
        return 1
    return 0 if exploration.is_finished else INTERRUPTED


def _run(exploration: Exploration, asked: Request, stopped: Callable[[], bool]) -> None:
    count = min(asked.jobs or worth_starting(exploration.likely_frames), ROUND)
    with (
        pool_for(exploration.project, stopped, count, asked.scheduler) as pool,
        progress_bar(exploration.runs) as show,
    ):
        for _ in exploration.run(pool, stopped):
            show(exploration.done, f"{len(exploration.findings) + exploration.shrinking:,} found")


def _save(exploration: Exploration, finding: Finding, folder: Path) -> Path:
    """It replaces nothing, and writes no second copy of a scenario that is there already."""
    content, library = document_bytes(finding.scenario, "scenarios/finding.json"), exploration.project.library
    taken = {name.casefold() for name in library.names("scenarios")}
    for name in wording.names_for(finding):
        path = folder / f"{name}.json"
        if path.is_file() and path.read_bytes() == content:
            break
        if not (path.exists() or path.is_symlink() or name.casefold() in taken):
            write_bytes(path, content)
            break
    return path


def _report(exploration: Exploration, saved: list[Path | None]) -> Iterator[str]:
    for number, (finding, path) in enumerate(zip(exploration.findings, saved, strict=True), 1):
        sighting, inputs = finding.sighting, finding.inputs
        lines = [
            f"At {seconds(sighting.frame + 1)}: {sighting.text}",
            wording.spread_words(exploration, finding),
            f"It takes seed {finding.scenario['seed']} and {counted(len(inputs), 'input')}",
            *(f"  {wording.step_words(exploration.project, one)}" for one in inputs[:_MOST_INPUTS]),
        ]
        if len(inputs) > _MOST_INPUTS:
            lines.append("  …")
        if not finding.repeats:
            lines.append(wording.UNREPEATED)
        if path:
            lines.append(f"Saved as {path}")
        yield one_line(f"{number}. {TITLES[finding.cause.kind]}: {wording.place_words(finding.cause)}")
        yield from (f"   {one_line(line)}" for line in lines)
        yield ""
    yield one_line(f"{exploration.level}: {wording.summary_of(exploration)}")
    if unreached := [asset_name(tree.file) for tree in exploration.coverage() if not tree.ran]:
        yield one_line(f"Never reached: {', '.join(unreached)}")
    if saved and not any(saved):
        yield "To keep them as scenarios, add --save and the project's scenarios folder."


def _as_data(exploration: Exploration, saved: list[Path | None]) -> Document:
    findings = [
        {
            **finding.cause._asdict(),
            "text": finding.sighting.text,
            "agent": finding.sighting.agent or None,
            "at": finding.sighting.at,
            "frame": finding.sighting.frame,
            "runs": exploration.runs_with[finding.cause],
            "agents": exploration.agents_with[finding.cause],
            "repeats": finding.repeats,
            "scenario": finding.scenario,
            "saved": path and str(path),
        }
        for finding, path in zip(exploration.findings, saved, strict=True)
    ]
    return {
        "level": exploration.level,
        "seed": exploration.seed,
        "runs": exploration.done,
        "finished": exploration.is_finished,
        "seconds": round(exploration.frames / FRAMES_A_SECOND, 1),
        "invariants": exploration.invariants,
        "coverage": {tree.file: {"nodes": tree.nodes, "ran": tree.ran} for tree in exploration.coverage()},
        "findings": findings,
    }
