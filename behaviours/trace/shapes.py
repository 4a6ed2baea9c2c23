"""What a game reports to be drawn, apart from its bodies. Each shape is in a named group."""

import msgspec

from behaviours.keys.types import Point

# The columns of such a game's poses. One that is not `placed` has no position, and is not drawn.
REPORTED = ("present", "placed", "x", "y", "facing", "radius")


class _Shape(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    colour: str = ""  # "#rrggbb" or a name from CSS. With none, the viewer chooses.


class Line(_Shape, frozen=True, tag="line"):
    """Straight lines through some points."""

    points: tuple[Point, ...]


class Circle(_Shape, frozen=True, tag="circle"):
    """The outline of a circle."""

    at: Point
    radius: float


class Text(_Shape, frozen=True, tag="text"):
    """A few words, which stay the same size at any zoom."""

    at: Point
    text: str


class Wall(_Shape, frozen=True, tag="wall"):
    """A solid polygon, or with two points a thin wall."""

    points: tuple[Point, ...]
    see_through: bool = False  # Cones do not stop at it.


class Cone(_Shape, frozen=True, tag="cone"):
    """A field of view, which moves and turns with its group's body."""

    angle: float  # From edge to edge, in degrees.
    range: float
    turn: float = 0.0  # Of its middle, from where the body faces.


class Route(_Shape, frozen=True, tag="path"):
    """The corners that its group's body has still to walk."""

    points: tuple[Point, ...]


Shape = Line | Circle | Text | Wall | Cone | Route
Group = tuple[str, str]  # The id of the body that it belongs to, or ""; and a name.
# From that frame on, the group (a body and a name) has these shapes, and no others.
ShapeChange = tuple[int, str, str, tuple[Shape, ...]]
