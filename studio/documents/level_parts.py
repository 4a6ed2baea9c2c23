"""The parts of a level that can be selected: agents, things, zones, waypoints and an area of tiles."""

import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import counted
from behaviours.projects.placements import Position
from studio.documents.changes import value_at
from studio.documents.level_edits import PLACED, Tile
from studio.documents.level_layers import has_open_tiles

GROUPS = (*PLACED, "patrols")
Mask = NDArray[np.bool_]


class _Extent(msgspec.Struct):
    """The fields by which any part of a level has a box."""

    at: Position
    size: Position = (0, 0)


class Box(NamedTuple):
    """A rectangle of a level, in metres."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Iterable[float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(self.left, self.top), (self.left + self.width, self.top + self.height)]

    @property
    def tiles(self) -> tuple[int, int, int, int]:
        """The column, row, columns and rows of the tiles that it touches."""
        left, top = math.floor(self.left), math.floor(self.top)
        right, bottom = map(math.ceil, self.corners[1])
        return left, top, max(1, right - left), max(1, bottom - top)

    def holds(self, point: Iterable[float]) -> bool:
        x, y = point
        return self.left <= x <= self.left + self.width and self.top <= y <= self.top + self.height


@dataclass(frozen=True, eq=False)
class Area:
    """Some of a level's tiles. The mask is indexed [row, column], from the corner of their box."""

    left: int
    top: int
    mask: Mask

    @classmethod
    def of(cls, mask: Mask) -> "Area | None":
        """From a mask of the whole level."""
        rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
        if not len(rows):
            return None
        return cls(int(columns[0]), int(rows[0]), mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])

    @classmethod
    def whole(cls, level: Document) -> "Area":
        return cls(0, 0, np.ones(shape_of(level), bool))

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.mask.shape[1], self.mask.shape[0])

    @property
    def window(self) -> tuple[slice, slice]:
        """Its box, as an index to an array of the whole level."""
        rows, columns = self.mask.shape
        return slice(self.top, self.top + rows), slice(self.left, self.left + columns)

    def tiles(self) -> list[Tile] | None:
        """None if it is its whole box."""
        if self.mask.all():
            return None
        return [(self.left + column, self.top + row) for row, column in np.argwhere(self.mask).tolist()]

    def spread(self, shape: tuple[int, int]) -> Mask:
        """As a mask of a whole level, which may have shrunk since."""
        whole = np.zeros(shape, bool)
        part = whole[self.window]
        part[:] = self.mask[: part.shape[0], : part.shape[1]]
        return whole

    def holds(self, point: Iterable[float]) -> bool:
        (x, y), (rows, columns) = map(math.floor, point), self.mask.shape
        x, y = x - self.left, y - self.top
        return 0 <= x < columns and 0 <= y < rows and bool(self.mask[y, x])


class Parts(NamedTuple):
    """A selection in a level: the places of what the file lists, and tiles."""

    places: tuple[Place, ...] = ()
    area: Area | None = None

    def __bool__(self) -> bool:
        return bool(self.places or self.area)

    @property
    def summary(self) -> str:
        """As in "2 agents, 1 zone, 30 tiles"."""
        nouns = [noun_of(place) for place in self.places]
        counts = {noun: nouns.count(noun) for noun in dict.fromkeys(nouns)}
        counts |= {"tile": int(self.area.mask.sum())} if self.area else {}
        return ", ".join(counted(count, noun) for noun, count in counts.items())

    def present_in(self, level: Document, closed: Collection[str]) -> "Parts":
        """Those that it has, in layers that are not `closed`. It may have errors."""
        area, rows = self.area, level.get("tiles")
        if not (area and isinstance(rows, list) and rows and has_open_tiles(level, closed)):
            area = None
        elif area.window[0].stop > len(rows) or area.window[1].stop > len(str(rows[0])):
            area = Area.of(area.spread((len(rows), len(str(rows[0])))))
        listed = (one for one in self.places if one and one[0] in GROUPS and one[0] not in closed)
        whole = (one for one in listed if len(one) == (4 if one[0] == "patrols" else 2))
        return Parts(tuple(one for one in whole if value_at(level, one) is not None), area)

    def joined(self, other: "Parts", shape: tuple[int, int], adds: bool = True) -> "Parts":
        """With the other's too, or else without them."""
        own, its = (one.area.spread(shape) if one.area else np.zeros(shape, bool) for one in (self, other))
        if adds:
            return Parts(tuple(dict.fromkeys((*self.places, *other.places))), Area.of(own | its))
        dropped = set(other.places)
        return Parts(tuple(place for place in self.places if place not in dropped), Area.of(own & ~its))


def noun_of(place: Place) -> str:
    return "waypoint" if place[0] == "patrols" else str(place[0]).removesuffix("s")


def shape_of(level: Document) -> tuple[int, int]:
    """Its rows and columns."""
    return len(level["tiles"]), len(level["tiles"][0])


def all_places(level: Document) -> Iterator[Place]:
    for group in PLACED:
        yield from ((group, index) for index in range(len(level.get(group, ()))))
    for name, patrol in level.get("patrols", {}).items():
        yield from (("patrols", name, "points", index) for index in range(len(patrol["points"])))


def fields_at(level: Document, place: Place) -> Document:
    """A waypoint that is a bare point is given as an object too."""
    fields: Any = value_at(level, place)
    return fields if isinstance(fields, dict) else {"at": fields}


def box_of(fields: Document) -> Box:
    """It has no size, unless it is something like a zone."""
    return Box(*fields["at"], *fields.get("size", (0, 0)))


def boxes_of(level: Document, places: Iterable[Place]) -> list[Box]:
    """The level may have errors, and those that have no proper place are left out."""
    boxes = []
    for place in places:
        with suppress(msgspec.ValidationError):
            placed = msgspec.convert(fields_at(level, place), _Extent)
            boxes.append(Box(*placed.at, *placed.size))
    return boxes


def bounds(level: Document, parts: Parts) -> Box:
    boxes = boxes_of(level, parts.places)
    boxes += [parts.area.box] if parts.area else []
    return Box.around(corner for box in boxes for corner in box.corners)


def with_each(level: Document, changed: dict[Place, Document | None]) -> Document:
    """With these fields at those places, or with None nothing. A patrol goes with its last waypoint."""

    def revised(listed: list[Any], *start: str) -> list[Any]:
        kept = []
        for index, old in enumerate(listed):
            if (new := changed.get((*start, index), old)) is not None:
                kept.append(new["at"] if new is not old and start[1:] and list(new) == ["at"] else new)
        return kept

    groups = {str(place[0]) for place in changed}
    level = level | {group: revised(level[group], group) for group in groups - {"patrols"}}
    if "patrols" in groups:
        level["patrols"] = {
            name: patrol | {"points": points}
            for name, patrol in level["patrols"].items()
            if (points := revised(patrol["points"], "patrols", name, "points"))
        }
    return level
