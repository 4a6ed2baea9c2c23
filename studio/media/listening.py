"""Plays one of the project's sounds to the designer."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QToolButton, QToolTip

from runtime.project.media import MediaFile
from studio.look.theme import Look

if TYPE_CHECKING:
    from runtime.player.sound.speaker import Speaker


class Listener(QObject):
    """The studio's one player of sounds. It has the audio device only while it plays."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.playing: MediaFile | None = None
        self._speaker: Speaker | None = None
        self._end = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._end.timeout.connect(self.stop)

    def play(self, file: MediaFile) -> str:
        """Returns why it cannot, or ""."""
        from runtime.player.sound.sound_files import facts_of  # Here, so that the studio starts without SDL.
        from runtime.player.sound.speaker import Speaker

        self.stop()
        if fault := (facts := facts_of(file)).fault_as(is_music=True):
            return fault
        if not (speaker := Speaker()).is_open:
            return "there is no audio device"
        if facts.fault_as(is_music=False):
            speaker.stream(file, 1.0, loops=False)
        else:
            speaker.play(file, 1.0)  # This leaves a game's music alone.
        self._speaker, self.playing = speaker, file
        self._end.start(round(1000 * facts.seconds) + 200)
        self.changed.emit()
        return ""

    def stop(self) -> None:
        if self._speaker:
            self._end.stop()
            self._speaker.close()
            self._speaker = self.playing = None
            self.changed.emit()


@cache
def listener() -> Listener:
    return Listener()


class ListenButton(QToolButton):
    """A button that plays a sound, or stops it. The sound stops when the button goes out of sight."""

    def __init__(self, look: Look, with_text: bool = False) -> None:
        super().__init__()
        self._look = look
        self._file: MediaFile | None = None
        self._has_started = False
        self.setIconSize(QSize(16, 16))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if with_text:
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clicked.connect(self._toggle)
        listener().changed.connect(self._refresh)
        self._refresh()

    def offer(self, file: MediaFile | None) -> None:
        if file is not self._file:
            self._stop()
            self._file = file
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    @property
    def _is_playing(self) -> bool:
        return self._file is not None and listener().playing is self._file

    def _stop(self) -> None:
        if self._has_started and self._is_playing:
            listener().stop()
        self._has_started = False

    def _toggle(self) -> None:
        if self._is_playing:
            listener().stop()
        elif self._file:
            self._has_started = True
            if why := listener().play(self._file):
                QToolTip.showText(
                    self.mapToGlobal(self.rect().bottomLeft()), f"It cannot be played: {why}.", self
                )

    def _refresh(self) -> None:
        icon, text = ("stop", "Stop") if self._is_playing else ("play", "Listen")
        self.setIcon(self._look.icon(icon, "accent"))
        self.setText(text)
        self.setToolTip(text)
        self.setEnabled(self._file is not None)
