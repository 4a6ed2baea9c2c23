"""Keeps a panel up to date with the run, at a pace that leaves time for the game."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from behaviours.engine.pausing import BREAKS, work_clock
from studio.panels.context import Context

_SHARE = 20  # In play, a slow panel waits this many times as long as it took;
_UNNOTICED = 0.004  # and longer still if that was enough seconds to hold up a frame of the window,
_LONGEST = 3.0  # up to this many.


class Refresher(QObject):
    """A throttle on how often a panel is brought up to date with the run.

    It calls `refresh` while the panel is shown: at once when paused, and at intervals in play. A panel
    that is about the watched agent can give a longer `quiet` interval, for while that does nothing.
    One whose `refresh` `gives_way` is run in slices beside a slow game.
    """

    def __init__(
        self,
        panel: QWidget,
        context: Context,
        refresh: Callable[[], None],
        interval: int = 200,
        quiet: int = 0,
        gives_way: bool = False,
    ) -> None:
        super().__init__(panel)
        self._panel, self._session, self._refresh, self._interval = panel, context.session, refresh, interval
        self._watching, self._quiet = context.watching, quiet / 1000
        self._took = self._refreshed_at = 0.0
        self._is_asked, self._gives_way = False, gives_way
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._on_time)
        panel.installEventFilter(self)
        self._is_following = False
        self._follow(panel.isVisible())
        for signal in (context.selection.agent_changed, context.look.changed):
            signal.connect(self.soon)
        context.session.mode_changed.connect(self.soon)  # A pause cuts the wait short.
        context.session.rewritten.connect(self.now)  # What it shows is of another recording.

    def soon(self) -> None:
        self._is_asked = True
        wait = self._interval if self._session.playing else 0
        if self._panel.isVisible() and not 0 <= self._timer.remainingTime() < wait:
            self._timer.start(wait)

    def _follow(self, is_shown: bool) -> None:
        """Most panels are hidden, and each call from a signal costs a frame some time."""
        if is_shown != self._is_following and isValid(self._session):
            self._is_following, advanced = is_shown, self._session.advanced
            (advanced.connect if is_shown else advanced.disconnect)(self._on_advanced)

    def _on_advanced(self) -> None:
        if not self._session.playing:
            self.soon()
            return
        is_quiet = self._watching.acted_at <= self._refreshed_at > monotonic() - self._quiet
        if not (is_quiet or self._timer.isActive()):
            is_sliced = self._gives_way and self._session.is_slow  # It then holds up no frame.
            rest = min(_LONGEST, _SHARE * self._took * (1 if is_sliced else max(1, self._took / _UNNOTICED)))
            self._timer.start(max(self._interval, round(1000 * rest)))

    def _on_time(self) -> None:
        """Unless the user is waiting, it keeps out of a slow frame, which has little time to spare."""
        is_asked, self._is_asked = self._is_asked, False
        if is_asked:
            self._on_turn()
        else:
            self._session.between_frames(self._on_turn)

    def _on_turn(self) -> None:
        if self._gives_way:
            self._session.read_in_slices(self.now)
        else:
            self.now()

    def now(self) -> None:
        if isValid(self) and self._panel.isVisible():
            start = work_clock(BREAKS)
            self._refresh()
            self._took, self._refreshed_at = work_clock(BREAKS) - start, monotonic()
            self._session.charge("panels", self._took)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._follow(True)
            self._refresh()
        elif event.type() == QEvent.Type.Hide:
            self._follow(False)
        return False
