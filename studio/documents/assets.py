"""Making, renaming and deleting whole assets. Each function returns the files that change."""

import re
from collections.abc import Iterable

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import TREE, folder_of, is_in_subfolder, parent_of
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.trees.catalog import part_title
from levels.document import NAMED_BY
from runtime.names.asset_renaming import follow_name
from runtime.names.naming import Mention
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS, LEVEL
from runtime.project.project import Project
from runtime.project.reading import acts_unnamed
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.changes import value_at
from studio.documents.machines import MACHINE
from studio.documents.new_parts import new_part

_NOT_ON_WINDOWS = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


def check_file_name(name: str) -> None:
    """Raises `ValueError` if it could not be saved on every system."""
    if not name or len(name.encode()) > 200 or _NOT_ON_WINDOWS.search(name):
        raise ValueError(
            f"{quoted(name)} cannot be a file's name on every system. Avoid < > : \" / \\ | ? *."
        )


def free_file(project: Project, folder: str, name: str) -> str:
    """The file for a new name, in a kind's folder or a subfolder. Raises `ValueError` if it is not free."""
    check_file_name(name)
    kind = folder_of(folder)
    file = f"{folder}/{composed(name)}{ASSET_KINDS[kind].suffix}"
    for other in project.library.names(kind):
        if other.casefold() == asset_name(file).casefold():
            raise ValueError(f"There is a {ASSET_KINDS[kind].noun} called {quoted(other)} already.")
    check_unrivalled(project, file)
    return file


def check_unrivalled(project: Project, file: str) -> None:
    """Raises `ValueError` if a file that is no asset would, on saving, be lost or clash with this one."""
    if file.casefold() in map(str.casefold, project.media.files):
        raise ValueError(f"There is a sprite sheet called {file} already.")
    kind, name = project.library.kind_of(file), asset_name(file).casefold()
    for other in filter(kind.holds, project.library.unread) if is_in_subfolder(file) else ():
        if asset_name(other).casefold() == name:
            raise ValueError(f"{other} is called {quoted(asset_name(other))} too. Rename or remove it first.")


def created(project: Project, folder: str, name: str, like: str = "") -> dict[str, Document | None]:
    """A new asset in a kind's folder or a subfolder: empty, or a copy of the file `like`."""
    kind = folder_of(folder)
    fresh = ASSET_KINDS[kind].template | (_new_scenario(project) if kind == SCENARIO.folder else {})
    file = free_file(project, folder, name)
    if (table := project.library.table_in(file)) and table.template:
        fresh |= {"rows": [list(row) for row in table.template]}
    return {file: project.documents.get(like) or fresh} | settings_for(project, [file])


def settings_for(project: Project, files: Iterable[str]) -> dict[str, Document | None]:
    """The change to project.json, if any, without which those new files would be taken for backups."""
    fields = project.documents.get(settings.FILE, {})
    is_needed = any(is_in_subfolder(file) and (acts_unnamed(file) or LEVEL.holds(file)) for file in files)
    if not is_needed or fields.get(settings.ASSETS_IN_FOLDERS) is True:
        return {}
    for other in filter(acts_unnamed, project.library.unread):
        used = map(str.casefold, project.library.names(folder_of(other)))
        if asset_name(other).casefold() not in used:
            raise ValueError(f"The game would begin to use {other} too. Rename or remove it first.")
    return {settings.FILE: fields | {settings.ASSETS_IN_FOLDERS: True}}


def new_machine(project: Project, name: str, folder: str = TREE.folder) -> dict[str, Document | None]:
    """A tree whose root is a state machine, with one empty state."""
    start = {"type": "Sequence", "id": "state_1", "name": "Idle"}
    root = new_part(project.catalog[MACHINE], {}, {}) | {"id": "top", "name": "States", "children": [start]}
    return {free_file(project, folder, name): TREE.template | {"root": root}}


def renamed(project: Project, file: str, name: str) -> dict[str, Document | None]:
    return renamed_in_edits_too(project, lambda revision: _renamed(revision, file, name))


def _renamed(project: Project, file: str, name: str) -> dict[str, Document | None]:
    if name == asset_name(file):
        return {}
    target = free_file(project, parent_of(file), name)
    if project.library.table_in(file):
        raise ValueError(
            f"The game finds the table {quoted(asset_name(file))} by that name, so it must keep it."
        )
    documents = {file: project.documents[file]}
    documents |= follow_name(project, folder_of(file), asset_name(file), asset_name(target))
    return {**settings_for(project, [target]), **documents, target: documents[file], file: None}


def where(project: Project, mention: Mention) -> str:
    """A place for people: in a tree or a level, by the names that they see."""
    document, place = project.documents.get(mention.file, {}), mention.place
    holders = (value_at(document, place[:length]) for length in range(1, len(place) + 1))
    parts = [one for one in holders if isinstance(one, dict) and ("type" in one or "at" in one)]
    if place[:1] in (("root",), ("drafts",), ("agents",)) and parts:
        names = [_title(project, one) for one in parts]
        return " › ".join([asset_name(mention.file), *names[-2:]])
    if place and place[0] in NAMED_BY and (own := value_at(document, (*place[:2], "id"))):
        return f"{asset_name(mention.file)} › {str(place[0])[:-1]} {own}"
    if place[:1] == ("patrols",) and len(place) > 3 and isinstance(place[3], int):
        return f"{asset_name(mention.file)} › {place[1]} › waypoint {place[3] + 1}"
    return " · ".join(filter(None, (mention.file, Problem(mention.file, place, "").where)))


def _title(project: Project, part: Document) -> str:
    is_named = part.get("name") or part.get("type")
    return part_title(part, project.catalog) if is_named else str(part.get("id") or "agent")


def _new_scenario(project: Project) -> Document:
    try:
        name = project.level_name()
    except BadInput:
        return {"format": FORMAT, "room": [16, 12], "seconds": 10, "expect": []}
    level = project.level(name, Report())
    first = list(level.agents)[:1] if level else []
    expect = [{"when": "never", "that": [{"type": "dead", "agent": own}]} for own in first]
    return {"format": FORMAT, "level": name, "seconds": 10, "expect": expect}
