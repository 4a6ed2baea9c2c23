"""The small shapes by which archetypes and things are told apart from afar."""

import math
import zlib
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.colours import DARK
from runtime.view.sprites import Sprite, cut_out, put

SMALLEST_SYMBOL = 8  # Pixels. Any smaller, and the shapes look alike.
LARGEST_KEPT = 64  # A larger one is drawn each time.
_RIM = 3  # Pixels round a symbol's shape, for its outline.
LIGHT_RIM = "#f4f6fa"  # With ink beside it, one of the two shows on any ground.
THING_COLOURS = {"prop": "#d8c3a0", "marker": DARK.signal, "pickup": DARK.chosen}


def _star(points: int, inner: float, outer: float, turn: float = 0) -> list[Point]:
    corners = [(turn + math.pi * one / points, inner if one % 2 else outer) for one in range(2 * points)]
    return [(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in corners]


def _cross(turn: float) -> list[Point]:
    angles = (turn + quarter * math.pi / 2 for quarter in range(4))
    arm = ((-0.34, -1.08), (0.34, -1.08), (0.34, -0.34))
    return [
        (x * math.cos(a) - y * math.sin(a), x * math.sin(a) + y * math.cos(a)) for a in angles for x, y in arm
    ]


_SHAPES: dict[str, list[Point]] = {
    "disc": _star(12, 1, 1),
    "triangle": [(0, -1.15), (1.15, 0.85), (-1.15, 0.85)],
    "square": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "plus": _cross(0),
    "hourglass": [(-1, -1), (1, -1), (0.2, 0), (1, 1), (-1, 1), (-0.2, 0)],
    "star": _star(5, 0.48, 1.25),
    "bar": [(-1.15, -0.5), (1.15, -0.5), (1.15, 0.5), (-1.15, 0.5)],
    "cross": _cross(math.pi / 4),
}
_DIAMOND: list[Point] = [(0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)]  # Only things have it.
_CORES = ("", LIGHT_RIM, DARK.ink)  # For a project with more archetypes than there are shapes.


class Symbol(NamedTuple):
    """How an entity is drawn from afar. An agent has its archetype's shape, in its team's colour."""

    shape: str
    colour: str
    core: str = ""  # The colour of a spot in its middle.


def archetype_number(agent: AgentView) -> int:
    """No other archetype of the project has it. It follows from the name, so a new one seldom changes it."""
    return _numbers_in(agent.world.project).get(agent.placement.archetype or "", 0)


@lru_cache(maxsize=2)
def _numbers_in(project: Project) -> dict[str, int]:
    numbers: dict[int, str] = {}
    for index, name in enumerate([*project.library.names("archetypes"), ""]):
        first, start = index - index % len(_SHAPES), zlib.crc32(name.encode(errors="replace"))
        wanted = (first + (start + step) % len(_SHAPES) for step in range(len(_SHAPES)))
        numbers[next(number for number in wanted if number not in numbers)] = name
    return {name: number for number, name in numbers.items()}


def symbol_of(entity: EntityView, team_colour: str) -> Symbol:
    if not isinstance(entity, AgentView):
        return Symbol("diamond", THING_COLOURS[entity.kind])
    (round_, shape), own = divmod(archetype_number(entity), len(_SHAPES)), entity.spec.archetype.colour
    core = own if own and own != team_colour else _CORES[round_ % len(_CORES)]
    return Symbol(list(_SHAPES)[shape], team_colour, core)


@lru_cache(maxsize=256)
def symbol_sprite(symbol: Symbol, size: int, ratio: float) -> Sprite:
    """`size` pixels across, and its outline."""
    reach = 0.65 * size + _RIM
    return cut_out(partial(_draw_symbol, symbol=symbol, radius=size / 2), reach, reach, reach, ratio)


def draw_symbol(painter: QPainter, at: QPointF, symbol: Symbol, size: int) -> None:
    if size <= LARGEST_KEPT:
        put(painter, at, symbol_sprite(symbol, size, painter.device().devicePixelRatioF()))
        return
    painter.translate(at)
    _draw_symbol(painter, symbol, size / 2)
    painter.translate(-at)


def _draw_symbol(painter: QPainter, symbol: Symbol, radius: float) -> None:
    corners = [QPointF(*corner) * radius for corner in _SHAPES.get(symbol.shape, _DIAMOND)]
    rims = [(LIGHT_RIM, 5.6), (DARK.ink, 3.4)] if symbol.shape == "diamond" else [(DARK.ink, 2.0)]
    painter.setBrush(QColor(symbol.colour))
    for colour, width in rims:
        painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolygon(corners)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.drawPolygon(corners)
    if symbol.core:
        painter.setBrush(QColor(symbol.core))
        painter.drawEllipse(QPointF(), 0.4 * radius, 0.4 * radius)
