"""The time that each system takes in a frame, against the 60 Hz budget. A click goes to that frame."""

from typing import Any

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QToolButton, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from studio.debugger.frame_plot import FramePlot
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
_LEGEND_ENTRY, _LEAST_WIDTH = 112, 180  # Pixels.


class FrameStats(QWidget):
    """The panel that plots the time that each system takes in each frame."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.frames: list[int] = []  # The one that each bar shows: the slowest of those that it stands for.
        self.worst_frame = 0
        # As the recording names them. Each has bars, a swatch and a figure.
        self._timed: tuple[str, ...] = ()
        self._styled_for: object = None
        self._swatches: list[QLabel] = []
        self.figures: list[QLabel] = []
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
        self.plot = FramePlot(context.look, _BARS, BUDGET_MS)
        self._colours: list[QColor] = []
        # In no layout of this panel's, or each new figure would make Qt lay out the whole window again.
        self._body = QWidget(self)
        column(self._body, controls, self.plot).addLayout(legend)
        self.span.activated.connect(Refresher(self, context, self.refresh, 250).now)
        self.worst.clicked.connect(lambda: context.session.seek_frame(self.worst_frame))
        self.plot.clicked.connect(self._on_click)

    def sizeHint(self) -> QSize:
        return self._body.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, self._body.minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._body.resize(self.size())
        self._arrange_legend()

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
        self._restyle()
        cursor = (now - first) // each if run and not run.is_live else None
        self.plot.show_times(times[slowest], self._colours, cursor)
        figures = _figures(np.column_stack((times, totals))).tolist()
        for index, figure in enumerate(self.figures):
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

    def _on_click(self, bar: int) -> None:
        """A spike is one narrow bar, so the tallest of those beside the pointer is taken."""
        run = self._context.session.run
        if run and (near := self.frames[max(0, bar - 1) : max(0, bar + 2)]):
            self._context.session.seek_frame(
                max(near, key=lambda frame: run.recording.times(frame, frame + 1).sum())
            )

    def _follow_recording(self) -> None:
        run = self._context.session.run
        if run is None or run.recording.timed == self._timed:
            return
        for swatch, figure in zip(self._swatches, self.figures, strict=True):
            swatch.deleteLater()
            figure.deleteLater()
        self._timed = timed = run.recording.timed
        self._swatches, self.figures = [label() for _ in timed], [label(tone="dim") for _ in timed]
        for swatch, figure in zip(self._swatches, self.figures, strict=True):
            swatch.setFixedSize(8, 8)
            figure.setStyleSheet("font-size: 11px")
            figure.setMinimumWidth(1)
        self._arrange_legend()

    def _arrange_legend(self) -> None:
        across = min(4, max(1, self.width() // _LEGEND_ENTRY))
        for index, widgets in enumerate(zip(self._swatches, self.figures, strict=True)):
            for side, widget in enumerate(widgets):
                self._legend.removeWidget(widget)
                self._legend.addWidget(widget, index // across, index % across * 2 + side)
        for place in range(4):
            self._legend.setColumnStretch(2 * place + 1, int(place < across))
        self.updateGeometry()

    def _restyle(self) -> None:
        look = self._context.look
        if self._styled_for != (wanted := (look.theme, self._timed)):
            self._styled_for = wanted
            self._colours = [look.colour(_ROLES.get(name, "dim")) for name in self._timed]
            for own, swatch in zip(self._colours, self._swatches, strict=True):
                swatch.setStyleSheet(f"background: {own.name()}; border-radius: 2px")


def _figures(times: Any) -> Any:
    """The mean, 99th percentile and worst of each column."""
    if not len(times):
        return np.zeros((times.shape[1], 3))
    ranked = np.sort(times, axis=0)
    return np.column_stack((times.mean(axis=0), ranked[round(0.99 * (len(times) - 1))], ranked[-1]))


def _ms(time: float) -> str:
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f}"
