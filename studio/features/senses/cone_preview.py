"""An agent's cones, drawn to scale, with handles."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from behaviours.angles import bearing
from behaviours.assets.problems import Place
from behaviours.senses.sight_settings import Sight
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.poses import at_angle
from studio.documents.changes import as_typed, with_value
from studio.inspector.preview import Preview
from studio.look.theme import Look

_GRAB_PIXELS = 8


class PreviewHandle(NamedTuple):
    """The handle that sets one field of a cone. The main cone's name is empty."""

    cone: str
    field: str
    at: QPointF


class ConePreview(Preview):
    """The inspector's diagram of an agent's cones, whose ranges, angles and eyes are dragged."""

    struct = Sight
    pixels_high = 170

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._value: Any = None
        self._extent = 1.0  # Metres from the middle to the edge, which a drag leaves alone.
        self._latest = ""  # Eyes at the centre would hide each other, so only this cone's has a handle there.
        self._under: PreviewHandle | None = None
        self._changes: dict[Place, float] | None = None  # Of the drag that is under way.
        self.setMouseTracking(True)
        self.setToolTip("Drag a dot for a range, a square for an angle, or a diamond to turn or move it.")

    def show_value(self, value: Any) -> None:
        if self._changes is None:
            self._value = value
            super().show_value(value)
            if isinstance(sight := self._shown, Sight):
                reaches = (one.keep + math.hypot(one.ahead, one.aside) for one in sight.all_cones.values())
                self._extent = max(1.0, *reaches)

    def pixel_of(self, ahead: float, aside: float) -> QPointF:
        return QRectF(self.rect()).center() + QPointF(ahead, aside) * self._scale

    @property
    def _scale(self) -> float:
        return (self.height() / 2 - 7) / self._extent

    def handles(self) -> Iterator[PreviewHandle]:
        if not isinstance(sight := self._shown, Sight):
            return
        latest = self._latest if self._latest in sight.all_cones else ""
        for name, cone in sight.all_cones.items():
            eye, reach = self.pixel_of(cone.ahead, cone.aside), cone.range * self._scale
            marks = {"range": (0, reach), "half_angle": (cone.half_angle, reach), "turn": (0, 0.55 * reach)}
            for field, (angle, pixels) in marks.items():
                yield PreviewHandle(name, field, eye + QPointF(*at_angle(cone.turn + angle, pixels)))
            if name == latest or cone.ahead or cone.aside:
                yield PreviewHandle(name, "ahead", eye)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if self._under and event.button() == Qt.MouseButton.LeftButton:
            self._changes, self._latest = {}, self._under.cone

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._changes is None or self._under is None or not isinstance(self._shown, Sight):
            self._point_at(event.position())
            return
        to, value = (event.position() - self.pixel_of(0, 0)) / self._scale, self._value
        within = ("cones", self._under.cone) if self._under.cone else ()
        for field, number in _dragged(self._shown, self._under, to).items():
            self._changes[*within, field] = number
            value = with_value(value, (*within, field), number)
        super().show_value(value)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        changes, self._changes = self._changes, None
        self.show_value(self._value)  # In case they are refused.
        if changes:
            self.committed.emit(changes)

    def leaveEvent(self, event: QEvent) -> None:
        if self._changes is None:
            self._under = None
            self.update()

    def _point_at(self, pixel: QPointF) -> None:
        def gap(handle: PreviewHandle) -> float:
            return QLineF(handle.at, pixel).length()

        self._under = min((one for one in self.handles() if gap(one) <= _GRAB_PIXELS), key=gap, default=None)
        self.setCursor(Qt.CursorShape.OpenHandCursor if self._under else Qt.CursorShape.ArrowCursor)
        self.update()

    def draw(self, painter: QPainter, sight: Sight) -> None:
        cones, colours = list(sight.all_cones.values()), self._look.theme.world
        main = cones[0]
        swept = [main._replace(half_angle=min(180, main.half_angle + sight.sweep))] if sight.sweep else []
        pies = [(cone, cone.range, 10, Qt.PenStyle.DashLine) for cone in swept]
        for cone in reversed(cones):
            pies.append((cone, cone.keep, 20, Qt.PenStyle.DotLine))
            pies.append((cone, cone.range, round(80 * min(1, cone.rate)), Qt.PenStyle.SolidLine))
        for cone, reach, alpha, style in pies:
            painter.setPen(QPen(QColor(colours.calm), 1, style))
            painter.setBrush(tinted(colours.calm, alpha))
            box = square_round(self.pixel_of(cone.ahead, cone.aside), reach * self._scale)
            painter.drawPie(box, round(-16 * (cone.turn + cone.half_angle)), round(32 * cone.half_angle))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.alarmed))
        painter.drawEllipse(self.pixel_of(0, 0), 6, 6)
        for handle in self.handles():
            self._draw_handle(painter, handle)
        painter.setPen(self._look.colour("dim"))
        painter.drawText(self.rect().adjusted(6, 4, 0, 0), self._caption(sight))

    def _draw_handle(self, painter: QPainter, handle: PreviewHandle) -> None:
        painter.save()
        painter.setPen(self._look.colour("deep"))
        painter.setBrush(
            self._look.colour("accent" if self._under and handle[:2] == self._under[:2] else "text")
        )
        painter.translate(handle.at)
        painter.rotate(45 if handle.field in ("turn", "ahead") else 0)
        rounding = 3.5 if handle.field == "range" else 0
        painter.drawRoundedRect(QRectF(-3.5, -3.5, 7, 7), rounding, rounding)
        painter.restore()

    def _caption(self, sight: Sight) -> str:
        name, field = self._under[:2] if self._under else ("", "")
        cone = sight.all_cones.get(name, sight.all_cones[""])
        figures = {
            "turn": f"turned {cone.turn:g}°",
            "ahead": f"{cone.ahead:g} m ahead\n{cone.aside:g} m right",
        }
        return f"{name}\n{figures.get(field, f'{cone.range:g} m, {2 * cone.half_angle:g}°')}".strip()


def _dragged(sight: Sight, handle: PreviewHandle, to: QPointF) -> dict[str, float]:
    """`to` is in metres, ahead of the agent and to its right."""
    if handle.field == "ahead":
        return {
            name: as_typed(min(max(own, -8), 8), 1) for name, own in (("ahead", to.x()), ("aside", to.y()))
        }
    cone = sight.all_cones[handle.cone]
    way = to.x() - cone.ahead, to.y() - cone.aside
    if handle.field == "turn":
        return {"turn": 5 * round(((bearing(*way) + 180) % 360 - 180) / 5)}
    if handle.field == "half_angle":
        return {"half_angle": max(1, abs(round((bearing(*way) - cone.turn + 180) % 360 - 180)))}
    distance = as_typed(min(max(math.hypot(*way), 0.5), 2048), 1)
    if handle.cone or sight.lose_range is None:
        return {"range": distance}
    return {"range": distance, "lose_range": as_typed(distance + sight.keep_range - sight.range, 1)}
