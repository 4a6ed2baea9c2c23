"""The bars of the frame stats. They are drawn several times a second, which a plotting library is slow at."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from studio.look.theme import Look

_AXIS, _PADDING = 38, 8  # Pixels for the budget's figure, and at each end of the bars.
_FILLED = 0.75  # Of the room that a bar has.


class FramePlot(QWidget):
    """Stacked bars of milliseconds, with a line at the budget and a cursor."""

    clicked = Signal(int)  # The bar that is nearest the pointer.

    def __init__(self, look: Look, count: int, budget: float) -> None:
        super().__init__()
        self._look, self._count, self._budget = look, count, budget
        self.ceiling = 1.35 * budget  # The milliseconds at its top edge.
        self._tops: NDArray[np.floating] = np.zeros((0, 0))
        self._colours: Sequence[QColor] = ()
        self._cursor: int | None = None
        self.setToolTip(f"The dashed line is the budget of {budget:.1f} ms. Click a bar to go to its frame.")
        self.setMinimumHeight(40)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def _pitch(self) -> float:
        return max(1, self.width() - _AXIS - 2 * _PADDING) / self._count

    def middle_of(self, bar: int) -> QPointF:
        return QPointF(_AXIS + _PADDING + (bar + 0.5) * self._pitch, self.height() / 2)

    def show_times(self, times: NDArray[np.floating], colours: Sequence[QColor], cursor: int | None) -> None:
        """`times` has a row for each of the first bars, and a column for each colour."""
        self._tops, self._colours, self._cursor = times.cumsum(axis=1), colours, cursor
        heights = sorted(times.sum(axis=1).tolist()) or [0.0]
        # One great spike, such as a wait in pdb, runs off the top rather than flatten the rest.
        most = max(4 * self._budget, 2 * heights[len(heights) // 2])
        self.ceiling = min(most, max(1.35 * self._budget, heights[-1]))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(int((event.position().x() - _AXIS - _PADDING) // self._pitch))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, height = self._look, self.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("panel"))
            self._paint_bars(painter)
            if self._cursor is not None:
                painter.fillRect(int(self.middle_of(self._cursor).x()), 0, 1, height, look.colour("text"))
            y = round(height * (1 - self._budget / self.ceiling))
            painter.setPen(QPen(look.colour("failure"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(_AXIS, y, self.width(), y)
            box = QRectF(0, min(max(0, y - 9), height - 18), _AXIS - 5, 18)
            painter.drawText(
                box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, f"{self._budget:.1f}"
            )

    def _paint_bars(self, painter: QPainter) -> None:
        height, pitch = self.height(), self._pitch
        levels = np.rint(np.minimum(self._tops / self.ceiling, 1) * height).astype(int)
        sizes, width = np.diff(levels, axis=1, prepend=0), max(1, round(_FILLED * pitch))
        lefts = [round(_AXIS + _PADDING + (bar + 0.5) * pitch - width / 2) for bar in range(len(levels))]
        for colour, tops, own in zip(self._colours, levels.T.tolist(), sizes.T.tolist(), strict=False):
            for left, top, size in zip(lefts, tops, own, strict=True):
                if size > 0:
                    painter.fillRect(QRect(left, height - top, width, size), colour)
