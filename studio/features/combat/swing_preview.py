"""A swing's shape, drawn to scale, over its timeline."""

from typing import Any

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from runtime.features.combat.abilities import Ability
from studio.look.theme import Look

_BAR = 18


class SwingPreview(QWidget):
    """The inspector's diagram of a swing's shape and timing."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._ability: Ability | None = None
        self.setFixedHeight(130)

    def show_value(self, value: Any) -> None:
        try:
            self._ability = msgspec.convert(value, Ability)
        except msgspec.ValidationError:
            self._ability = None  # The form says what is wrong.
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.colour("deep"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._ability:
                self._draw_shape(painter, self._ability)
                self._draw_timeline(painter, self._ability)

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
