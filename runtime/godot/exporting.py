"""Exports a project to a Godot project."""

from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import write_bytes
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.wording import counted
from runtime.godot.contents import contents_of
from runtime.godot.needs import Needs, needs_of
from runtime.godot.writing import FOLDER, Changes, update_folder
from runtime.lint.checking import check_project
from runtime.lint.subfolders import backups_in, without
from runtime.packing.exporting import LintErrors
from runtime.project.project import Project

_PROJECT_FILE = "project.godot"
# With no header, what `trace.gd` prints is all that Godot prints.
_NEW_PROJECT = b"config_version=5\n\n[application]\n\nrun/print_header=false\n"


class Exported(NamedTuple):
    """What an export to Godot did, and what it leaves to the game."""

    summary: str
    changes: Changes
    needs: Needs


def export_to_godot(project: Project, destination: Path, force: bool = False) -> Exported:
    """The destination is a Godot project's folder, or an empty one. Raises `BadInput`."""
    if destination.name == _PROJECT_FILE:
        destination = destination.parent
    is_new = not (destination / _PROJECT_FILE).exists()
    if is_new and _has_content(destination):
        cause = f"it has no {_PROJECT_FILE}; choose a Godot project's folder, or an empty one"
        raise BadInput(Problem(str(destination), (), cause))
    if errors := Report(check_project(project)).errors:
        raise LintErrors(*errors)
    project, left_out = _without_broken_backups(project)
    contents = contents_of(project)
    if is_new:
        write_bytes(destination / _PROJECT_FILE, _NEW_PROJECT)
    changes = update_folder(destination / FOLDER, contents.files, force)
    kinds = ("tree", "blackboard", "archetype")
    counts = (counted(len(project.library.names(f"{kind}s")), kind) for kind in kinds)
    summary = (
        f"Exported the add-on, {', '.join(counts)} to {destination / FOLDER}: "
        f"{counted(len(changes.written), 'file')} written, {len(changes.removed)} removed."
    )
    if left_out:
        summary += f" Left out, for their errors: {', '.join(left_out)}."
    return Exported(summary, changes, needs_of(project, contents))


def _without_broken_backups(project: Project) -> tuple[Project, list[str]]:
    """Sound ones stay, since the game's scripts may name them. Leaving one out can break another."""
    backups, left_out = backups_in(project), set[str]()
    while backups and (broken := backups & {one.file for one in Report(check_project(project, True)).errors}):
        project, backups, left_out = without(project, broken), backups - broken, left_out | broken
    return project, sorted(left_out)


def _has_content(path: Path) -> bool:
    """A hidden file, such as a new repository's, is not content."""
    return path.is_file() or any(not one.name.startswith(".") for one in path.glob("*"))
