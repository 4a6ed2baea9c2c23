"""`skulk diff`."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem
from runtime.platform.terminal import guard_streams, say
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.comparing import compare_scenarios
from runtime.scenarios.pools import run_here, run_on
from runtime.scenarios.processes import worth_starting
from runtime.scenarios.running import Result, Stopped
from runtime.scenarios.series import Series
from studio.cli.interrupts import ctrl_c
from studio.cli.messages import console_on, tell
from studio.cli.testing import INTERRUPTED
from studio.cli.versions import Versions
from studio.cli.workers import pool_for
from studio.review import behaviour_reports, reports
from studio.review.reviewing import Review

Form = Literal["text", "markdown", "json"]
SAME, DIFFERENT, TROUBLE = 0, 1, 2


class Runs(NamedTuple):
    """The options that go with `--behaviour`."""

    scenarios: list[str]
    seeds: int
    seed: int | None
    jobs: int | None
    scheduler: str | None


def diff_files(first: str | None, second: str | None, project: Path | None, form: Form, trust: bool) -> int:
    """The exit status."""
    versions = Versions(first, second, project, trust)
    review = versions.review()
    if form == "json":
        _print_json(reports.data(review, versions.names))
    elif form == "markdown":
        print(reports.markdown(review, versions.names))
    else:
        say(*reports.text_lines(review, versions.names))
    if review.files.keys() & versions.after.library.broken.keys():
        return TROUBLE
    return DIFFERENT if review.files else SAME


def diff_behaviour(
    first: str | None, second: str | None, project: Path | None, form: Form, trust: bool, runs: Runs
) -> int:
    """The exit status."""
    versions = Versions(first, second, project, trust)
    before, after, review = versions.before, versions.after, versions.review()
    names, scenarios = _new_names(review)
    try:
        with redirect_stdout(sys.stderr), ctrl_c() as stopped:
            runner = partial(_run, runs, stopped)
            pairs = compare_scenarios(
                before, after, runner, runs.scenarios, runs.seeds, runs.seed, names, scenarios
            )
    except Stopped:
        say("Stopped before both revisions had run, so there is no report.", file=sys.stderr)
        return INTERRUPTED
    if form == "json":
        _print_json(behaviour_reports.data(pairs, versions.names))
    else:
        edited = {
            asset_name(entry.file) for entry in review.entries if SCENARIO.holds(entry.file) and entry.change
        }
        print(behaviour_reports.markdown(pairs, versions.names, edited))
    if before.code.awaits_trust or after.code.awaits_trust:
        tell(
            [
                Problem(
                    "nodes/",
                    (),
                    "the project's Python was not run; pass --trust to run both revisions'",
                    "warning",
                )
            ]
        )
    if any(pair.errors[1] or (pair.errors[0] and before.code.awaits_trust) for pair in pairs):
        return TROUBLE
    return DIFFERENT if any(pair.differs for pair in pairs) else SAME


def _new_names(review: Review) -> tuple[dict[str, str], dict[str, str]]:
    """By old name: those that a run's events can hold, and those of the scenarios."""
    names: dict[str, str] = {}
    scenarios: dict[str, str] = {}
    for what, old, new, _ in review.renames:
        if what == "asset":
            (scenarios if SCENARIO.holds(new) else names)[asset_name(old)] = asset_name(new)
        elif what != "media":
            names[old] = new
    return {old: new for old, new in names.items() if old != new}, scenarios


def _run(runs: Runs, stopped: Callable[[], bool], series: Series) -> list[Result]:
    """A revision's Python gets new processes, where nothing that the other's imported or set can reach it."""
    count, console = min(runs.jobs or worth_starting(series.frames), series.total), console_on(sys.stderr)
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("runs")
    with (
        pool_for(series.project, stopped, count, runs.scheduler, apart=series.project.code.is_loaded) as pool,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        guard_streams()  # The bar has put its own in their place, until it ends.
        results = run_on(pool, series, stopped) if pool else run_here(series, stopped)
        done = list(bar.track(results, series.total))
    if len(done) < series.total:
        raise Stopped
    return done


def _print_json(data: dict[str, Any]) -> None:
    """In ASCII, and with null for a number that is not finite."""
    print(json.dumps(json.loads(msgspec.json.encode(data, enc_hook=str)), indent=2))
