"""The hulls that tell one drone's job from another's. They are drawn in radii, facing right."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

ROTORS = {"dish": (120, 240), "rifle": (125, 235), "blades": (145, 215), "cross": (60, 180, 300)}
ROTORS["fortress"] = (45, 90, 135, 225, 270, 315)


def _mirrored(painter: QPainter, fill: QColor, *half: tuple[float, float]) -> None:
    painter.setBrush(fill)
    painter.drawPolygon([QPointF(x, y) for x, y in half] + [QPointF(x, -y) for x, y in reversed(half)])


def _dish(painter: QPainter, hull: QColor, trim: QColor) -> None:
    painter.setBrush(trim)
    painter.drawChord(QRectF(0.2, -1.45, 2.2, 2.9), 100 * 16, 160 * 16)
    _mirrored(painter, hull, (1.7, 0.08), (0.4, 0.12))
    for fill, radius in ((hull, 0.7), (trim, 0.45), (hull.darker(500), 0.2)):
        painter.setBrush(fill)
        painter.drawEllipse(QPointF(-0.1, 0), radius, radius)


def _rifle(painter: QPainter, hull: QColor, trim: QColor) -> None:
    _mirrored(painter, hull.darker(200), (2.3, 0.2), (1.95, 0.2), (1.95, 0.11), (0, 0.13))
    _mirrored(painter, trim, (1.1, 0.2), (-0.3, 0.6), (-1.4, 0.25), (-1.0, 0))
    _mirrored(painter, hull, (0.5, 0.14), (-0.5, 0.2))


def _blades(painter: QPainter, hull: QColor, trim: QColor) -> None:
    _mirrored(painter, hull.lighter(120), (0.3, 0.4), (0.8, 0.85), (2.1, 0.6), (0.9, 1.4), (-0.3, 0.6))
    _mirrored(painter, trim, (1.4, 0), (-0.8, 0.8), (-0.4, 0))


def _cross(painter: QPainter, hull: QColor, trim: QColor) -> None:
    painter.setBrush(hull.lighter(130))
    painter.drawEllipse(QPointF(), 1.0, 1.0)
    arms = (0.8, 0.27), (0.27, 0.27), (0.27, 0.8), (-0.27, 0.8), (-0.27, 0.27), (-0.8, 0.27)
    _mirrored(painter, trim, *arms)


def _fortress(painter: QPainter, hull: QColor, trim: QColor) -> None:
    _mirrored(painter, hull.darker(220), (0.5, 0.12), (1.55, 0.12), (1.55, 0.34), (0.5, 0.4))
    _mirrored(painter, hull.darker(150), (1.05, 0.45), (0.45, 1.0), (-0.5, 1.0), (-1.1, 0.45))
    _mirrored(painter, hull, (0.75, 0.3), (0.3, 0.68), (-0.35, 0.68), (-0.75, 0.3))
    for fill, radius in ((trim, 0.42), (trim.lighter(170), 0.18)):
        painter.setBrush(fill)
        painter.drawEllipse(QPointF(), radius, radius)


GEAR: dict[str, Callable[[QPainter, QColor, QColor], None]] = {
    "dish": _dish,
    "rifle": _rifle,
    "blades": _blades,
    "cross": _cross,
    "fortress": _fortress,
}
