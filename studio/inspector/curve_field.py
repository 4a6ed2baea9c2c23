"""A response curve whose points are dragged."""

from typing import Any

import msgspec
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from behaviours.keys.types import Point
from behaviours.nodes.decorators.score import SHAPES, respond
from behaviours.projects.placements import Position
from studio.documents.changes import as_typed
from studio.inspector.rows import Editor
from studio.look.theme import Look
from studio.look.widgets import draw_advice

_GRAB_PIXELS = 9
_STEPS = 20  # A dragged point snaps to about this many steps along each axis.


class CurveField(QWidget):
    """The editor of a response curve, whose points are dragged.

    A double-click adds a point and a right-click removes one. Dragging past an edge widens the range.
    """

    committed = Signal(object)

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__()
        self._look = look
        self._shape = editor.shape if editor.shape in SHAPES else "linear"
        self._points: list[Point] = []
        self._range = QRectF(0, 0, 1, 1)
        self._held: int | None = None
        self.setFixedHeight(140)

    def show_value(self, value: Any) -> None:
        if self._held is not None:
            return
        try:
            self._points = sorted(msgspec.convert(value, list[Position]))
        except msgspec.ValidationError:
            self._points = []
        xs, ys = ([0.0, 1.0, *axis] for axis in zip(*self._points or [(0, 0)], strict=True))
        self._range = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))
        self.update()

    @property
    def _plot(self) -> QRectF:
        left = max(28, self.fontMetrics().horizontalAdvance(f"{self._range.bottom():g}") + 12)
        return QRectF(self.rect()).adjusted(left, self.fontMetrics().height() + 10, -16, -20)

    def captions(self) -> list[tuple[QRectF, str]]:
        """The ends of the axes. Above the plot is the point being dragged, or else what the axes are."""
        plot, span, metrics = self._plot, self._range, self.fontMetrics()
        held = None if self._held is None else self._points[self._held]

        def caption(text: str, x: float, y: float, share: float) -> tuple[QRectF, str]:
            wide = metrics.horizontalAdvance(text) + 1
            return QRectF(x - wide * share, y, wide, metrics.height()), text

        above = f"input {held[0]:g} scores {held[1]:g}" if held else "score, by input"
        return [
            caption(above, plot.center().x(), 2, 0.5),
            caption(f"{span.bottom():g}", plot.left() - 7, plot.top() - metrics.height() / 2 + 2, 1),
            caption(f"{span.left():g}", plot.left(), plot.bottom() + 3, 0),
            caption(f"{span.right():g}", plot.right(), plot.bottom() + 3, 1),
        ]

    def pixel_of(self, point: Point) -> QPointF:
        plot, span = self._plot, self._range
        across, up = (point[0] - span.left()) / span.width(), (point[1] - span.top()) / span.height()
        return QPointF(plot.left() + across * plot.width(), plot.bottom() - up * plot.height())

    def _point_at(self, pixel: QPointF) -> Point:
        plot, span = self._plot, self._range
        across = round((pixel.x() - plot.left()) / plot.width() * _STEPS) / _STEPS
        up = round((plot.bottom() - pixel.y()) / plot.height() * _STEPS) / _STEPS
        return round(span.left() + across * span.width(), 2), max(
            0.0, round(span.top() + up * span.height(), 2)
        )

    def _commit(self) -> None:
        self._held = None
        self.committed.emit([[as_typed(x), as_typed(y)] for x, y in self._points])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gaps = [QLineF(self.pixel_of(point), event.position()).length() for point in self._points]
        self._held = gaps.index(min(gaps)) if gaps and min(gaps) <= _GRAB_PIXELS else None
        if self._held is not None and event.button() == Qt.MouseButton.RightButton:
            del self._points[self._held]
            self._commit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (index := self._held) is not None:
            (x, y), points = self._point_at(event.position()), self._points
            x = max(x, points[index - 1][0] + 0.01) if index else x
            points[index] = (min(x, points[index + 1][0] - 0.01) if index + 1 < len(points) else x), y
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._commit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, y = self._point_at(event.position())
        self._points = (
            sorted((dict(self._points) | {x: y}).items()) if self._points else [(0.0, 0.0), (1.0, 1.0)]
        )
        self._commit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, plot, span = self._look.colour, self._plot, self._range
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("deep"))
            if not self._points:
                draw_advice(painter, self, "The input is the score. Double-click to shape it with a curve.")
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("line"))
            painter.drawRect(plot)
            painter.setPen(colour("dim"))
            for box, text in self.captions():
                painter.drawText(box, text)
            inputs = (span.left() + span.width() * step / 100 for step in range(101))
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawPolyline(
                [self.pixel_of((x, respond(x, tuple(self._points), self._shape))) for x in inputs]
            )
            painter.setBrush(colour("text"))
            for point in self._points:
                painter.drawEllipse(self.pixel_of(point), 3.5, 3.5)
