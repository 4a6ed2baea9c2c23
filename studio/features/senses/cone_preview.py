"""A sight cone, drawn to scale."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.senses.archetype_fields import Sight
from runtime.view.colours import tinted
from studio.inspector.preview import Preview


class ConePreview(Preview):
    """The inspector's diagram of a sight cone."""

    struct = Sight
    pixels_high = 110

    def draw(self, painter: QPainter, sight: Sight) -> None:
        if not sight.keep_range:
            return
        colours = self._look.theme.world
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
        painter.drawText(self.rect().adjusted(6, 4, 0, 0), f"{sight.range:g} m\n{2 * sight.half_angle:g}°")
