"""Moving, turning, flipping and lining up what a level places."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.keys.types import ValueType
from behaviours.projects.placements import Placement, Waypoint
from levels.document import Thing, Zone
from studio.documents.changes import as_typed
from studio.documents.level_parts import Box, box_of, fields_at, with_each

# Gives the type of each key that a placed agent starts with.
KeyTypes = Callable[[Document], Mapping[str, ValueType]]

_STRUCTS = {"agents": Placement, "things": Thing, "zones": Zone, "patrols": Waypoint}
_DIGITS = 6


class Turn(NamedTuple):
    """One of the eight ways to lay a rectangle: mirrored left to right or not, and then turned clockwise."""

    quarters: int = 0
    is_mirrored: bool = False

    def then(self, other: "Turn") -> "Turn":
        quarters = other.quarters + (-self.quarters if other.is_mirrored else self.quarters)
        return Turn(quarters % 4, self.is_mirrored != other.is_mirrored)

    def sides(self, box: Box) -> tuple[float, float]:
        return (box.height, box.width) if self.quarters % 2 else (box.width, box.height)

    def cells(self, cells: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(np.fliplr(cells) if self.is_mirrored else cells, -self.quarters)

    def facing(self, degrees: float) -> float:
        return as_typed(
            ((180 - degrees if self.is_mirrored else degrees) + 90 * self.quarters) % 360, _DIGITS
        )


RIGHT, LEFT, MIRROR, UPSIDE_DOWN = Turn(1), Turn(3), Turn(0, True), Turn(2, True)


class Motion(NamedTuple):
    """A box that is turned, and then put with its top left corner at a point."""

    box: Box
    to: tuple[float, float]
    turn: Turn = Turn()

    @classmethod
    def on_the_spot(cls, box: Box, turn: Turn, is_whole: bool) -> "Motion":
        """About the box's middle, or as near to that as whole tiles allow. Four turns bring it back."""
        shift = (box.width - turn.sides(box)[0]) / 2
        shift = int(shift) if is_whole else shift
        return cls(box, (box.left + shift, box.top - shift), turn)

    @property
    def target(self) -> Box:
        return Box(*self.to, *self.turn.sides(self.box))

    def within(self, columns: int, rows: int) -> "Motion":
        """Moved, if need be, to end on a map of that size; or at its corner, if the box is larger."""
        ends = zip(self.to, self.turn.sides(self.box), (columns, rows), strict=True)
        x, y = (max(0, min(start, whole - side)) for start, side, whole in ends)
        return self._replace(to=(x, y))

    def point(self, point: Iterable[float]) -> list[float]:
        (x, y), (left, top, width, height) = point, self.box
        x, y = left + width - x if self.turn.is_mirrored else x - left, y - top
        for _ in range(self.turn.quarters):
            x, y, width, height = height - y, x, height, width
        return [as_typed(x + self.to[0], _DIGITS), as_typed(y + self.to[1], _DIGITS)]

    def fields(self, group: str, fields: Document) -> Document:
        """Those of an agent, thing, zone or waypoint. Whatever has a size or a facing has that turned too."""
        box = Box.around(map(self.point, box_of(fields).corners))
        moved = fields | {"at": [box.left, box.top]}
        if "size" in fields and self.turn.quarters % 2:
            moved["size"] = fields["size"][::-1]
        facing = fields.get("facing", _usual_facing(group))
        if facing is not None and self.turn != Turn():
            moved["facing"] = self.turn.facing(facing)
            if moved["facing"] == _usual_facing(group):
                del moved["facing"]
        return moved


def moved(level: Document, places: Iterable[Place], motion: Motion, types: KeyTypes) -> Document:
    """The points among an agent's starting keys go too, if they lie in the box."""

    def carried(value: Any, kind: ValueType | None) -> Any:
        if kind and kind.of and isinstance(value, list):
            return [carried(item, kind.of) for item in value]
        is_inside = kind and kind.name == "point" and value is not None and motion.box.holds(value)
        return motion.point(value) if is_inside else value

    changed: dict[Place, Document | None] = {}
    for place in places:
        changed[place] = fields = motion.fields(str(place[0]), fields_at(level, place))
        if place[0] == "agents" and fields.get("keys") and (kinds := types(fields)):
            fields["keys"] = {name: carried(value, kinds.get(name)) for name, value in fields["keys"].items()}
    return with_each(level, changed)


def aligned(level: Document, places: Iterable[Place], axis: int, share: float) -> Document:
    """Along x or y, with 0 for their near edges, 0.5 for their middles and 1 for their far edges."""
    boxes = {place: box_of(fields_at(level, place)) for place in places}
    whole = Box.around(corner for box in boxes.values() for corner in box.corners)
    line = whole[axis] + share * whole[axis + 2]
    return _with_starts(level, axis, {place: line - share * box[axis + 2] for place, box in boxes.items()})


def distributed(level: Document, places: Iterable[Place], axis: int) -> Document:
    """With their middles evenly spaced along x or y, between the two outermost."""
    boxes = {place: box_of(fields_at(level, place)) for place in places}
    middles = {place: box[axis] + box[axis + 2] / 2 for place, box in boxes.items()}
    order = sorted(middles, key=middles.__getitem__)
    spaced = zip(order, np.linspace(middles[order[0]], middles[order[-1]], len(order)).tolist(), strict=True)
    return _with_starts(level, axis, {place: middle - boxes[place][axis + 2] / 2 for place, middle in spaced})


def _with_starts(level: Document, axis: int, starts: dict[Place, float]) -> Document:
    changed: dict[Place, Document | None] = {}
    for place, start in starts.items():
        at = list((fields := fields_at(level, place))["at"])
        at[axis] = as_typed(start, 3)
        changed[place] = fields | {"at": at}
    return with_each(level, changed)


def _usual_facing(group: str) -> float | None:
    struct = _STRUCTS[group]
    defaults = dict(zip(struct.__struct_fields__[::-1], struct.__struct_defaults__[::-1], strict=False))
    return defaults.get("facing")
