"""Moves a widget's camera with keys, the middle button, the wheel and the edge of the view."""

from dataclasses import replace
from time import perf_counter
from typing import Protocol

from PySide6.QtCore import QObject, QPointF, Qt, QTimer

from behaviours.keys.types import Point
from runtime.view.camera import Camera

_SPEED = 750  # Pixels a second.
_EDGE = 6  # Pixels.


class Viewer(Protocol):
    """A view whose camera can be read and replaced."""

    @property
    def camera(self) -> Camera: ...

    def look_through(self, camera: Camera) -> None: ...


class FreeCamera(QObject):
    """A camera controller that the player pans by hand.

    It has a timer of its own, since the camera moves while the game is paused.
    """

    def __init__(self, viewer: Viewer, parent: QObject) -> None:
        super().__init__(parent)
        self._viewer = viewer
        self._keys: Point = (0, 0)
        self._edge: Point = (0, 0)
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._glide)

    def push(self, direction: Point) -> None:
        self._keys = direction
        self._keep_time()

    def point_at(self, pixel: QPointF | None) -> None:
        """A pointer at the edge of the view pushes it that way."""
        camera = self._viewer.camera
        self._edge = (0, 0)
        if pixel is not None:
            across = (pixel.x() >= camera.width - _EDGE) - (pixel.x() < _EDGE)
            self._edge = across, (pixel.y() >= camera.height - _EDGE) - (pixel.y() < _EDGE)
        self._keep_time()

    def pan(self, pixels: QPointF) -> None:
        self._viewer.look_through(self._viewer.camera.panned(pixels))

    def centre_on(self, point: Point) -> None:
        self._viewer.look_through(replace(self._viewer.camera, x=point[0], y=point[1]))

    def _keep_time(self) -> None:
        if not any((*self._keys, *self._edge)):
            self._timer.stop()
        elif not self._timer.isActive():
            self._last_tick = perf_counter()
            self._timer.start()

    def _glide(self) -> None:
        now = perf_counter()
        seconds, self._last_tick = min(0.1, now - self._last_tick), now
        self.pan(QPointF(*(self._keys if any(self._keys) else self._edge)) * -_SPEED * seconds)
