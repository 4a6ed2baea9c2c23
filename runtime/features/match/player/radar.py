"""Everyone within 50 m of one fighter. North is up, as in the view."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from runtime.features.match.player.chart import MapMarker, draw_spot, spot_of
from runtime.player.drawing.panels import BACK, CENTRE, DIM, TEXT, write
from runtime.player.drawing.zooming import fineness_of, put
from runtime.snapshots.entities import AgentView
from runtime.view.colours import tinted
from runtime.view.stamps import picture

RANGE = 50.0  # Metres.
_RINGS = (10, 25)
_SWEEP = 4  # Frames.
_RIM, _ROOMY = 6, 120  # Pixels.


def contacts(agent: AgentView) -> list[MapMarker]:
    return [spot_of(other) for other in agent.world.agents_near(agent.at, RANGE) if other is not agent]


class Radar:
    """A small map of the fighters near one of them.

    Its spots move less than a pixel in a few frames, so it keeps its picture for that long.
    """

    def __init__(self) -> None:
        self._picture, self._drawn_for = QImage(), object()

    def paint(self, painter: QPainter, box: QRectF, agent: AgentView, colour: str) -> None:
        side, ratio = round(box.width()), fineness_of(painter)
        # By its row, so that the radars of a split screen are not all due in one frame.
        wanted = (agent.id, (agent.world.frame + agent.row) // _SWEEP, side, ratio, colour)
        if wanted != self._drawn_for:
            self._drawn_for, self._picture = wanted, picture(_draw_dish, side, side, ratio, colour).copy()
            with QPainter(self._picture) as own:
                _draw_contacts(own, side, agent)
        put(painter, box.topLeft(), self._picture)
        middle, ahead = box.center(), QPointF(math.cos(angle := math.radians(agent.facing)), math.sin(angle))
        tail, aside = middle - ahead * 4, QPointF(-ahead.y(), ahead.x()) * 4
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("white"))
        painter.drawPolygon([middle + ahead * 7, tail + aside, tail - aside])


def _draw_contacts(painter: QPainter, side: int, agent: AgentView) -> None:
    (left, top), middle, size = agent.at, side / 2, 8 if side < _ROOMY else 10
    for (x, y), colour, is_player in contacts(agent):
        gap = max(1e-6, math.hypot(x - left, y - top))
        scale = (middle - _RIM) * _share(gap) / gap
        at = QPointF(middle + (x - left) * scale, middle + (y - top) * scale)
        draw_spot(painter, at, size + 2 * is_player, colour, is_player)


def _share(metres: float) -> float:
    """Of the radius. What is near gets more room."""
    return float((metres / RANGE) ** 0.7)


def _draw_dish(painter: QPainter, box: QRectF, colour: str) -> None:
    middle, radius = box.center(), box.width() / 2 - _RIM
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(tinted(BACK, 205))
    painter.drawEllipse(box.adjusted(1, 1, -1, -1))
    painter.setPen(QPen(tinted(TEXT, 45), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for metres in _RINGS:
        painter.drawEllipse(middle, radius * _share(metres), radius * _share(metres))
    painter.drawLines(
        [QLineF(middle - way, middle + way) for way in (QPointF(radius, 0), QPointF(0, radius))]
    )
    write(painter, QRectF(0, box.bottom() - 20, box.width(), 14), f"{RANGE:g} m", 10, DIM, CENTRE)
