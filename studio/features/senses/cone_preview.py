"""A sight cone, drawn to scale."""

from typing import Any

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from runtime.features.senses.archetype_fields import Sight
from runtime.view.colours import tinted
from studio.look.theme import Look


class ConePreview(QWidget):
    """The inspector's diagram of a sight cone."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._sight: Sight | None = None
        self.setFixedHeight(110)

    def show_value(self, value: Any) -> None:
        try:
            self._sight = msgspec.convert(value, Sight)
        except msgspec.ValidationError:
            self._sight = None  # The form says what is wrong.
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        sight, colours = self._sight, self._look.theme.world
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.colour("deep"))
            if sight is None or not sight.keep_range:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            middle, scale = QRectF(self.rect()).center(), (self.height() / 2 - 5) / sight.keep_range
            for reach, alpha, style in (
                (sight.keep_range, 20, Qt.PenStyle.DotLine),
                (sight.range, 80, Qt.PenStyle.SolidLine),
            ):
                corner = QPointF(reach, reach) * scale
                painter.setPen(QPen(QColor(colours.calm), 1, style))
                painter.setBrush(tinted(colours.calm, alpha))
                painter.drawPie(
                    QRectF(middle - corner, middle + corner),
                    round(-16 * sight.half_angle),
                    round(32 * sight.half_angle),
                )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.alarmed))
            painter.drawEllipse(middle, 4, 4)
            painter.setPen(self._look.colour("dim"))
            painter.drawText(
                self.rect().adjusted(6, 4, 0, 0), f"{sight.range:g} m\n{2 * sight.half_angle:g}°"
            )
