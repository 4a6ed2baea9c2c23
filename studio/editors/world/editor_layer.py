"""What an editor of something other than the level shows in the world view."""

from collections.abc import Container

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from studio.editors.world.gestures.dragging import Gesture

_HEADING_PIXELS = 48  # Three lines.


class EditorLayer(QObject):
    """Another editor's layer of the world view. It is offered the mouse before the handles."""

    changed = Signal()  # It needs painting again.

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        """Beneath the agents."""

    def paint(self, painter: QPainter, camera: Camera, overlays: Container[str]) -> None:
        """Over everything else. `overlays` are those that are switched on."""

    def point_at(self, pointer: QPointF | None, camera: Camera) -> None:
        """The pointer has moved, or with None has left the view."""

    def grab(self, position: QPointF, camera: Camera) -> Gesture | None:
        return None

    def hint_at(self, position: QPointF, camera: Camera) -> str:
        """What dragging from there would do, if anything."""
        return ""

    def reading_at(self, position: QPointF, camera: Camera) -> str:
        """What it shows of the ground there."""
        return ""


def draw_heading(painter: QPainter, text: str, camera: Camera, colours: WorldColours) -> None:
    """In the view's top corner."""
    room, flags = QRectF(12, 9, camera.width - 24, _HEADING_PIXELS), Qt.TextFlag.TextWordWrap
    draw_plate(painter, painter.boundingRect(room, flags, text).adjusted(-6, -3, 6, 3), colours, 215)
    painter.drawText(room, flags, text)


def draw_plate(painter: QPainter, box: QRectF, colours: WorldColours, alpha: int) -> None:
    """A ground for text. It leaves the pen ready to write."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(colours.outline, alpha))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(colours.text))
