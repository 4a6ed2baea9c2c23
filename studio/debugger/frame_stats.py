"""The time that each system takes in a frame, against the 60 Hz budget. A click goes to that frame."""

from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QToolButton, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from studio.debugger.refreshing import Refresher
from studio.look.widgets import Choice, ShortLabel, column, label, strip, tip
from studio.panels.context import Context

BUDGET_MS = 1000 / FRAMES_A_SECOND
_ROLES = {
    "commands": "text",
    "rules": "failure",
    "senses": "service",
    "trees": "task",
    "paths": "success",
    "movement": "running",
    "drawing": "accent",
    "panels": "faint",
}
_SPANS = {"1.5 s": 90, "15 s": 900, "2 min": 7200, "all": 0}  # In frames.
_BARS = 90
_LEGEND_ENTRY = 112  # Pixels.


class FrameStats(QWidget):
    """The panel that plots the time that each system takes in each frame."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.frames: list[int] = []  # The one that each bar shows: the slowest of those that it stands for.
        self.worst_frame = 0
        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.hideAxis("bottom")
        self._axis = self.plot.getAxis("left")
        self._axis.setTicks([[(BUDGET_MS, "16.7")]])
        self._axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        self._axis.setPen(pyqtgraph.mkPen(None))
        self._axis.setWidth(38)
        self.plot.setToolTip("The dashed line is the budget of 16.7 ms. Click a bar to go to its frame.")
        self.plot.setXRange(-0.5, _BARS - 0.5, padding=0.025)
        self.plot.setMinimumHeight(40)
        self.plot.setCursor(Qt.CursorShape.PointingHandCursor)
        self._timed: tuple[
            str, ...
        ] = ()  # As the recording names them. Each has bars, a swatch and a figure.
        self._bars: list[Any] = []
        self._swatches: list[QLabel] = []
        self.figures: list[QLabel] = []
        self._budget = pyqtgraph.InfiniteLine(BUDGET_MS, 0)
        self._cursor = pyqtgraph.InfiniteLine(0, 90)
        for line in (self._cursor, self._budget):
            line.setZValue(1)
            self.plot.addItem(line)
        self.span, self.summary, self.worst = Choice(), ShortLabel(), QToolButton()
        self.span.offer(list(_SPANS), "15 s")
        self.span.setFixedWidth(70)
        self.span.setToolTip("How much of the run the bars and figures cover")
        self.summary.setContentsMargins(8, 0, 0, 0)
        self.worst.setProperty("tone", "accent")
        self.worst.setToolTip("Go to the slowest frame")
        controls = strip(self.summary, self.worst, None, self.span)
        self._legend = legend = QGridLayout()
        legend.setContentsMargins(10, 2, 6, 4)
        legend.setVerticalSpacing(0)
        legend.setHorizontalSpacing(4)
        column(self, controls, self.plot).addLayout(legend)
        self.span.activated.connect(Refresher(self, context, self.refresh, 250).now)
        self.worst.clicked.connect(lambda: context.session.seek_frame(self.worst_frame))
        self.plot.scene().sigMouseClicked.connect(self._on_click)
        context.look.changed.connect(self._restyle)
        self._follow_recording()
        self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_legend()

    def note_drawing(self, seconds: float) -> None:
        self._context.session.charge("drawing", seconds)

    def refresh(self) -> None:
        self._follow_recording()
        run, first, times, now = self._context.session.run, 0, np.zeros((0, len(self._timed)), np.float32), 0
        span = _SPANS[self.span.currentText()]
        if run:
            recording, now = run.recording, run.moment.frame
            span = span or max(_BARS, recording.end - recording.first)
            end = recording.end if now >= recording.end - span else now + span // 2
            each = -(-span // _BARS)
            # Bars start at whole multiples, so that they do not shimmer as the run goes on.
            first = max(recording.first, (-(-end // each) - _BARS) * each)
            times = 1000 * recording.times(first, min(recording.end, first + each * _BARS))
        totals, each = times.sum(axis=1), max(1, -(-span // _BARS))
        slowest = [at + int(totals[at : at + each].argmax()) for at in range(0, len(totals), each)]
        self.frames = [first + at for at in slowest]
        shown = np.zeros((_BARS, len(self._timed)))
        shown[: len(slowest)] = times[slowest]
        tops = shown.cumsum(axis=1)
        figures = _figures(np.column_stack((times, totals)))
        for index, (bars, figure) in enumerate(zip(self._bars, self.figures, strict=True)):
            bars.setOpts(y0=tops[:, index] - shown[:, index], height=shown[:, index])
            mean, p99, worst = figures[index]
            figure.setText(f"{self._timed[index]} {_ms(mean)}")
            figure.setToolTip(
                tip(f"{self._timed[index]}: mean {mean:.3f}, p99 {p99:.3f}, worst {worst:.3f} ms")
            )
        mean, p99, worst = figures[-1]
        self.worst_frame = first + int(totals.argmax()) if len(totals) else 0
        self.summary.setText(f"mean {_ms(mean)} · p99 {_ms(p99)} ·")
        self.worst.setText(f"worst {_ms(worst)} ms")
        self.worst.setVisible(bool(self._timed))
        if not self._timed:
            self.summary.setText("This run reports no times.")
        self._cursor.setPos((now - first) // each)
        self._cursor.setVisible(run is not None and not run.is_live)
        # One great spike, such as a wait in pdb, runs off the top rather than flatten the rest.
        heights = shown.sum(axis=1)
        most = max(4 * BUDGET_MS, 2 * float(np.median(heights[: len(slowest) or 1])))
        self.plot.setYRange(0, min(most, max(1.35 * BUDGET_MS, heights.max())), padding=0)

    def _on_click(self, event: Any) -> None:
        """A spike is one narrow bar, so the tallest of those beside the pointer is taken."""
        run = self._context.session.run
        bar = round(self.plot.getViewBox().mapSceneToView(event.scenePos()).x())
        if run and (near := self.frames[max(0, bar - 1) : max(0, bar + 2)]):
            self._context.session.seek_frame(
                max(near, key=lambda frame: run.recording.times(frame, frame + 1).sum())
            )

    def _follow_recording(self) -> None:
        run = self._context.session.run
        if run is None or run.recording.timed == self._timed:
            return
        for bars, swatch, figure in zip(self._bars, self._swatches, self.figures, strict=True):
            self.plot.removeItem(bars)
            swatch.deleteLater()
            figure.deleteLater()
        self._timed = timed = run.recording.timed
        self._bars = [
            pyqtgraph.BarGraphItem(x=np.arange(_BARS), height=0, width=0.75, pen=None) for _ in timed
        ]
        self._swatches, self.figures = [label() for _ in timed], [label(tone="dim") for _ in timed]
        for bars, swatch, figure in zip(self._bars, self._swatches, self.figures, strict=True):
            self.plot.addItem(bars)
            swatch.setFixedSize(8, 8)
            figure.setStyleSheet("font-size: 11px")
            figure.setMinimumWidth(1)
        self._arrange_legend()
        self._restyle()

    def _arrange_legend(self) -> None:
        across = min(4, max(1, self.width() // _LEGEND_ENTRY))
        for index, widgets in enumerate(zip(self._swatches, self.figures, strict=True)):
            for side, widget in enumerate(widgets):
                self._legend.removeWidget(widget)
                self._legend.addWidget(widget, index // across, index % across * 2 + side)
        for place in range(4):
            self._legend.setColumnStretch(2 * place + 1, int(place < across))

    def _restyle(self) -> None:
        colour = self._context.look.colour
        self.plot.setBackground(colour("panel"))
        self._budget.setPen(pyqtgraph.mkPen(colour("failure"), style=Qt.PenStyle.DashLine))
        self._axis.setTextPen(colour("failure"))
        self._cursor.setPen(pyqtgraph.mkPen(colour("text")))
        for name, bars, swatch in zip(self._timed, self._bars, self._swatches, strict=True):
            own = colour(_ROLES.get(name, "dim"))
            bars.setOpts(brush=own, pen=pyqtgraph.mkPen(None))
            swatch.setStyleSheet(f"background: {own.name()}; border-radius: 2px")


def _figures(times: Any) -> Any:
    """The mean, 99th percentile and worst of each column."""
    if not len(times):
        return np.zeros((times.shape[1], 3))
    return np.column_stack((times.mean(axis=0), np.percentile(times, 99, axis=0), times.max(axis=0)))


def _ms(time: float) -> str:
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f}"
