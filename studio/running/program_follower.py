"""Keeps the studio's run up with an attached program."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from runtime.debugging.breakpoints import Breakpoint
from runtime.targets.attached import AttachedTarget
from studio.running.playback import Playback

_POLL_MS = 8


class ProgramFollower(QObject):
    """The poller of the program that a playback is attached to.

    It sends that the breakpoints, and plays, pauses and stops the playback as the program does.
    """

    began_anew = Signal(object)  # The program has begun another run, which its target now holds.
    changed = Signal()  # The connection has ended, or has something else to say of itself.

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self._breakpoints_sent: list[Breakpoint] | None = None
        self._state_words = ""  # As they were last shown.
        self._polling = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._polling.timeout.connect(self._follow)

    def start(self) -> None:
        self._breakpoints_sent = None
        self._polling.start()

    def detach(self) -> None:
        """Leaves the program running, and its recording in view."""
        if target := self._playback.attached:
            target.close()
            self._follow()

    def leave(self) -> None:
        """As `detach`, for a run that is about to be replaced."""
        if target := self._playback.attached:
            target.close()
            self._polling.stop()

    def _follow(self) -> None:
        playback = self._playback
        run, target = playback.run, playback.attached
        if run is None or target is None:
            return
        self._send_breakpoints(target, run.breakpoints.enabled)
        latest, hit = run.recording.latest, run.follow()
        is_running = not (target.is_paused or target.ending)
        while target.notices:
            playback.refused.emit(target.notices.pop(0))
        if target.recording is not run.recording:
            playback.old_runs.keep(run.recording)
            self._breakpoints_sent = None
            self.began_anew.emit(target)
        elif hit:
            playback.stop_at(hit)
        elif run.is_live and playback.playing != is_running and (target.ending or not playback.is_hurrying):
            playback.play(is_running)
        if target.ending:
            self._polling.stop()
            self.changed.emit()
        elif (words := target.state_words) != self._state_words:
            self._state_words = words
            self.changed.emit()
        elif latest != run.recording.latest:
            playback.advanced.emit()

    def _send_breakpoints(self, target: AttachedTarget, enabled: list[Breakpoint]) -> None:
        if enabled != self._breakpoints_sent and not target.ending:
            self._breakpoints_sent = enabled
            target.set_breakpoints(enabled)
