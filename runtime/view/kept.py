"""Keeps a part of the picture from one paint to the next."""

import math
from collections.abc import Callable
from copy import copy

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from runtime.view.labels import Label
from runtime.view.viewport import Viewport


class KeptDrawing:
    """Something that seldom changes, as an image and its labels. It is drawn anew when it has changed."""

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
