"""`skulk test`."""

import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from textwrap import indent, wrap
from typing import NamedTuple

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.replacing import replacing
from behaviours.assets.wording import counted, first_few
from runtime.lint.subfolders import unread_files
from runtime.platform.terminal import one_line, say
from runtime.project.folder import open_project
from runtime.scenarios import reports
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.pools import run_here, run_on
from runtime.scenarios.processes import worth_starting
from runtime.scenarios.running import Result
from runtime.scenarios.series import Group, Series
from runtime.scenarios.sweeps import parse_sweep
from studio.cli.interrupts import ctrl_c
from studio.cli.messages import tell
from studio.cli.progress import progress_bar
from studio.cli.shell import command_line
from studio.cli.workers import pool_for
from studio.outputs import kinds
from studio.outputs.rule import Output, check_outputs, unfinished_path

INTERRUPTED = 130
_WORST_FIRST = {"error": "ERROR", "failed": "FAIL", "passed": "pass"}
_MOST_SEEDS = 12
_MOST_GAPS = 30

_Reports = dict[Output, Callable[[Series], bytes]]


class Request(NamedTuple):
    """The arguments and options of one `skulk test` command."""

    project: str
    scenarios: list[str]
    seeds: int
    seed: int | None
    sweep: str | None
    jobs: int | None
    scheduler: str | None
    junit: Path | None
    csv: Path | None
    maps: Path | None
    trust: bool
    force: bool


def run_tests(asked: Request) -> int:
    """The exit status."""
    wanted = _reports(asked)
    sweep = None if asked.sweep is None else parse_sweep(asked.sweep)
    with redirect_stdout(sys.stderr):
        project = open_project(asked.project, asked.trust)
    Report(project.code.problems).raise_errors()
    tell([problem for problem in unread_files(project) if SCENARIO.holds(problem.file)])
    series = Series(project, asked.scenarios, asked.seeds, asked.seed, sweep, asked.maps is not None)
    errors = Report(problem for problems in series.broken.values() for problem in problems)
    tell([*errors.problems, *series.warnings.problems])
    try:
        with redirect_stdout(sys.stderr), ctrl_c() as stopped:
            _run(series, asked, stopped)
    finally:
        if series.done or series.broken:
            try:
                say(*_report(series, asked))
            finally:  # The reader of a pipe may have gone.
                _write_reports(series, wanted)
    if series.broken or any(one.error for group in series.groups.values() for one in group.results):
        return 2
    if series.passed.count < series.done:
        return 1
    return INTERRUPTED if series.done < series.total else 0


def _run(series: Series, asked: Request, stopped: Callable[[], bool]) -> None:
    count = min(asked.jobs or worth_starting(series.frames), series.total)
    with pool_for(series.project, stopped, count, asked.scheduler if series.total else None) as pool:
        _follow(series, run_on(pool, series, stopped) if pool else run_here(series, stopped))


def _follow(series: Series, results: Iterator[Result]) -> None:
    failed = 0
    with progress_bar(series.total) as show:
        for result in results:
            series.add(result)
            failed += result.verdict != "passed"
            show(series.done, f"{failed:,} failed")


def _reports(asked: Request) -> _Reports:
    """Those that are asked for. Raises `BadInput` if one could not be written, or would replace too much."""
    every = (
        (asked.junit, kinds.JUNIT, reports.junit_xml),
        (asked.csv, kinds.RUNS, reports.runs_csv),
        (asked.maps, kinds.MAPS, reports.maps_csv),
    )
    wanted: _Reports = {Output(path, kind): content for path, kind, content in every if path}
    for path, _ in wanted:
        if path.suffix.lower() in (".json", ".py", ".skulk") and not asked.force:
            message = "that is named like a project's file; use .xml or .csv, or add --force"
            raise BadInput(Problem(str(path), (), message))
    check_outputs(list(wanted), [Path(asked.project)], asked.force)
    return wanted


def _write_reports(series: Series, wanted: _Reports) -> None:
    """All are drafted before any is replaced. Those of an unfinished series replace nothing."""
    is_finished = 0 < series.done == series.total
    with ExitStack() as stack:
        for (path, _), content in wanted.items():
            target = path if is_finished else unfinished_path(path)
            if target == path or series.done:
                stack.enter_context(replacing(target)).write_bytes(content(series))
            if target != path:
                rest = f" The runs that finished are in {target}." if series.done else ""
                say(f"{path} is kept as it was.{rest}", file=sys.stderr)


def _report(series: Series, asked: Request) -> Iterator[str]:
    width = max(map(len, series.names))
    for name in series.names:
        if name in series.broken:
            yield f"ERROR  {name}"
        for group in series.groups_of(name):
            yield f"{_verdict(group):<6} {name:<{width}}  {_figures(series, group)}".rstrip()
    for name in series.names:
        yield from _failures(series, name, asked)
    if series.done:
        yield from _coverage(series)
    passed = series.passed
    parts = [f"{passed.count:,} of {counted(passed.of, 'run')} passed"]
    if series.broken:
        parts.append(f"{len(series.broken)} of {len(series.names)} scenarios could not be run")
    if series.done < series.total:
        parts.append(f"stopped with {series.total - series.done:,} still to run")
    yield ""
    yield "; ".join(parts)


def _verdict(group: Group) -> str:
    verdicts = {one.verdict for one in group.results}
    return next((word for verdict, word in _WORST_FIRST.items() if verdict in verdicts), "-")


def _figures(series: Series, group: Group) -> str:
    parts = [] if group.value is None else [f"at {group.value:g}"]
    if group.passed.of and (series.seeds > 1 or series.sweep):
        parts.append(f"{group.passed.count:,} of {group.passed.of:,} passed, {group.passed}")
        if times := group.detections:
            parts.append(f"detected in {len(times):,}, median {statistics.median(times):.1f} s")
        if group.won:
            parts.append(f"won {group.won}")
    return " · ".join(parts)


def _failures(series: Series, name: str, asked: Request) -> Iterator[str]:
    """The first run that failed in full, and the seeds of the rest."""
    failed = [one for group in series.groups_of(name) for one in group.results if one.verdict != "passed"]
    if not failed:
        return
    first, job = failed[0], failed[0].job
    yield ""
    yield f"{series.project.library.file('scenarios', name)}, {reports.run_name(series, job)}"
    yield from indent(first.error or "\n".join(map(str, first.failures)), "  ").split("\n")
    command = ["skulk", "studio", asked.project, "--scenario", name, "--seed", str(job.seed)]
    if series.sweep:
        command += ["--sweep", f"{series.sweep.name}={job.value}"]
    if asked.trust:
        command.append("--trust")
    yield f"  Debug it: {command_line(*command)}"
    seeds = [
        f"{one.job.seed}" + ("" if job.value is None else f" at {one.job.value:g}") for one in failed[1:]
    ]
    if seeds:
        yield f"  Other seeds that failed: {first_few(seeds, _MOST_SEEDS)}"


def _coverage(series: Series) -> Iterator[str]:
    trees = series.coverage()
    ran, nodes = sum(tree.ran for tree in trees), sum(tree.nodes for tree in trees)
    both, conditions = sum(tree.both_ways for tree in trees), sum(tree.conditions for tree in trees)
    yield ""
    yield f"Coverage: {ran} of {nodes} nodes ran; {both} of {conditions} conditions went both ways"
    if states := sum(tree.states for tree in trees):
        entered, taken = sum(tree.entered for tree in trees), sum(tree.taken for tree in trees)
        transitions = sum(tree.transitions for tree in trees)
        yield f"{'':10}{entered} of {states} states were entered; {taken} of {transitions} transitions taken"
    width = max((len(asset_name(tree.file)) for tree in trees), default=0)
    for tree in trees:
        figures = f"{100 * tree.ran // max(1, tree.nodes):>3}%  {tree.ran}/{tree.nodes} nodes"
        if tree.conditions:
            figures += f", {tree.both_ways}/{tree.conditions} conditions"
        if tree.states:
            figures += f", {tree.entered}/{tree.states} states, {tree.taken}/{tree.transitions} transitions"
        yield f"  {asset_name(tree.file):<{width}}  {figures}"
        if not tree.ran:
            continue
        for lack in sorted({gap.lack for gap in tree.gaps}):
            names = [f"{gap.title} [{gap.part}]" for gap in tree.gaps if gap.lack == lack]
            if len(names) > _MOST_GAPS:
                names[_MOST_GAPS:] = ["…"]
            text = f"{lack}: {', '.join(names)}"
            yield from wrap(one_line(text), 110, initial_indent=" " * 6, subsequent_indent=" " * 8)
