"""The flags of `skulk sneak`."""

import math
from typing import Annotated

import typer

from studio.cli.options import (
    JobsOption,
    LevelOption,
    ProjectArgument,
    SchedulerOption,
    TrustOption,
    check_workers,
)


def sneak(
    project: ProjectArgument,
    agent: Annotated[str, typer.Option(metavar="ID", help="The intruder.")],
    to: Annotated[str, typer.Option(metavar="X,Y", help="The goal.")],
    start: Annotated[
        str | None, typer.Option("--from", metavar="X,Y", help="The start; by default where it is placed.")
    ] = None,
    level: LevelOption = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The most game time that the route may take; by default 180."),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**31, metavar="N", help="Seeds every agent's random stream.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    trust: TrustOption = False,
) -> None:
    """Search for a way to a goal on which an agent is not noticed. The status is 1 if none is found."""
    check_workers(jobs, scheduler)
    goal, origin = _point(to, "--to"), None if start is None else _point(start, "--from")
    from runtime.features.sneak.answers import DEFAULT_SECONDS, Request
    from studio.features.sneak.command import run_sneak

    request = Request(agent, goal, level, DEFAULT_SECONDS if seconds is None else seconds, seed, origin)
    raise typer.Exit(run_sneak(project, request, as_json, jobs, scheduler, trust))


def _point(text: str, flag: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise typer.BadParameter(f"expected two numbers, such as 12.5,7.5, and got {text!r}", param_hint=flag)
    return x, y


COMMANDS = (sneak,)
