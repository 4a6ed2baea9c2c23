"""The lines, pins and badges that routes are drawn with."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from behaviours.keys.types import Point
from runtime.features.sneak.answers import Step
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport

PIN_HEAD, BADGE = 9, 7  # Radii, in pixels.
_PIN_HEIGHT = 22  # Its head is clear of an agent that stands at its foot, so both can be dragged.
_DIAL = PIN_HEAD + 7
_PIECE = 16  # Pixels of a line that one box keeps clear.
_PIN_ICONS = {"start": "incognito", "to": "flag-checkered"}
_STEP_ICONS = {
    "wait": "pause",
    "door": "door-open",
    "climb": "stairs-up",
    "use": "hand-back-right",
    "distract": "bullhorn",
}
_GAIT_ICONS = {"walk": "walk", "crouch": "shoe-print", "sprint": "run-fast"}
# Each gait's width in pixels, and its dashes in widths.
_STROKES: dict[str, tuple[float, list[float]]] = {
    "crouch": (3.0, [0.01, 1.8]),
    "walk": (2.2, [2.6, 2.4]),
    "sprint": (3.0, []),
}


def icon_of(step: Step) -> str:
    return _STEP_ICONS.get(step.kind) or _GAIT_ICONS[step.gait]


def draw_way(painter: QPainter, points: Sequence[QPointF], gait: str, colour: str, outline: str) -> None:
    """Dotted for creeping, dashed for walking, and whole for sprinting."""
    width, dashes = _STROKES[gait]
    under, over = QPen(tinted(outline, 170), width + 2.5), QPen(QColor(colour), width)
    if dashes:
        over.setDashPattern(dashes)
    for pen in (under, over):
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(points)


def keep_clear(view: Viewport, start: Point, end: Point) -> None:
    """No label is drawn over this part of a line."""
    line = QLineF(view.camera.to_screen(start), view.camera.to_screen(end))
    count = max(1, math.ceil(line.length() / _PIECE))
    inside = QRectF(0, 0, view.camera.width, view.camera.height)
    pieces = pairwise(line.pointAt(index / count) for index in range(count + 1))
    boxes = (QRectF(one, other).normalized().adjusted(-1, -1, 1, 1) for one, other in pieces)
    view.labels.keep_clear(filter(inside.intersects, boxes))


def head_of(camera: Camera, at: Point) -> QPointF:
    """Above its foot, unless the view has no room there."""
    foot = camera.to_screen(at)
    is_cramped = 0 <= foot.y() < _PIN_HEIGHT + _DIAL
    return foot + QPointF(0, _PIN_HEIGHT if is_cramped else -_PIN_HEIGHT)


def draw_pin(view: Viewport, at: Point, end: str, colour: str) -> None:
    painter, foot, head = view.painter, view.camera.to_screen(at), head_of(view.camera, at)
    painter.setPen(QPen(QColor(view.colours.outline), 1))
    painter.setBrush(QColor(colour))
    painter.drawPolygon([foot, head + QPointF(-7, 0), head + QPointF(7, 0)])
    draw_badge(view, head, _PIN_ICONS[end], colour, PIN_HEAD)


def draw_badge(view: Viewport, at: QPointF, icon: str, colour: str, radius: float = BADGE) -> None:
    painter = view.painter
    painter.setPen(QPen(QColor(view.colours.outline), 1.2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius, radius)
    draw_icon(painter, at, 1.5 * radius, icon, view.colours.outline)
    view.labels.keep_clear([square_round(at, radius)])


def draw_ring(view: Viewport, at: QPointF, radius: float, colour: str, is_dashed: bool = False) -> None:
    painter, style = view.painter, Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(tinted(view.colours.outline, 170), 4), QPen(QColor(colour), 1.8, style)):
        painter.setPen(pen)
        painter.drawEllipse(at, radius, radius)


def draw_throw(view: Viewport, start: QPointF, end: QPointF, colour: str) -> None:
    """An arc to where the noise is made, and rings there."""
    if length := QLineF(start, end).length():
        arc = QPainterPath(start)
        arc.quadTo((start + end) / 2 - QPointF(0, 0.3 * length), end)
        view.painter.strokePath(arc, QPen(QColor(colour), 1.4, Qt.PenStyle.DashLine))
    for radius in (3, 8) if length else (BADGE + 4, BADGE + 9):
        draw_ring(view, end, radius, colour)


def draw_starts(view: Viewport, at: QPointF, works: Sequence[bool]) -> None:
    """A dial round the start's pin: clockwise from the top, a bold tick for each later start that works."""
    for index, is_good in enumerate(works):
        angle = math.tau * (index + 0.5) / len(works)
        way = QPointF(math.sin(angle), -math.cos(angle))
        colour, length = (view.colours.healing, 7) if is_good else (view.colours.alarmed, 3.5)
        view.painter.setPen(QPen(QColor(colour), 2.4, c=Qt.PenCapStyle.FlatCap))
        view.painter.drawLine(at + way * (PIN_HEAD + 1.5), at + way * (PIN_HEAD + length))
    view.labels.keep_clear([square_round(at, _DIAL)])
