"""Keeps a panel up to date with the run, at a pace that leaves time for the game."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from studio.panels.context import Context

_SHARE = 20  # In play, a slow panel waits this many times as long as it took.


class Refresher(QObject):
    """A throttle on how often a panel is brought up to date with the run.

    It calls `refresh` while the panel is shown: at once when paused, and at intervals in play.
    """

    def __init__(
        self, panel: QWidget, context: Context, refresh: Callable[[], None], interval: int = 200
    ) -> None:
        super().__init__(panel)
        self._panel, self._session, self._refresh, self._interval = panel, context.session, refresh, interval
        self._took = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._between_frames)
        panel.installEventFilter(self)
        for signal in (context.session.advanced, context.selection.agent_changed, context.look.changed):
            signal.connect(self.soon)
        context.selection.agent_changed.connect(self._answer)
        context.session.mode_changed.connect(self.soon)  # A pause cuts the wait short.
        context.session.rewritten.connect(self.now)  # What it shows is of another recording.

    def soon(self) -> None:
        wait = max(self._interval, round(1000 * _SHARE * self._took)) if self._session.playing else 0
        if self._panel.isVisible() and not (self._timer.isActive() and wait):
            self._timer.start(wait)

    def _answer(self) -> None:
        """It must not go on showing another agent until a slow frame ends."""
        if self._session.is_in_frame:
            QTimer.singleShot(0, self, self.now)

    def _between_frames(self) -> None:
        """What a panel says of half a frame might not be true of any whole one."""
        self._session.between_frames(self.now)

    def now(self) -> None:
        if isValid(self) and self._panel.isVisible():
            start = perf_counter()
            self._refresh()
            self._took = perf_counter() - start
            self._session.charge("panels", self._took)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._refresh()
        return False
