"""The pen and the poses with which upright figures are drawn."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QGradient, QLinearGradient, QPainter, QPen

from runtime.view.colours import DARK, tinted

BONE, GOLD, SHADOW, EMBER = "#e6e0cb", "#f0c24b", "#191420", "#ffe27a"
_LINE = 0.11


class Stance(NamedTuple):
    """The pose of an upright figure in one frame of its animation."""

    stride: float = 0.0  # From -1 to 1.
    bob: float = 0.0  # How far it has risen.
    blow: int = 0  # -1 as it winds up, and 1 as it strikes.


class Sketch:
    """Outlined shapes, lit from above. Points are given as x, y, x, y and so on."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def oval(self, colour: str, x: float, y: float, across: float, down: float) -> None:
        self._fill(colour)
        self.painter.drawEllipse(QPointF(x, y), across, down)

    def shape(self, colour: str, *points: float) -> None:
        self._fill(colour)
        self.painter.drawPolygon(_paired(points))

    def limb(self, colour: str, width: float, *points: float) -> None:
        self.line(DARK.ink, width + 2 * _LINE, *points)
        self.line(colour, width, *points)

    def line(self, colour: str, width: float, *points: float) -> None:
        self.painter.setPen(
            QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        )
        self.painter.drawPolyline(_paired(points))

    def spot(self, colour: str, x: float, y: float, across: float, down: float = 0, alpha: int = 255) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(tinted(colour, alpha))
        self.painter.drawEllipse(QPointF(x, y), across, down or across)

    def eyes(self, colour: str, x: float, y: float, gap: float, size: float) -> None:
        for own in (x, x + gap):
            self.spot(colour, own, y, size, size * 1.2)

    def _fill(self, colour: str) -> None:
        light = QLinearGradient(0.6, 0, 0.4, 1)
        light.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
        light.setColorAt(0, QColor(colour).lighter(118))
        light.setColorAt(1, QColor(colour).darker(135))
        self.painter.setBrush(light)
        self.painter.setPen(QPen(QColor(DARK.ink), _LINE, j=Qt.PenJoinStyle.RoundJoin))


def _paired(numbers: tuple[float, ...]) -> list[QPointF]:
    return list(map(QPointF, numbers[::2], numbers[1::2]))


def shade(colour: str, percent: int) -> str:
    return QColor(colour).darker(percent).name()
