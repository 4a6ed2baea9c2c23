"""Keeps a part of the picture from one paint to the next."""

import math
from collections.abc import Callable
from copy import copy

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from runtime.view.kept_calls import KeptCalls
from runtime.view.labels import Label
from runtime.view.viewport import Viewport


class KeptMarks:
    """Some small marks that seldom change, as the calls that draw them and their labels."""

    def __init__(self) -> None:
        self._calls = KeptCalls()
        self._labels: list[Label] = []

    def paint(self, view: Viewport, facts: object, draw: Callable[[Viewport], None]) -> None:
        """What `draw` does follows from `facts`, the level, the camera and the colours."""

        def draw_with(painter: QPainter) -> None:
            real, view.painter, known = view.painter, painter, len(view.labels.added)
            try:
                draw(view)
            finally:
                view.painter = real
            self._labels = view.labels.added[known:]

        facts = facts, view.world.project, view.world.loaded, view.camera, view.colours, view.ratio
        if not self._calls.paint(view.painter, facts, draw_with):
            view.labels.added += self._labels


class KeptDrawing:
    """Something that is slow to draw and seldom changes, as an image and its labels."""

    def __init__(self) -> None:
        self._drawn_for: object = None
        self._image, self._corner = QImage(), QPointF()
        self._labels: list[Label] = []

    def paint(
        self, view: Viewport, facts: object, area: Callable[[], QRectF], draw: Callable[[Viewport], None]
    ) -> None:
        """`draw` keeps within `area`, in pixels. Both follow from `facts`, the camera and the colours."""
        if self._drawn_for != (wanted := (facts, view.camera, view.colours, view.ratio)):
            self._drawn_for = None
            self._draw(view, area(), draw)
            self._drawn_for = wanted
        else:
            view.labels.added += self._labels
        view.painter.drawImage(self._corner, self._image)

    def _draw(self, view: Viewport, area: QRectF, draw: Callable[[Viewport], None]) -> None:
        area, ratio = area.intersected(QRectF(0, 0, view.camera.width, view.camera.height)), view.ratio
        left, top = math.floor(area.left() * ratio), math.floor(area.top() * ratio)
        size = max(1, math.ceil(area.right() * ratio) - left), max(1, math.ceil(area.bottom() * ratio) - top)
        if self._image.size().toTuple() != size:
            self._image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(0)
        self._corner, own, known = QPointF(left, top) / ratio, copy(view), len(view.labels.added)
        with QPainter(self._image) as own.painter:
            own.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            own.painter.translate(-self._corner)
            draw(own)
        self._labels = view.labels.added[known:]
