"""`skulk trace`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TextIO

from behaviours.assets.problems import Report
from behaviours.trace.alone import load_tree, run_alone, trace_line
from runtime.platform.terminal import say
from runtime.project.own_code import built_in_nodes
from studio.cli.messages import tell


def trace_tree(path: Path, frames: int, settings: list[str], seed: int, trust: bool) -> None:
    out = sys.stdout
    with redirect_stdout(sys.stderr):  # What the project's own nodes print is no part of the trace.
        _trace(path, frames, settings, seed, trust, out)


def _trace(path: Path, frames: int, settings: list[str], seed: int, trust: bool, out: TextIO) -> None:
    report = Report()
    plan = load_tree(path, built_in_nodes(), report, trust)
    tell(report.problems)
    explained = set()
    for event in run_alone(plan, frames, settings, seed):
        if line := trace_line(event, plan):
            say(line, file=out)
        if (
            event.kind in ("failure", "refuse")
            and event.detail
            and (event.subject, event.detail) not in explained
        ):
            explained.add((event.subject, event.detail))
            say(
                f"frame {event.frame}: {plan.parts[event.subject].name} fails: {event.detail}",
                file=sys.stderr,
            )
