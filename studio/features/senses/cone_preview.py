"""An agent's cones, drawn to scale."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.senses.sight_settings import Sight
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from studio.inspector.preview import Preview


class ConePreview(Preview):
    """The inspector's diagram of a sight cone."""

    struct = Sight
    pixels_high = 110

    def draw(self, painter: QPainter, sight: Sight) -> None:
        cones = list(sight.all_cones.values())
        extent = max(cone.keep + math.hypot(cone.ahead, cone.aside) for cone in cones)
        if not extent:
            return
        colours = self._look.theme.world
        middle, scale = QRectF(self.rect()).center(), (self.height() / 2 - 5) / extent
        main = cones[0]
        swept = [main._replace(half_angle=min(180, main.half_angle + sight.sweep))] if sight.sweep else []
        pies = [(cone, cone.range, 10, Qt.PenStyle.DashLine) for cone in swept]
        for cone in reversed(cones):
            pies.append((cone, cone.keep, 20, Qt.PenStyle.DotLine))
            pies.append((cone, cone.range, round(80 * min(1, cone.rate)), Qt.PenStyle.SolidLine))
        for cone, reach, alpha, style in pies:
            painter.setPen(QPen(QColor(colours.calm), 1, style))
            painter.setBrush(tinted(colours.calm, alpha))
            box = square_round(middle + QPointF(cone.ahead, cone.aside) * scale, reach * scale)
            painter.drawPie(box, round(-16 * (cone.turn + cone.half_angle)), round(32 * cone.half_angle))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.alarmed))
        painter.drawEllipse(middle, 4, 4)
        painter.setPen(self._look.colour("dim"))
        painter.drawText(self.rect().adjusted(6, 4, 0, 0), f"{sight.range:g} m\n{2 * sight.half_angle:g}°")
