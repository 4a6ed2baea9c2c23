"""The subtrees and archetypes that come with Skulk, and copying one into a project."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, count
from pathlib import Path

from behaviours.assets.files import Document
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.trees.document import walk
from levels import examples
from runtime.names.id_renaming import files_used
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.folder import open_project
from runtime.project.project import Project
from studio.documents.assets import free_file, renamed
from studio.documents.changes import value_at

_COURTYARDS = ("patrol", "investigate", "search", "take_cover", "flee")
SUBTREES = (*_COURTYARDS, "put_right", "raise_alarm", "search_together", "tend_body", "follow_trail")
ARCHETYPES = ("guard", "thief", "dog")
# The shipped asset that has each use that the trees name.
_USED = {"ring": ("things", "bell"), "search": ("things", "hiding_place")}


@cache
def _source() -> Project:
    courtyard = open_project(examples.FOLDER / "courtyard")
    files = files_used(courtyard, {f"trees/{name}.json" for name in _COURTYARDS})
    own = open_project(Path(__file__).with_name("ready_made_assets"))
    return own.edited({file: courtyard.documents[file] for file in files})


def is_taken(project: Project, kind: str, name: str) -> bool:
    return name in map(str.casefold, project.library.names(kind))


def ready_made(project: Project, kind: str, name: str) -> dict[str, Document]:
    """A copy of one, with whatever it needs that the project lacks. Raises `ValueError` if the name is taken.

    What it needs is numbered if the project has something else of that name, which might not do.
    """
    source, file = _source(), free_file(project, kind, name)
    while clash := _first_clash(project, source, file):
        folder, document = folder_of(clash), source.documents[clash]
        free = (
            other
            for other in _numbered(asset_name(clash))
            if not is_taken(project, folder, other)
            or project.documents.get(project.library.file(folder, other)) == document
        )
        source = source.edited(renamed(source, clash, next(free)))
    needed = {own: source.documents[own] for own in sorted(files_used(source, {file}))}
    uses = {value_at(part, ("params", "use")) for tree in needed.values() for _, part in walk(tree)}
    for folder, used in (_USED[use] for use in _USED if use in uses):
        if not is_taken(project, folder, used):
            needed[project.library.file(folder, used)] = ASSET_KINDS[folder].shipped()[used]
    return {
        own: document
        for own, document in needed.items()
        if project.library.file_like(own) not in project.documents
    }


def archetype_files(project: Project, name: str) -> dict[str, Document]:
    """What the project must be given before it can place an agent of that archetype."""
    is_lacking = name in ARCHETYPES and not is_taken(project, "archetypes", name)
    return ready_made(project, "archetypes", name) if is_lacking else {}


def _numbered(stem: str) -> Iterator[str]:
    """With no random suffix: two branches that copy the same file should end up with one."""
    return chain([stem], (f"{stem}_{number}" for number in count(2)))


def _first_clash(project: Project, source: Project, file: str) -> str | None:
    """One that names no other clash, since renaming that would change it."""
    clashes = {
        own
        for own in files_used(source, {file})
        if is_taken(project, folder_of(own), asset_name(own))
        and project.documents.get(project.library.file_like(own)) != source.documents[own]
    }
    return min(clashes, key=lambda own: (len(files_used(source, {own})), own), default=None)
