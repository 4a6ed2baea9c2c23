"""Pass rate, time to detection and win rate: against the swept number, or else as the runs mount up."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from runtime.scenarios.running import Result
from runtime.scenarios.series import Group, Rate
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, column

_MOST_POINTS = 200


class _Chart(QWidget):
    """One plot with its title."""

    def __init__(self, look: Look, role: str) -> None:
        super().__init__()
        self._look, self._role = look, role
        self.title = ShortLabel()
        self.title.setContentsMargins(10, 5, 6, 0)
        self._layout = column(self, self.title)

    @cached_property
    def plot(self) -> Any:
        """Made when it is first drawn in, which keeps it and pyqtgraph out of the studio's start."""
        import pyqtgraph

        plot = pyqtgraph.PlotWidget(enableMenu=False)
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.setMinimumHeight(50)
        plot.getAxis("left").setWidth(44)
        plot.getPlotItem().layout.setContentsMargins(0, 8, 14, 0)
        self._layout.addWidget(plot, 1)
        return plot

    def start(self, title: str, is_shown: bool) -> None:
        self.title.setText(title)
        self.plot.clear()
        self.plot.setVisible(is_shown)
        self.plot.setBackground(self._look.theme.panel)
        for axis in map(self.plot.getAxis, ("left", "bottom")):
            axis.setPen(self._look.theme.wire)
            axis.setTextPen(self._look.theme.dim)
            axis.setStyle(maxTickLevel=1)
            axis.setTicks(None)

    def band(self, xs: Any, middle: Any, low: Any, high: Any, dots: bool) -> None:
        import pyqtgraph

        colour, wash = self._look.colour(self._role), self._look.colour(self._role)
        wash.setAlpha(50)
        xs, middle, low, high = (np.array(one, float) for one in (xs, middle, low, high))
        edges = [pyqtgraph.PlotCurveItem(xs, edge) for edge in (low, high)]
        self.plot.addItem(pyqtgraph.FillBetweenItem(*edges, brush=wash))
        if dots:
            bars = pyqtgraph.ErrorBarItem(x=xs, y=middle, top=high - middle, bottom=middle - low, pen=colour)
            self.plot.addItem(bars)
        pen, symbol = pyqtgraph.mkPen(colour, width=2), "o" if dots else None
        marks = {"symbol": symbol, "symbolSize": 7, "symbolBrush": colour, "symbolPen": None}
        self.plot.plot(xs, middle, pen=pen, antialias=True, **marks)

    def rates(self, xs: Sequence[float], rates: Sequence[Rate], dots: bool) -> None:
        low, high = 100 * np.array([rate.interval for rate in rates]).T
        self.band(xs, [100 * rate.share for rate in rates], low, high, dots)
        self.plot.getAxis("left").setTicks([[(step, f"{step}%") for step in (0, 50, 100)]])
        self.plot.setYRange(0, 100, padding=0.1)

    def across(self, xs: Sequence[float], unit: str, is_marked: bool) -> None:
        pad = 0.04 * (xs[-1] - xs[0]) or 1
        self.plot.setXRange(xs[0] - pad, xs[-1] + pad, padding=0)
        marked = xs[:: 1 + len(xs) // 9] if is_marked else np.unique(np.linspace(xs[0], xs[-1], 5).round(1))
        self.plot.getAxis("bottom").setTicks([[(x, f"{x:g} {unit}".strip()) for x in marked]])

    def histogram(self, times: Sequence[float]) -> None:
        import pyqtgraph

        span = times[0] // 1, times[-1] // 1 + 1
        counts, edges = np.histogram(times, 24, span)
        brush, width = self._look.colour(self._role), 0.85 * (edges[1] - edges[0])
        self.plot.addItem(
            pyqtgraph.BarGraphItem(x0=edges[:-1], width=width, height=counts, brush=brush, pen=None)
        )
        self.plot.getAxis("left").setTicks([[(0, "0"), (counts.max(), f"{counts.max():,}")]])
        self.plot.setYRange(0, counts.max(), padding=0.1)
        self.across(span, "s", False)


class Plots(QWidget):
    """The charts of a scenario's pass rate, time to detection and win rate."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.passes, self.detection, self.wins = (
            _Chart(look, role) for role in ("success", "running", "accent")
        )
        self._layout = column(self, self.passes, self.detection, self.wins)
        self._layout.addStretch()
        self._layout.setContentsMargins(0, 0, 0, 4)

    def show_groups(self, groups: Sequence[Group], sweeping: str, unit: str) -> None:
        groups = [group for group in groups if group.passed.of]
        times = sorted(time for group in groups for time in group.detections)
        has_ended, runs = any(group.won for group in groups), sum(group.passed.of for group in groups)
        passed = Rate(sum(group.passed.count for group in groups), runs)
        won = Rate(sum(group.won.count for group in groups if group.won), runs)
        by = f" by {sweeping}" if sweeping else ""
        title = f"Pass rate{by}, with 95% intervals" if by else f"Pass rate, run by run: {passed} of {runs:,}"
        self.passes.start(
            title if runs else "Run it with many seeds, or with a sweep, for plots.", bool(runs)
        )
        middle = "median and middle 80%" if by else f"median {np.median(times or [0]):.1f} s"
        title = f"Time to detection: {middle}, in {len(times):,} of {runs:,} runs"
        advice = "No one was detected." if runs else ""
        self.detection.start(title if times else advice, bool(times))
        title = f"Win rate{by}" if by else f"Win rate, run by run: {won}"
        advice = "The game ended in no run." if runs else ""
        self.wins.start(title if has_ended else advice, has_ended)
        for index, is_shown in enumerate((runs, times, has_ended, not runs)):
            self._layout.setStretch(index, int(bool(is_shown)))
        if runs and sweeping:
            self._against_values(groups, unit)
        elif runs:
            results = groups[0].results
            _mounting(self.passes, results, lambda result: result.verdict == "passed")
            _mounting(self.wins, results, lambda result: result.is_won)
            if times:
                self.detection.histogram(times)

    def _against_values(self, groups: Sequence[Group], unit: str) -> None:
        xs = [group.value or 0.0 for group in groups]
        self.passes.rates(xs, [group.passed for group in groups], dots=True)
        self.wins.rates(xs, [group.won or Rate(0, group.passed.of) for group in groups], dots=True)
        if seen := {x: times for x, group in zip(xs, groups, strict=True) if (times := group.detections)}:
            low, middle, high = np.array([np.percentile(times, (10, 50, 90)) for times in seen.values()]).T
            self.detection.band(list(seen), middle, low, high, dots=True)
            top = np.ceil(high.max()) or 1
            self.detection.plot.getAxis("left").setTicks([[(y, f"{y:g} s") for y in (0, top / 2, top)]])
            self.detection.plot.setYRange(0, top, padding=0.1)
        for chart in (self.passes, self.detection, self.wins):
            chart.across(xs, unit, True)


def _mounting(chart: _Chart, results: Sequence[Result], counts: Callable[[Result], bool]) -> None:
    """The rate so far, whose interval narrows."""
    sums = list(accumulate(map(int, map(counts, results))))
    runs = np.unique(np.linspace(1, len(sums), _MOST_POINTS).astype(int)).tolist()
    chart.rates(runs, [Rate(sums[count - 1], count) for count in runs], dots=len(runs) == 1)
    chart.across(runs, "", False)
    marked = np.unique(np.linspace(1, len(sums), 5).astype(int)).tolist()
    chart.plot.getAxis("bottom").setTicks([[(count, f"{count:,}") for count in marked]])
