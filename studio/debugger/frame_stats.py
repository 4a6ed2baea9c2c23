"""The time that each system takes in a frame, against the 60 Hz budget."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.world.world import SYSTEMS
from studio.context import Context
from studio.look.widgets import column, label

BUDGET_MS = 1000 / FRAMES_A_SECOND
SERIES = (*SYSTEMS, "drawing")
_ROLES = {
    "commands": "failure",
    "senses": "service",
    "trees": "task",
    "paths": "success",
    "movement": "running",
    "drawing": "accent",
}
_FRAMES = 90
_LEGEND_ENTRY = 118  # Pixels.


class FrameStats(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.times = np.zeros((_FRAMES, len(SERIES)))  # In ms; a ring whose next slot is `_count`.
        self._count = 0
        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.hideAxis("bottom")
        self.plot.hideAxis("left")
        self.plot.setXRange(-0.5, _FRAMES - 0.5, padding=0.025)
        self.plot.setMinimumHeight(50)
        self._bars = [
            pyqtgraph.BarGraphItem(x=np.arange(_FRAMES), height=0, width=0.75, pen=None) for _ in SERIES
        ]
        self._budget = pyqtgraph.InfiniteLine(
            BUDGET_MS, 0, label="16.7 ms budget", labelOpts={"position": 0.8}
        )
        for item in (*self._bars, self._budget):
            self.plot.addItem(item)
        legend = QGridLayout()
        legend.setContentsMargins(10, 2, 6, 5)
        legend.setVerticalSpacing(1)
        legend.setHorizontalSpacing(5)
        self._swatches, self.figures = [label() for _ in SERIES], [label(tone="dim") for _ in SERIES]
        for swatch, figure in zip(self._swatches, self.figures, strict=True):
            swatch.setFixedSize(9, 9)
            figure.setStyleSheet("font-size: 11px")
            figure.setMinimumWidth(1)
        self._legend = legend
        self._arrange_legend()
        column(self, self.plot).addLayout(legend)
        self._soon = QTimer(self, singleShot=True, interval=200)
        self._soon.timeout.connect(self.redraw)
        context.session.stepped.connect(self._note_step)
        context.session.restarted.connect(self._start_again)
        context.look.changed.connect(self._restyle)
        self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_legend()

    def _arrange_legend(self) -> None:
        across = min(3, max(1, self.width() // _LEGEND_ENTRY))
        for index, widgets in enumerate(zip(self._swatches, self.figures, strict=True)):
            for side, widget in enumerate(widgets):
                self._legend.removeWidget(widget)
                self._legend.addWidget(widget, index // across, index % across * 2 + side)
        for place in range(3):
            self._legend.setColumnStretch(2 * place + 1, int(place < across))

    def note_drawing(self, seconds: float) -> None:
        if self._count:
            self.times[(self._count - 1) % _FRAMES, -1] = 1000 * seconds

    def redraw(self) -> None:
        times = np.roll(self.times, -self._count, axis=0)
        tops = times.cumsum(axis=1)
        means = times.sum(axis=0) / max(1, min(self._count, _FRAMES))
        for index, (bars, figure) in enumerate(zip(self._bars, self.figures, strict=True)):
            bars.setOpts(y0=tops[:, index] - times[:, index], height=times[:, index])
            figure.setText(f"{SERIES[index]} {means[index]:.2f}")
        self.plot.setYRange(0, max(1.25 * BUDGET_MS, tops.max()), padding=0)

    def _note_step(self) -> None:
        world = self._context.session.world
        assert world is not None
        self.times[self._count % _FRAMES] = [1000 * seconds for seconds in (*world.timings, 0.0)]
        self._count += 1
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _start_again(self) -> None:
        self.times[:] = 0
        self._count = 0
        self.redraw()

    def _restyle(self) -> None:
        colour = self._context.look.colour
        self.plot.setBackground(colour("panel"))
        self._budget.setPen(pyqtgraph.mkPen(colour("failure"), style=Qt.PenStyle.DashLine))
        self._budget.label.setColor(colour("failure"))
        for name, bars, swatch in zip(SERIES, self._bars, self._swatches, strict=True):
            bars.setOpts(brush=colour(_ROLES[name]), pen=pyqtgraph.mkPen(None))
            swatch.setStyleSheet(f"background: {colour(_ROLES[name]).name()}; border-radius: 2px")
        self.redraw()
