"""A swing's shape, drawn to scale, over its timeline."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from runtime.features.combat.abilities import Ability
from studio.inspector.preview import Preview

_BAR = 18


class SwingPreview(Preview):
    """The inspector's diagram of a swing's shape and timing."""

    struct = Ability
    pixels_high = 130

    def draw(self, painter: QPainter, swing: Ability) -> None:
        self._draw_shape(painter, swing)
        self._draw_timeline(painter, swing)

    def _draw_shape(self, painter: QPainter, swing: Ability) -> None:
        middle, colour = QPointF(self.width() / 2, (self.height() - _BAR) / 2), self._look.colour("failure")
        scale = (middle.y() - 4) / max(0.5, swing.range + swing.width)
        corner, path = QPointF(swing.range, swing.range) * scale, QPainterPath(middle)
        path.arcTo(QRectF(middle - corner, middle + corner), -swing.arc_from, swing.arc_from - swing.arc_to)
        tip = path.currentPosition()
        path.closeSubpath()
        colour = colour.darker(190) if self._look.theme.name == "dark" else colour.lighter(190)
        painter.setPen(QPen(colour, max(1, 2 * swing.width * scale), j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(colour)
        painter.drawPath(path)
        painter.setPen(QPen(self._look.colour("text"), 2))
        painter.drawLine(middle, tip)
        painter.setBrush(self._look.colour("accent"))
        painter.drawEllipse(middle, 5, 5)
        painter.setPen(self._look.colour("dim"))
        painter.drawText(
            self.rect().adjusted(6, 4, 0, 0), f"{swing.range:g} m\n{abs(swing.arc_to - swing.arc_from):g}°"
        )

    def _draw_timeline(self, painter: QPainter, swing: Ability) -> None:
        parts = (
            ("wind-up", swing.wind_up, "running"),
            ("hits", swing.active, "failure"),
            ("recovery", swing.recovery, "accent"),
        )
        whole, left = sum(part[1] for part in parts) or 1, 0.0
        for name, seconds, role in parts:
            box = QRectF(left, self.height() - _BAR, self.width() * seconds / whole, _BAR)
            painter.fillRect(box, self._look.colour(role))
            painter.setPen(self._look.colour("deep"))
            if painter.fontMetrics().horizontalAdvance(name) < box.width():
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
            left = box.right()
