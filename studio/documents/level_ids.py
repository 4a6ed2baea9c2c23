"""The ids of what a level lists, and the edits that change one wherever it is named."""

from collections.abc import Iterator
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, quoted
from levels.document import NAMED_BY
from runtime.names.id_renaming import follow_id, linked_places
from runtime.project.project import Project
from studio.documents.changes import value_at, with_value


def entries(level: Document, group: str) -> list[Document]:
    """As the file has them, with an empty object for any that is not one."""
    listed = level.get(group)
    return [one if isinstance(one, dict) else {} for one in listed] if isinstance(listed, list) else []


def ids_of(level: Document, group: str) -> list[str]:
    return [own if isinstance(own := one.get("id"), str) else "" for one in entries(level, group)]


def with_id(level: Document, place: Place, new: str) -> Document:
    """Gives something that a level lists another id wherever the level names it. Raises `ValueError`."""
    group, old = str(place[0]), value_at(level, (*place, "id"))
    if new in ids_of(level, group) or not new:
        raise ValueError(f"{quoted(new)} is taken." if new else "Type an id.")
    for holder in list(mentions(level, group, old)):
        level = with_value(level, holder, new)
    return with_value(level, (*place, "id"), new)


def with_patrol_name(level: Document, old: str, new: str) -> Document:
    """Its walkers keep it. Raises `ValueError`."""
    if new in level["patrols"] or not new:
        raise ValueError(f"{quoted(new)} is taken." if new else "Type a name.")
    for index, agent in enumerate(entries(level, "agents")):
        if agent.get("patrol") == old:
            level = with_value(level, ("agents", index, "patrol"), new)
    return level | {"patrols": {new if name == old else name: one for name, one in level["patrols"].items()}}


def patrol_renamed(project: Project, file: str, old: str, new: str) -> dict[str, Document]:
    """The files that change, among them the levels that share a routine or a tree which names it."""
    changes = follow_id(project, file, "patrols", old, new)
    for level in (file, *linked_places(project, file, "patrols", old)):
        changes[level] = with_patrol_name(changes.get(level, project.documents[level]), old, new)
    return changes


def id_renamed(project: Project, file: str, place: Place, new: str) -> dict[str, Document]:
    """The files that change when a level gives something another id. Raises `ValueError`."""
    group, old = str(place[0]), value_at(project.documents[file], (*place, "id"))
    changes, linked = {}, {}
    if old and isinstance(old, str):
        changes, linked = follow_id(project, file, group, old, new), linked_places(project, file, group, old)
    changes[file] = with_id(changes.get(file, project.documents[file]), place, new)
    for other, its_place in linked.items():
        if new in ids_of(project.documents[other], str(its_place[0])):
            raise ValueError(f"{quoted(new)} is taken in {other}, which shares a tree that names this id.")
        changes[other] = with_id(changes.get(other, project.documents[other]), its_place, new)
    return changes


def mentions(level: Document, group: str, own: Any) -> Iterator[Place]:
    if not own:
        return
    for holders, field in NAMED_BY[group]:
        for index, holder in enumerate(entries(level, holders)):
            if isinstance(value := holder.get(field), list):
                yield from ((holders, index, field, at) for at, name in enumerate(value) if name == own)
            elif value == own:
                yield holders, index, field
