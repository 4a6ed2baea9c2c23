"""Says when what is shown of the watched agent needs bringing up to date."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from studio.documents.selection import Selection
from studio.running.session import Session

_TICK_MS = 100  # In play, timers and other running figures are shown this often.
_LEAST_GAP = 0.03  # Seconds, however much the agent does.


class Watching(QObject):
    """The session's `advanced`, without the frames of play in which the watched agent did nothing."""

    advanced = Signal()

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__()
        self._session, self._selection = session, selection
        self._told_at = 0.0
        self._read_to = 0  # The number of an event.
        self._has_news = False
        self.acted_at = 0.0  # When the agent last did something in play, by `monotonic`.
        self._later = QTimer(self, singleShot=True, interval=_TICK_MS)
        self._later.timeout.connect(lambda: session.between_frames(self._catch_up))
        self._is_behind = False
        session.advanced.connect(self._on_advanced)
        session.mode_changed.connect(self._catch_up)

    def _on_advanced(self) -> None:
        run, agent, self._is_behind = self._session.run, self._selection.agent, True
        if run and self._session.playing:
            start, self._read_to = self._read_to, run.moment.event
            if agent and not self._has_news and start != self._read_to:
                self._has_news = start > self._read_to or any(
                    run.recording.events(start, self._read_to, agent)
                )
            if self._has_news:
                self.acted_at = monotonic()
            if not (self._has_news and monotonic() - self._told_at > _LEAST_GAP):
                if not self._later.isActive():
                    self._later.start()
                return
        self._catch_up()

    def _catch_up(self) -> None:
        if self._is_behind:
            run = self._session.run
            self._is_behind = self._has_news = False
            self._told_at, self._read_to = monotonic(), run.moment.event if run else 0
            self._later.stop()
            self.advanced.emit()
