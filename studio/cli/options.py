"""The arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

import typer

ProjectArgument = Annotated[
    str, typer.Argument(help="A project's folder, a .skulk file, or an example's name.")
]
LevelOption = Annotated[str | None, typer.Option(help="The level; by default the project's start level.")]
SeedOption = Annotated[
    int, typer.Option(min=-(2**31), max=2**63 - 1, help="Seeds every agent's random stream.")
]
FirstSeedOption = Annotated[
    int | None, typer.Option(min=0, max=2**62, metavar="N", help="The first seed; by default the scenario's.")
]
SweepOption = Annotated[
    str | None,
    typer.Option(metavar="NAME=VALUES", help="Change a number, as in archetypes/guard:speed=2:4:0.5."),
]
RecordingArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A recording.", readable=False)]
TrustOption = Annotated[bool, typer.Option("--trust", help="Run the Python in the project's nodes folder.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Let an output replace what is not an earlier output of its kind.")
]

JobsOption = Annotated[
    int | None, typer.Option(min=1, max=61, metavar="N", help="Processes; by default up to one a core.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
]


def check_workers(jobs: int | None, scheduler: str | None) -> None:
    if jobs and scheduler is not None:
        raise typer.BadParameter("a cluster has its own workers; leave --jobs out", param_hint="--scheduler")


OwnTypesOption = Annotated[
    str | None,
    typer.Option("--project", metavar="PROJECT", help="Include its own types; its Python needs --trust."),
]
