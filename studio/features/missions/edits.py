"""Edits to a level's missions. Each returns a new document."""

from behaviours.assets.files import Document
from behaviours.assets.ids import NewIds, label_of
from studio.documents.changes import ABSENT, with_value
from studio.documents.level_ids import entries, ids_of


def waits_of(mission: Document) -> list[str]:
    after = mission.get("after")
    return [own for own in after if isinstance(own, str)] if isinstance(after, list) else []


def with_mission(level: Document, kind: str, after: str | None) -> Document:
    """It goes last, with a first guess at what it needs."""
    own = NewIds(ids_of(level, "missions")).like(kind)
    before = next((one for one in entries(level, "missions") if one.get("id") == after), {})
    items = (before.get("makes"), before.get("item"), *(one.get("item") for one in entries(level, "things")))
    item, zone = next(filter(None, items), None), next(filter(None, ids_of(level, "zones")), None)
    guesses = {
        "collect": {"item": item},
        "craft": {"item": item, "count": before.get("count"), "makes": f"{label_of(own)} item"},
        "deliver": {"item": item, "zone": zone},
        "reach": {"zone": zone},
        "capture": {"zone": zone, "seconds": 20},
        "defend": {"zone": zone, "seconds": 60},
        "loot": {
            "count": sum(one["worth"] for one in entries(level, "things") if type(one.get("worth")) is int)
        },
    }
    fields = {"id": own, "kind": kind, "after": kind != "avoid" and after and [after]} | guesses.get(kind, {})
    mission = {name: value for name, value in fields.items() if value}
    return level | {"missions": [*entries(level, "missions"), mission]}


def with_wait(level: Document, index: int, before: str, waits: bool) -> Document:
    """Makes a mission wait for another, or not."""
    after = [own for own in waits_of(entries(level, "missions")[index]) if own != before]
    if waits:
        after.append(before)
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
