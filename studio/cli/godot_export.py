"""`skulk export --to godot`."""

from itertools import groupby
from pathlib import Path

from runtime.godot.exporting import export_to_godot
from runtime.godot.needs import Need
from runtime.packing.exporting import LintErrors
from runtime.platform.terminal import say
from runtime.project.folder import open_project
from studio.cli.messages import tell


def export_godot(source: str, destination: Path, trust: bool, force: bool) -> int:
    """The exit status, which for a project with errors is that of `skulk check`."""
    project = open_project(source, trust)
    try:
        exported = export_to_godot(project, destination, force)
    except LintErrors as error:
        tell(error.problems)
        say("Nothing was exported.")
        return 2 if any(one.file in project.library.broken for one in error.problems) else 1
    to_supply, cannot_run = exported.needs
    say(exported.summary)
    say("The game must supply:" if to_supply else "The game need supply nothing.")
    for advice, needs in groupby(to_supply, lambda need: need.advice):
        say(*map(_line, needs), f"    {advice}")
    if cannot_run:
        say("These cannot run in Godot, and nor can a tree that has one:", *map(_line, cannot_run))
    return 0


def _line(need: Need) -> str:
    return f"  {need.title}: {', '.join(need.files)}"
