"""`skulk sneak`."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout

import msgspec
from rich.progress import BarColumn, Progress, TextColumn

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from runtime.features.sneak import wording
from runtime.features.sneak.answers import Answer, Request, Route
from runtime.features.sneak.keeping import scenario_of
from runtime.features.sneak.search import search
from runtime.platform.terminal import guard_streams, one_line, say
from runtime.project.folder import open_project
from runtime.project.project import Project
from studio.cli.interrupts import ctrl_c
from studio.cli.messages import console_on
from studio.cli.workers import pool_for

INTERRUPTED = 130


def run_sneak(
    source: str, request: Request, as_json: bool, jobs: int | None, scheduler: str | None, trust: bool
) -> int:
    """The exit status."""
    console, answer = console_on(sys.stderr), Answer(request)
    with redirect_stdout(sys.stderr):
        project = open_project(source, trust)
        Report(project.code.problems).raise_errors()
        columns = BarColumn(), TextColumn("{task.description}", markup=False)
        with (
            ctrl_c() as stopped,
            pool_for(project, stopped, jobs or 1, scheduler) as pool,
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
        ):
            guard_streams()  # The bar has put its own in their place, until it ends.
            task = bar.add_task("Starting", total=1)
            for progress in search(project, request, pool, stopped):
                answer = progress.answer
                bar.update(task, completed=progress.share, description=one_line(progress.doing))
    if as_json:
        print(json.dumps(_as_data(project, answer)))
    else:
        say(*_report(answer))
    return 0 if answer.quickest else 1 if answer.is_finished else INTERRUPTED


def _as_data(project: Project, answer: Answer) -> Document:
    route, measures = answer.quickest, answer.measures
    data: Document = msgspec.to_builtins(answer)
    if measures:
        data["measures"]["share_of_starts"] = measures.share_of_starts
    return {
        "found": route is not None,
        "inputs": route and route.inputs,
        "scenario": route and scenario_of(project, answer.request, route),
        **data,
    }


def _report(answer: Answer) -> Iterator[str]:
    request, quickest, safest, measures = answer.request, answer.quickest, answer.safest, answer.measures
    goal = wording.place_words(request.to)
    if quickest:
        yield f"{request.agent} can get to {goal} unnoticed."
        yield from _route("Quickest and safest" if safest == quickest else "Quickest", quickest)
    if safest and safest != quickest:
        yield from _route("Safest", safest)
    if measures:
        yield ""
        yield f"Starting times that work: {wording.starts_words(measures)}"
        yield f"All routes pass:          {wording.bottleneck_words(measures)}"
        yield f"Guards who never matter:  {', '.join(measures.guards_who_never_matter) or 'none'}"
    if answer.blocked:
        yield f"No unnoticed route of up to {request.seconds:g} s was found for {request.agent} to {goal}."
        yield f"{wording.blocked_words(answer.blocked)}."
        yield "There may still be one that this search does not try."
    if not answer.is_finished:
        yield from ([""] if quickest else [])
        yield "Stopped before the search was finished."


def _route(title: str, route: Route) -> Iterator[str]:
    yield ""
    yield f"{title}: {wording.route_words(route)}"
    yield f"Tightest moment: {wording.tightest_words(route)}"
    for step in route.steps:
        yield f"  {step.time:6.1f} s  {wording.step_words(step)}"
