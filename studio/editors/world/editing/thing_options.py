"""What the thing tool can put down: a plain thing of each kind, or one like any that the level has."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple, get_args, get_type_hints

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.document import Thing
from levels.grid import Grid
from levels.level import Level
from runtime.plugins.discovery import classes_of
from runtime.project.project import Project
from studio.documents.changes import as_typed

_KINDS = ("marker", *get_args(get_type_hints(Thing)["kind"]))
_NOT_COPIED = ("id", "at", "wires")
_ABOUT = {
    "marker": "A named place, which players do not see.",
    "prop": "Something to see and walk to.",
    "pickup": "It gives health, rounds or an item.",
}
_WAYS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class Placeable(NamedTuple):
    """One kind of thing that can be placed."""

    name: str
    fields: Document
    about: str
    files: Mapping[str, Document] = {}  # Those that the project must be given with the first.
    source: str | None = None  # The file in which it is edited.
    fills_a_tile: bool = False  # So it goes in the middle of one.
    fits_in_walls: bool = False
    radius: float = 0.0
    size: tuple[int, int] = (1, 1)  # In tiles: deep and wide.
    needs: Mapping[str, str] = {}  # Sections of a level that it switches on, each with what the user is told.


class ThingSource:
    """The base of a feature's own kinds of thing, in its `world_view`. Each has a `type` among its fields."""

    def placeable(self, project: Project) -> Iterable[Placeable]:
        raise NotImplementedError


@lru_cache(1)
def _by_type(project: Project) -> dict[str, Placeable]:
    sources = classes_of("world_view", ThingSource, "studio.features")
    return {one.name: one for source in sources for one in source().placeable(project)}


def placeable(project: Project, option: str) -> Placeable:
    fields = fields_of(option)
    if usable := _by_type(project).get(fields.get("type", "")):
        return usable._replace(fields=fields)
    kind = fields.get("kind", "prop")
    about = _ABOUT.get(option) or f"A {kind} like one in this level."
    return Placeable(kind, fields, about, radius=fields.get("radius", 0))


def needs_of(project: Project, kind: Placeable, level: Document) -> dict[str, str]:
    """Those that the level lacks. Where another thing has to do without one, the designer has chosen that."""
    types = _by_type(project)
    placed = (types.get(thing.get("type", "")) for thing in level.get("things", ()))
    declined = {field for other in placed if other for field in other.needs}
    return {
        field: note
        for field, note in kind.needs.items()
        if level.get(field) is None and field not in declined
    }


def fields_of(option: str) -> Document:
    """An option is a kind, or else a thing's fields as JSON."""
    return {"kind": option} if option in _KINDS else dict(json.loads(option))


def options_by_id(level: Level) -> Iterator[tuple[str, str]]:
    """For each thing in the level's file, the option that puts down another."""
    for (own, thing), written in zip(level.things.items(), level.baked.get("things", ()), strict=False):
        fields = {"kind": thing.kind} | {name: written[name] for name in written if name not in _NOT_COPIED}
        if thing.type and thing.kind == "prop":  # It is turned as it is placed.
            fields = {name: value for name, value in fields.items() if name not in ("kind", "facing")}
        yield own, thing.kind if list(fields) == ["kind"] else json.dumps(fields, sort_keys=True)


def thing_options(level: Level, project: Project) -> dict[str, str]:
    """By the name that is shown."""
    names, counts = {kind: kind for kind in _KINDS}, Counter(set(_KINDS))

    def add(option: str, name: str) -> None:
        counts[name] += 1
        names[option] = name if counts[name] == 1 else f"{name} ({counts[name]})"

    for usable in _by_type(project).values():
        add(json.dumps(usable.fields, sort_keys=True), usable.name.replace("_", " "))
    for own, option in options_by_id(level):
        if option not in names:
            thing = level.things[own]
            words = (
                PurePosixPath(thing.look).stem,
                (thing.type or "").replace("_", " "),
                thing.icon,
                thing.gives,
                *thing.tags,
            )
            add(option, next(filter(None, words), thing.kind))
    return {name: option for option, name in names.items()}


def facing_through(grid: Grid, at: Point) -> int:
    """Across the wall that a tile is part of: 0 if that runs up and down, and 90 if it runs across."""
    x, y = map(math.floor, at)

    def walls(dx: int, dy: int) -> int:
        return sum(bool(grid.bare.blocker(x + 0.5 + side * dx, y + 0.5 + side * dy)) for side in (-1, 1))

    return 90 if walls(1, 0) > walls(0, 1) else 0


def against_wall(grid: Grid, at: Point, start: list[float], radius: float) -> tuple[list[float], int]:
    """The place and facing of a thing with its back to the wall that was clicked on or beside.

    `start` is the click, snapped, and is what it gives if no wall is that near.
    """
    x, y = (math.floor(own) + 0.5 for own in at)
    is_in_wall, found = grid.bare.blocker(x, y), []
    for facing, (dx, dy) in _WAYS.items():
        wall = (x, y) if is_in_wall else (x - dx, y - dy)
        if grid.bare.blocker(*wall) and not grid.bare.blocker(wall[0] + dx, wall[1] + dy):
            gap = abs((at[0] - wall[0]) * dx + (at[1] - wall[1]) * dy - 0.5)
            across, down = (
                as_typed(own + step * (0.5 + radius)) for own, step in zip(wall, (dx, dy), strict=True)
            )
            along = [
                own if abs(own - middle) < 0.5 else middle for own, middle in zip(start, (x, y), strict=True)
            ]
            if is_in_wall or gap <= 0.75:
                found.append((gap, [across, along[1]] if dx else [along[0], down], facing))
    return min(found)[1:] if found else (start, 0)
