"""The ground under what another program reports: a grid, numbered in its units."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.labels import LabelPlacer
from runtime.view.lettering import font_of

_GRID_PIXELS = 56  # The least between two lines.


def paint_ground(painter: QPainter, camera: Camera, colours: WorldColours) -> list[tuple[QLineF, float]]:
    """With a grid, whose lines it returns, each with its coordinate."""
    painter.fillRect(0, 0, camera.width, camera.height, QColor(colours.floor))
    least, lines = _GRID_PIXELS / camera.scale, []
    power = 10.0 ** math.floor(math.log10(least))
    step, seen = next(power * times for times in (1, 2, 5, 10) if power * times >= least), camera.visible
    for is_upright, low, high in ((True, seen.left(), seen.right()), (False, seen.top(), seen.bottom())):
        for number in range(math.ceil(low / step), math.floor(high / step) + 1)[:200]:
            at = camera.to_screen((number * step, number * step))
            ends = (at.x(), 0, at.x(), camera.height) if is_upright else (0, at.y(), camera.width, at.y())
            lines.append((QLineF(*ends), number * step))
            painter.setPen(tinted(colours.text, 16 if number else 44))
            painter.drawLine(lines[-1][0])
    return lines


def number_lines(
    painter: QPainter, lines: list[tuple[QLineF, float]], colours: WorldColours, labels: LabelPlacer
) -> None:
    """Nothing else says what the units are."""
    width = painter.window().width()
    painter.setFont(font_of(10))
    painter.setPen(tinted(colours.text, 150))
    for line, value in lines:
        text = f"{value:.10g}".replace("-", "−")
        box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4, 13)
        box.moveTopLeft(line.p1() + (QPointF(1, 1) if line.dy() else QPointF(1, -14)))
        if box.right() < width and (line.dy() or box.top() > 16):
            painter.fillRect(box, tinted(colours.floor, 210))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            labels.keep_clear([box])
