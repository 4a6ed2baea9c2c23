"""What every command has."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from behaviours.keys.types import Point, ValueType

if TYPE_CHECKING:
    from runtime.world.world import World

_POINT = ValueType("point")


class Command(msgspec.Struct, frozen=True, tag=True):
    """The base of commands: the plain data by which a world is changed from outside."""

    def apply(self, world: World) -> None:
        """Raises `ValueError` or `BadInput`, having changed nothing, if it cannot be carried out."""
        raise NotImplementedError


def checked_point(value: Point) -> Point:
    point: Point = _POINT.coerce(value or ())
    return point
