"""What an editor of something other than the level shows in the world view."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QPainter

from runtime.view.camera import Camera
from runtime.view.viewport import Viewport
from studio.editors.world.gestures.dragging import Gesture


class EditorLayer(QObject):
    """Another editor's layer of the world view. It is offered the mouse before the handles."""

    changed = Signal()  # It needs painting again.

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        """Beneath the agents."""

    def paint(self, view: Viewport) -> None:
        """Over everything else. Its text goes through `view.labels`."""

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


@runtime_checkable
class HasLayers(Protocol):
    """A feature's panel that draws in the world view."""

    def layers(self) -> Sequence[EditorLayer]: ...
