"""The flags of `skulk explore`."""

from pathlib import Path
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


def explore(
    project: ProjectArgument,
    level: LevelOption = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**31 - 1, metavar="N", help="Seeds the player and the runs.")
    ] = 0,
    runs: Annotated[
        int | None,
        typer.Option(min=1, max=100_000, metavar="N", help="How many; by default 48, or 8 in a crowd."),
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Write each finding there as a scenario, such as PROJECT/scenarios.",
            readable=False,
        ),
    ] = None,
    trust: TrustOption = False,
) -> None:
    """Play a level in odd ways, and report what breaks its AI."""
    check_workers(jobs, scheduler)
    from studio.features.explore.command import Request, run_exploration

    raise typer.Exit(
        run_exploration(Request(project, level, seed, runs, jobs, scheduler, as_json, save, trust))
    )


COMMANDS = (explore,)
