"""The player's window, as the desktop sees it."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from runtime.player.drawing.window_icon import window_icon
from runtime.player.modes.host import ModeHost
from runtime.player.modes.level_mode import LevelMode
from runtime.project.project import Project


class PlayerWindow(ModeHost):
    """The window in which a game is played, with a title, a size, and a way to close."""

    def __init__(
        self, project: Project, seed: int | None = 0, parent: QWidget | None = None, is_playtest: bool = False
    ) -> None:
        super().__init__(project, seed, parent, is_playtest, LevelMode)
        self._timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.setWindowTitle(project.name.replace("[*]", "[*][*]"))
        self.setWindowIcon(window_icon())
        self.setMinimumSize(480, 360)
        room = self.screen().availableSize()
        self.resize(min(1600, room.width()), min(960, room.height() - 30))
        if self.options.chosen.full_screen:
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        if self.folder.trouble:
            self.toast.tell(f"Earlier saves could not be copied over.\n{self.folder.trouble}", is_bad=True)
        elif self.options.trouble:
            self.toast.tell(f"The options are back at their defaults.\n{self.options.trouble}", is_bad=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 and not event.isAutoRepeat():
            self.options.chosen.full_screen = not self.isFullScreen()
            self._keep_options()
            self.menu.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in (self.showing, self.menu):
            part.setGeometry(self.rect())
        self.toast.place()
        self._set_pace()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.isMinimized():
            self.pause()

    def closeEvent(self, event: QCloseEvent) -> None:
        """If the player closes it in mid-game, it first offers to save."""
        is_midway = self.showing.is_played and self.has_unsaved_play and not self.game.world.outcome
        if event.spontaneous() and is_midway and self.mode.warn_of_loss():
            event.ignore()
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            return
        self._timer.stop()
        self.menu.shut()
        self._leave_screen()
        self._pads.close()
        self.sound.speaker.close()
