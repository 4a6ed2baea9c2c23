"""The bars of the frame stats. pyqtgraph is slow to import, so this is imported when they are first shown."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from studio.look.theme import Look


class FramePlot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Stacked bars of milliseconds, with a line at the budget and a cursor."""

    def __init__(self, count: int, budget: float) -> None:
        super().__init__(enableMenu=False)
        self._count, self._budget = count, budget
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.hideAxis("bottom")
        self._axis = self.getAxis("left")
        self._axis.setTicks([[(budget, f"{budget:.1f}")]])
        self._axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        self._axis.setPen(pyqtgraph.mkPen(None))
        self._axis.setWidth(38)
        self.setToolTip(f"The dashed line is the budget of {budget:.1f} ms. Click a bar to go to its frame.")
        self.setXRange(-0.5, count - 0.5, padding=0.025)
        self.setMinimumHeight(40)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._bars: list[Any] = []
        self._line, self._cursor = pyqtgraph.InfiniteLine(budget, 0), pyqtgraph.InfiniteLine(0, 90)
        for line in (self._cursor, self._line):
            line.setZValue(1)
            self.addItem(line)

    def restyle(self, look: Look, colours: Sequence[QColor]) -> None:
        """Each colour is one layer of the bars."""
        self.setBackground(look.colour("panel"))
        self._line.setPen(pyqtgraph.mkPen(look.colour("failure"), style=Qt.PenStyle.DashLine))
        self._axis.setTextPen(look.colour("failure"))
        self._cursor.setPen(pyqtgraph.mkPen(look.colour("text")))
        for bars in self._bars:
            self.removeItem(bars)
        places, no_pen = np.arange(self._count), pyqtgraph.mkPen(None)
        self._bars = [
            pyqtgraph.BarGraphItem(x=places, height=0, width=0.75, pen=no_pen, brush=own) for own in colours
        ]
        for bars in self._bars:
            self.addItem(bars)

    def show_times(self, times: Any, cursor: int | None) -> None:
        """`times` has a row for each of the first bars, and a column for each layer."""
        shown = np.zeros((self._count, len(self._bars)))
        shown[: len(times)] = times
        bottoms, heights = shown.cumsum(axis=1) - shown, shown.sum(axis=1)
        for index, bars in enumerate(self._bars):
            bars.setOpts(y0=bottoms[:, index], height=shown[:, index])
        self._cursor.setPos(cursor or 0)
        self._cursor.setVisible(cursor is not None)
        # One great spike, such as a wait in pdb, runs off the top rather than flatten the rest.
        most = max(4 * self._budget, 2 * float(np.median(heights[: len(times) or 1])))
        self.setYRange(0, min(most, max(1.35 * self._budget, heights.max())), padding=0)
