"""Edits to a level's missions, and to the ids that they and its doors name. Each returns a new document."""

from collections.abc import Iterator
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, quoted
from runtime.names.id_renaming import follow_id, linked_places
from runtime.project.project import Project
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.level_edits import numbered

# For each group, the fields of other groups that hold one of its ids, or a list of them.
_NAMED_BY = {
    "missions": (("missions", "after"),),
    "zones": (("missions", "zone"), ("zones", "opened_by"), ("zones", "unlocked_by")),
    "things": (("missions", "lights"),),
    "agents": (("missions", "targets"),),
}


def entries(level: Document, group: str) -> list[Document]:
    """As the file has them, with an empty object for any that is not one."""
    listed = level.get(group)
    return [one if isinstance(one, dict) else {} for one in listed] if isinstance(listed, list) else []


def ids_of(level: Document, group: str) -> list[str]:
    return [own if isinstance(own := one.get("id"), str) else "" for one in entries(level, group)]


def waits_of(mission: Document) -> list[str]:
    after = mission.get("after")
    return [own for own in after if isinstance(own, str)] if isinstance(after, list) else []


def with_mission(level: Document, kind: str, after: str | None) -> Document:
    """It goes last, with a first guess at what it needs."""
    own = next(name for name in numbered(kind) if name not in ids_of(level, "missions"))
    before = next((one for one in entries(level, "missions") if one.get("id") == after), {})
    items = (before.get("makes"), before.get("item"), *(one.get("item") for one in entries(level, "things")))
    item, zone = next(filter(None, items), None), next(filter(None, ids_of(level, "zones")), None)
    guesses = {
        "collect": {"item": item},
        "craft": {"item": item, "count": before.get("count"), "makes": f"{own} item"},
        "deliver": {"item": item, "zone": zone},
        "reach": {"zone": zone},
    }
    fields = {"id": own, "kind": kind, "after": after and [after]} | guesses.get(kind, {})
    mission = {name: value for name, value in fields.items() if value}
    return level | {"missions": [*entries(level, "missions"), mission]}


def with_wait(level: Document, index: int, before: str, waits: bool) -> Document:
    """Makes a mission wait for another, or not."""
    after = [own for own in waits_of(entries(level, "missions")[index]) if own != before] + [before] * waits
    return with_value(level, ("missions", index, "after"), after or ABSENT)


def without_mission(level: Document, index: int) -> Document:
    """Those that waited for it wait for what it waited for."""
    missions, gone = entries(level, "missions"), ids_of(level, "missions")[index]
    for other, mission in enumerate(missions):
        if gone in waits_of(mission):
            level = with_wait(level, other, gone, False)
            for before in (own for own in waits_of(missions[index]) if own not in (gone, mission.get("id"))):
                level = with_wait(level, other, before, True)
    return with_value(level, ("missions", index), ABSENT)


def with_id(level: Document, place: Place, new: str) -> Document:
    """Gives something placed, or a mission, another id wherever the level names it. Raises `ValueError`."""
    group, old = str(place[0]), value_at(level, (*place, "id"))
    if new in ids_of(level, group) or not new:
        raise ValueError(f"{quoted(new)} is taken." if new else "Type an id.")
    for holder in list(_mentions(level, group, old)):
        level = with_value(level, holder, new)
    return with_value(level, (*place, "id"), new)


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


def _mentions(level: Document, group: str, own: Any) -> Iterator[Place]:
    for holders, field in _NAMED_BY[group] if own else ():
        for index, holder in enumerate(entries(level, holders)):
            if isinstance(value := holder.get(field), list):
                yield from ((holders, index, field, at) for at, name in enumerate(value) if name == own)
            elif value == own:
                yield holders, index, field
