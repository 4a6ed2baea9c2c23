"""Making, renaming, moving and deleting folders of assets, and moving assets between them.

Each function raises `ValueError` if it cannot be done, and is otherwise one step of the undo history.
"""

import posixpath
from collections.abc import Collection, Mapping

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.kinds import folder_of, parent_of
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import quoted
from behaviours.assets.walking import is_hidden
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project
from studio.documents.assets import check_file_name, check_unrivalled, settings_for
from studio.documents.folders import FolderStep, folders_above, is_within
from studio.documents.workspace import Workspace

_Changes = dict[str, Document | None]


def new_folder(workspace: Workspace, parent: str, name: str) -> str:
    """Returns its path."""
    folder = _free_folder(workspace, parent, name)
    _commit(workspace, f"New folder {name}", {}, {folder})
    return folder


def rename_folder(workspace: Workspace, folder: str, name: str) -> str:
    """Returns its new path."""
    if composed(name) == posixpath.basename(folder):
        return folder
    target = _free_folder(workspace, parent_of(folder), name)
    _relocate(workspace, f"Rename folder {name}", {folder: target})
    return target


def move(workspace: Workspace, paths: Collection[str], target: str) -> list[str]:
    """Moves assets and folders into a folder, which is made if need be. Returns their new paths."""
    if cause := why_not_move(paths, target):
        raise ValueError(cause)
    moves = {
        path: f"{target}/{posixpath.basename(path)}"
        for path in paths
        if parent_of(path) != target and not any(is_within(parent_of(path), other) for other in paths)
    }
    if len({new.casefold() for new in moves.values()}) < len(moves):
        raise ValueError("Two of those folders have the same name.")
    for path in moves.keys() & workspace.folders.of(workspace.project):
        _free_folder(workspace, target, posixpath.basename(path))
    what = asset_name(next(iter(moves))) if len(moves) == 1 else f"{len(moves)} items"
    _relocate(workspace, f"Move {what} to {target}", moves)
    return list(moves.values())


def why_not_move(paths: Collection[str], target: str) -> str:
    for path in paths:
        if folder_of(path) != folder_of(target):
            return f"{path} must stay within {folder_of(path)}."
        if is_within(target, path):
            return "A folder cannot go inside itself."
    return ""


def delete(workspace: Workspace, paths: Collection[str]) -> None:
    """Deletes assets, and folders with all the assets in them."""
    files = assets_in(workspace.project, paths)
    gone = {
        one for one in workspace.folders.of(workspace.project) if any(is_within(one, top) for top in paths)
    }
    what = asset_name(next(iter(paths))) if len(paths) == 1 else f"{len(paths)} items"
    _commit(workspace, f"Delete {what}", dict.fromkeys(files), set(), gone)


def assets_in(project: Project, paths: Collection[str]) -> list[str]:
    """The assets among those paths, and within them."""
    chosen = set(paths)

    def is_chosen(file: str) -> bool:
        return file in chosen or not chosen.isdisjoint(folders_above([file]))

    if broken := next(filter(is_chosen, project.library.broken), None):
        raise ValueError(f"{broken} cannot be read. Mend it or remove it first.")
    return list(filter(is_chosen, project.documents))


def _free_folder(workspace: Workspace, parent: str, name: str) -> str:
    check_file_name(name)
    folder, kind = f"{parent}/{composed(name)}", ASSET_KINDS[folder_of(parent)]
    if is_hidden(name) or kind.holds(folder):
        raise ValueError(f"{quoted(name)} cannot be a folder's name.")
    taken = {one.casefold(): one for one in workspace.folders.of(workspace.project)}
    if other := taken.get(folder.casefold()):
        raise ValueError(f"There is a folder called {other} already.")
    return folder


def _relocate(workspace: Workspace, text: str, moves: Mapping[str, str]) -> None:
    """`moves` has the new path of each asset or folder, none of which is within another."""
    project = workspace.project

    def moved(path: str) -> str:
        top = next((one for one in (path, *folders_above([path])) if one in moves), None)
        return path if top is None else moves[top] + path.removeprefix(top)

    files = {file: moved(file) for file in assets_in(project, moves)}
    for new in files.values():
        check_unrivalled(project, new)
    changes: _Changes = {new: project.documents[old] for old, new in files.items()}
    changes |= dict.fromkeys(files) | settings_for(project, files.values())
    fields, first = project.documents.get(settings.FILE, {}), project.library.first_level()
    if fields.get("start_level") is None and project.edited(changes).library.first_level() != first:
        changes[settings.FILE] = (changes.get(settings.FILE) or fields) | {"start_level": first}
    gone = {folder for folder in workspace.folders.of(project) if moved(folder) != folder}
    _commit(workspace, text, changes, set(map(moved, gone)) | folders_above(files.values()), gone)


def _commit(
    workspace: Workspace, text: str, changes: _Changes, made: set[str], gone: Collection[str] = ()
) -> None:
    there = workspace.folders.of(workspace.project)
    spellings = {folder.casefold(): folder for folder in there}
    made = (made | folders_above(made)) - there
    for folder in made:
        check_file_name(name := posixpath.basename(folder))
        if is_hidden(name) or ASSET_KINDS[folder_of(folder)].is_generated:
            raise ValueError(f"Nothing in {folder} would be read.")
        if folder.count("/") > limits.FOLDER_LEVELS:
            raise ValueError(f"That is deeper than the limit of {limits.FOLDER_LEVELS} folders.")
        if other := spellings.get(folder.casefold()):
            raise ValueError(f"There is a folder called {other} already.")
    if changes or made or gone:
        workspace.history.beginMacro(text)
        edits = dict.fromkeys(made, True) | dict.fromkeys(gone, False)
        workspace.history.push(FolderStep(workspace.folders, edits))
        workspace.edit(text, changes)
        workspace.history.endMacro()
