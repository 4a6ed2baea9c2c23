"""What a game reports for the studio's top-down view."""

import math
import struct
from collections.abc import Collection, Iterable
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.engine.clock import frames
from behaviours.engine.engine import Engine
from behaviours.keys.types import Point, checked_point
from behaviours.trace.shapes import REPORTED, Circle, Cone, Group, Line, Route, Shape, Text, Wall

_ROW = struct.Struct(f"<{len(REPORTED)}f")
_pack_row = _ROW.pack_into
_MOST_WAITING = 100_000  # Debug shapes, in a game that draws and never steps.
_BY_GAME, _BY_NODES = "debug", "nodes"


class View:
    """The bodies, cones, paths, walls and debug shapes that a game reports, in units of its own.

    Angles are degrees, from the x axis towards the y axis. A colour is "#rrggbb", a CSS name, or (r, g, b).
    """

    def __init__(self, engine: Engine) -> None:
        self.is_watched = False  # Whether anything is recording. If not, a game can skip its reports.
        self._engine = engine
        # The rest is for the runner and its recorder.
        self.table = bytearray(_ROW.size)  # A row of `REPORTED` in each slot. The first stays empty.
        self.has_moved = False  # The table has been written to since its recorder last read it.
        self.offsets: dict[str, int] = {}  # Of each body's slot, in bytes.
        self.layout = 0  # Counts the slots that have been given up.
        self.teams: dict[str, str] = {}  # Of the bodies that are no agent's.
        self.turnover: dict[str, None] = {}  # Those that have come or gone, while it is watched.
        self.groups: dict[str, dict[str, tuple[Shape, ...]]] = {}  # By body, and then by name.
        self.changed: dict[Group, tuple[Shape, ...]] = {}  # While it is watched.
        self.has_debug_shapes = False  # One has been drawn, so `present` may have something to do.
        self._free: list[int] = []
        self._drawn: dict[str, list[Shape]] = {}  # By body: debug shapes that are not shown yet.
        self._waiting = 0
        self._showing: dict[str, Collection[str]] = {
            _BY_GAME: (),
            _BY_NODES: (),
        }  # Whose are shown.
        self._ending: dict[int, list[Group]] = {}  # Shapes that last for a time, by their last frame.
        self._lasting = 0

    def body(self, id: str, at: Any, facing: float = 0.0, radius: float = 0.0, team: str = "") -> None:
        """Places an agent, or anything else such as the player. With no `radius` it has a readable size."""
        offset = self.offsets.get(id) or self.offset_of(id, team)
        self.has_moved = True
        try:
            x, y = at
            _pack_row(self.table, offset, 1.0, 1.0, x, y, facing, radius)
        except (TypeError, ValueError, OverflowError, struct.error):
            _pack_row(self.table, offset, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
            got = f"{at!r}, {facing!r} and {radius!r}"
            raise ValueError(f"the body {quoted(id)}: expected a point and two numbers, got {got}") from None

    def remove(self, id: str) -> None:
        """Takes a body out of the view, with its cone and path. An agent stays in the runner."""
        if id in self.teams:
            self.leave(id)
        elif id in self.offsets:
            self.has_moved = True
            _pack_row(self.table, self.offsets[id], 1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
            self._erase(id)

    def cone(self, id: str, angle: float, range: float, colour: Any = "") -> None:
        """Gives a body a field of view, which follows it. A `range` of 0 takes it away."""
        cone = Cone(_number(angle), _number(range), colour=_colour(colour))
        self.show(id, "cones", (cone,) if range > 0 else ())

    def path(self, id: str, points: Iterable[Any], colour: Any = "") -> None:
        """The corners that a body has still to walk."""
        corners = _points(points)
        self.show(id, "path", (Route(corners, colour=_colour(colour)),) if corners else ())

    def walls(
        self, walls: Iterable[Any], name: str = "", colour: Any = "", see_through: bool = False
    ) -> None:
        """Replaces the walls of that name. Each is (x, y, width, height), two points, or a polygon."""
        tint = _colour(colour)
        shapes = (Wall(_outline(wall), bool(see_through), colour=tint) for wall in walls)
        self.show("", f"walls {name}", tuple(shapes))

    def line(self, *points: Any, colour: Any = "", seconds: float = 0.0, agent: str = "") -> None:
        """Like any debug shape, it is shown until the next are, or for `seconds`."""
        if self.is_watched:
            self._draw(Line(_points(points), colour=_colour(colour)), seconds, agent)

    def circle(self, at: Any, radius: float, colour: Any = "", seconds: float = 0.0, agent: str = "") -> None:
        if self.is_watched:
            self._draw(Circle(checked_point(at), _number(radius), colour=_colour(colour)), seconds, agent)

    def text(self, at: Any, text: object, colour: Any = "", seconds: float = 0.0, agent: str = "") -> None:
        if self.is_watched:
            words = str(text).encode(errors="replace").decode()
            self._draw(Text(checked_point(at), words, colour=_colour(colour)), seconds, agent)

    # The rest is for the runner, its extensions and its recorder.

    def show(self, id: str, name: str, shapes: tuple[Shape, ...]) -> None:
        """Replaces a group of shapes."""
        if shapes == self.groups.get(id, {}).get(name, ()):
            return
        if shapes:
            self.groups.setdefault(id, {})[name] = shapes
        elif len(self.groups[id]) == 1:
            del self.groups[id]
        else:
            del self.groups[id][name]
        if self.is_watched:
            self.changed[id, name] = shapes

    def offset_of(self, id: str, team: str) -> int:
        """One that has no slot is given one, as a body that is no agent's."""
        if (offset := self.offsets.get(id)) is None:
            if not isinstance(id, str) or not id:
                raise ValueError(f"expected some text as a body's id, got {quoted(id)}")
            offset, self.teams[id] = self.enter(id), str(team)
        return offset

    def enter(self, id: str) -> int:
        """Gives it a slot, unless it has one. It is an agent unless it is then put among `teams`."""
        self.teams.pop(id, None)
        if id not in self.offsets:
            if not self._free:
                self._free.append(len(self.table))
                self.table += bytes(_ROW.size)
            self.offsets[id] = self._free.pop()
            _pack_row(self.table, self.offsets[id], 1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        if self.is_watched:
            self.turnover[id] = None
        return self.offsets[id]

    def leave(self, id: str) -> None:
        self._free.append(self.offsets.pop(id))
        self.layout += 1
        self.teams.pop(id, None)
        self._erase(id)
        if self.is_watched:
            self.turnover[id] = None

    def present(self, by_nodes: bool) -> None:
        """Shows the debug shapes drawn since the last call, in place of the game's or the nodes' last."""
        name = _BY_NODES if by_nodes else _BY_GAME
        if not (self._drawn or self._showing[name] or self._ending):
            return
        drawn, self._drawn, self._waiting = self._drawn, {}, 0
        for id in self._showing[name]:
            if id not in drawn:
                self.show(id, name, ())
        for id, shapes in drawn.items():
            self.show(id, name, tuple(shapes))
        self._showing[name] = drawn.keys()
        for group in self._ending.pop(self._engine.frame, ()) if by_nodes else ():
            self.show(*group, ())

    def drop_debug_shapes(self) -> None:
        self._drawn = {}
        for group in (group for groups in self._ending.values() for group in groups):
            self.show(*group, ())
        self._ending = {}
        self.present(by_nodes=False)
        self.present(by_nodes=True)

    def _draw(self, shape: Shape, seconds: float, agent: str) -> None:
        self.has_debug_shapes = True
        if _number(seconds) > 0:
            self._lasting += 1
            group = str(agent), f"for a time {self._lasting}"
            self._ending.setdefault(self._engine.frame + 1 + frames(seconds), []).append(group)
            self.show(*group, (shape,))
        elif self._waiting < _MOST_WAITING:
            self._waiting += 1
            self._drawn.setdefault(str(agent), []).append(shape)

    def _erase(self, id: str) -> None:
        for name in list(self.groups.get(id, ())):
            self.show(id, name, ())


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"expected a number, got {value!r}")
    return float(value)


def _points(points: Iterable[Any]) -> tuple[Point, ...]:
    return tuple(map(checked_point, points))


def _outline(wall: Any) -> tuple[Point, ...]:
    if not hasattr(wall, "__len__") and not isinstance(wall, Iterable):
        raise ValueError(f"expected a list of walls, and one of them is {wall!r}")
    items = list(wall)
    if len(items) == 4 and not hasattr(items[0], "__len__"):
        x, y, width, height = items
        items = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    if len(items) < 2 or not hasattr(items[0], "__len__"):
        raise ValueError(f"expected (x, y, width, height), or two or more points, got {wall!r}")
    return _points(items)


def _colour(colour: Any) -> str:
    if isinstance(colour, str):
        return colour
    try:
        red, green, blue, *_ = colour
        return f"#{bytes((red, green, blue)).hex()}"
    except (TypeError, ValueError):
        raise ValueError(f'expected "#rrggbb", a name, or (r, g, b) from 0 to 255, got {colour!r}') from None
