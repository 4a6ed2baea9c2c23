"""A whole map in a frame, with its fighters and weapons."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.player.drawing import panels
from runtime.player.drawing.zooming import paint_terrain, stamp
from runtime.snapshots.entities import AgentView
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.level_art import ShownArt
from runtime.view.terrain import TerrainView

_FRAME = 5  # Pixels.


class MapMarker(NamedTuple):
    """A fighter's dot on a chart."""

    at: Point
    colour: str
    is_player: bool = False


def spot_of(agent: AgentView) -> MapMarker:
    archetype = agent.spec.archetype
    return MapMarker(agent.at, archetype.colour or panels.TEXT, archetype.player)


class MatchMap:
    """A framed picture of a match's whole map, with its fighters and weapons."""

    def __init__(self) -> None:
        self.terrain = TerrainView()

    def paint(
        self,
        painter: QPainter,
        box: QRectF,
        grid: Grid,
        art: ShownArt | None,
        fighters: Iterable[MapMarker],
        weapons: Iterable[Point],
    ) -> None:
        room = box.adjusted(_FRAME, _FRAME, -_FRAME, -_FRAME)
        scale = max(0.1, min(room.width() / grid.columns, room.height() / grid.rows))
        inside = QRect(0, 0, round(scale * grid.columns), round(scale * grid.rows))
        inside.moveCenter(box.toRect().center())
        camera = Camera(inside.width(), inside.height(), grid.columns / 2, grid.rows / 2, scale)
        painter.save()
        painter.fillRect(inside.adjusted(-_FRAME, -_FRAME, _FRAME, _FRAME), QColor(panels.LINE))
        painter.setClipRect(inside)
        painter.translate(inside.topLeft())
        paint_terrain(painter, self.terrain, grid, camera, art)
        for at in weapons:
            stamp(painter, square_round(camera.to_screen(at), 5 + (scale > 6)), _draw_diamond)
        for at, colour, is_player in fighters:
            draw_spot(painter, camera.to_screen(at), 16, colour, is_player)
        painter.restore()


def draw_spot(painter: QPainter, at: QPointF, side: int, colour: str, is_player: bool = False) -> None:
    """A player's has a white rim."""
    stamp(painter, square_round(at, side / 2), _draw_disc, colour, is_player)


def _draw_disc(painter: QPainter, box: QRectF, colour: str, is_player: bool) -> None:
    painter.setPen(QPen(QColor("white" if is_player else DARK.ink), box.width() / 8))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(box.adjusted(1, 1, -1, -1))


def _draw_diamond(painter: QPainter, box: QRectF) -> None:
    reach = box.width() / 2 - 0.5
    painter.setPen(QPen(QColor(DARK.ink), 1))
    painter.setBrush(QColor("white"))
    painter.drawPolygon([box.center() + QPointF(x, y) * reach for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])
