"""The whole tree in small, shown while part of it is out of view. A click or drag goes there."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from studio.editors.tree.zooming_view import ZoomingView
from studio.look.theme import Look

_MARGIN = 6


class TreeMinimap(QWidget):
    """The small overview of the whole tree, over the canvas."""

    def __init__(self, canvas: ZoomingView, look: Look) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._look = look
        self._picture: QPixmap | None = None
        self._layout_key = canvas.layout_key
        self.setFixedSize(132, 84)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        canvas.moved.connect(self._follow)
        self._redraw_soon = QTimer(self, singleShot=True, interval=150)  # Not in the middle of an edit.
        self._redraw_soon.timeout.connect(self._forget)
        canvas.tree.rebuilt.connect(self._redraw_later)
        look.changed.connect(self._forget)

    def _follow(self) -> None:
        canvas = self._canvas
        if canvas.layout_key != self._layout_key:
            self._layout_key, self._picture = canvas.layout_key, None
        self.move(canvas.width() - self.width() - 8, canvas.height() - self.height() - 8)
        self.setVisible(not canvas.bounds.isEmpty() and not canvas.shows_all)
        self.update()

    def _redraw_later(self) -> None:
        self._redraw_soon.start()

    def _forget(self) -> None:
        self._picture = None
        self._follow()

    def _from_scene(self) -> QTransform:
        bounds = self._canvas.bounds
        across, down = (
            (self.width() - 2 * _MARGIN) / bounds.width(),
            (self.height() - 2 * _MARGIN) / bounds.height(),
        )
        return QTransform(across, 0, 0, down, _MARGIN - bounds.left() * across, _MARGIN - bounds.top() * down)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, transform = self._look.colour, self._from_scene()
        ratio = self.devicePixelRatioF()
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(colour("panel"))
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(transform)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("wire"))
                painter.drawRects(self._canvas.boxes())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setPen(colour("line"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(QPen(colour("accent"), 1.2))
            painter.drawRect(
                transform.mapRect(self._canvas.seen).intersected(QRectF(self.rect()).adjusted(1, 1, -2, -2))
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        canvas, point = self._canvas, self._from_scene().inverted()[0].map(event.position())
        canvas.pan(canvas.viewport().rect().center() - canvas.mapFromScene(point))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
