"""The player's window: one screen, with the menus over it. It brings them the pads, sound and saves."""

from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.match.player.lobby import Lobby
from runtime.features.missions.player.objective import clock_of
from runtime.features.rpg.player.session import DungeonSession
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.systems import Rpg
from runtime.player.inputs.pads import Pads
from runtime.player.menus.menu import Menu
from runtime.player.menus.option_pages import OptionPages
from runtime.player.menus.toast import Toast
from runtime.player.modes.level_mode import GamePages
from runtime.player.running.game import Game
from runtime.player.screens.backdrop import Backdrop
from runtime.player.screens.play import PlayScreen
from runtime.player.screens.screen import Screen
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.storage.home import free_path
from runtime.player.storage.identity import game_folder
from runtime.player.storage.options import Options
from runtime.player.storage.saves import Saves
from runtime.project.project import Project
from runtime.recording.files import SUFFIX, files_refused

_LOW_RATE = 30  # Pictures a second, at low detail.
_FULL_SCREEN = Qt.WindowState.WindowFullScreen


class PlayerWindow(QWidget):
    """The window in which a game is played: one screen, with the menus over it.

    It has no screen until `show_title`, `start`, `play` or `continue_from`. Those raise `BadInput`.
    """

    showing: Screen

    def __init__(
        self, project: Project, seed: int | None = 0, parent: QWidget | None = None, is_playtest: bool = False
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.project, self._seed = project, seed or 0
        self.folder = game_folder(project, is_playtest)
        self.options, self.saves, self._pads = Options(), Saves(self.folder), Pads()
        self.sound = Soundtrack(self.options.chosen)
        self.menu = Menu(self)
        self.toast = Toast(self, self.menu)
        self.menu.sounded.connect(self.sound.play)
        self.pages, self.lobby = GamePages(self), Lobby(self, seed)
        self.session = DungeonSession(self, seed)
        self._option_pages = OptionPages(self.menu, self.options, self._keep_options)
        self._saved_at, self._was_playing, self._has_ended = 0, True, False
        self._last_tick = perf_counter()
        self._timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.setWindowTitle(project.name.replace("[*]", "[*][*]"))
        self.setMinimumSize(480, 360)
        room = self.screen().availableSize()
        self.resize(min(1600, room.width()), min(960, room.height() - 30))
        if self.options.chosen.full_screen:
            self.setWindowState(_FULL_SCREEN)
        if self.folder.trouble:
            self.toast.tell(f"Earlier saves could not be copied over.\n{self.folder.trouble}", is_bad=True)
        elif self.options.trouble:
            self.toast.tell(f"The options are back at their defaults.\n{self.options.trouble}", is_bad=True)

    @property
    def game(self) -> Game:
        return self.showing.game

    @property
    def has_unsaved_play(self) -> bool:
        return self.game.world.frame != self._saved_at

    def show_title(self) -> None:
        rpg = RpgField.of(self.project.settings(Report())).rpg
        self.show_backdrop(self.project.level_name(rpg.depths if rpg else None))
        self.pages.open_title()

    def show_backdrop(self, level: str) -> None:
        old = getattr(self, "showing", None)
        if not isinstance(old, Backdrop) or old.game.world.level_name != level:
            self.show_screen(Backdrop(Game(self.project, level, self._seed), self.options, self))

    def start(self, level: str) -> None:
        self.play(Game(self.project, level, self._seed))

    def continue_from(self, save: Path) -> None:
        world = self.saves.resume(self.project, save)
        game = Game(world.project, world.level_name, self._seed, world)
        (self.lobby.play if world.level.match else self.play)(game)
        if isinstance(self.showing, PlayScreen) and self.showing.scheme == "squad":
            game.play(False)  # A tactical pause, in which to take stock.

    def play(self, game: Game) -> None:
        """A match starts from its lobby."""
        if game.world.level.match:
            self.lobby.open(game.world)
            return
        if Rpg.find(game.world) and Rpg.of(game.world).hero:
            self.session.try_out(game)
            return
        self.play_on(screen := PlayScreen(game, self.options, self))
        screen.controls.commander.device = self.menu.device

    def play_on(self, screen: Screen) -> None:
        self.menu.shut()
        self.show_screen(screen)
        screen.game.faulted.connect(self._show_fault)

    def show_screen(self, screen: Screen) -> None:
        """In place of the one before, whose game ends."""
        self.session.leave()
        if old := getattr(self, "showing", None):
            old.hide()
            old.game.play(False)
            old.deleteLater()
        self.showing, self._saved_at, self._has_ended = screen, screen.game.world.frame, False
        screen.asked_to_pause.connect(self.pause)
        screen.asked_to_record.connect(self.save_recording)
        screen.lower()
        screen.show()
        if not self.menu.is_open:
            screen.setFocus()
        self._set_pace()
        screen.game.play()

    def pause(self, why: str = "") -> None:
        if not self.menu.is_open and not self.game.world.outcome:
            self._was_playing, self.menu.device = self.game.playing, self.showing.device
            self.showing.cover(True)
            self.game.play(False)
            (self.session.pages if self.session.screen else self.pages).open_pause(why)

    def resume(self) -> None:
        """A tactical pause is still in force."""
        self.menu.shut()
        self.showing.cover(False)
        self.showing.setFocus()
        self.game.play(self._was_playing)

    def save(self) -> bool:
        try:
            self.saves.write(self.game.world)
        except BadInput as error:
            self.pages.show_trouble("It could not be saved", error)
            return False
        self._saved_at = self.game.world.frame
        self.pages.look_for_save()
        self.menu.say("Saved.", "good")
        return True

    def save_recording(self) -> None:
        folder = self.folder.path / "recordings"
        path = free_path(folder, self.game.world.level_name, SUFFIX)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lines = [f"Saved a recording, {clock_of(self.game.save_recording(path))} long:", str(path)]
            if refused := [problem.file for problem in files_refused(self.game.world.project)]:
                lines.append(f"It may not resume, since it cannot hold {', '.join(refused[:3])}.")
            self.toast.tell("\n".join(lines), is_bad=bool(refused))
        except (BadInput, OSError) as error:
            self.toast.tell(f"The recording could not be saved.\n{error}", is_bad=True)

    def open_options(self) -> None:
        self._option_pages.open(self.showing.scheme)

    def tick(self) -> None:
        """Everything that goes on whether or not the game is running."""
        now = perf_counter()
        seconds, self._last_tick = min(0.1, now - self._last_tick), now
        events = self.lobby.take_pads(self._pads.poll())
        pads, screen = self._pads.connected, self.showing
        for event in events:
            if event.kind == "plugged":
                self.toast.tell(f"Gamepad {event.pad.number} is ready: {event.pad.name}")
        if screen.is_played:
            self.sound.listen(screen.game.world, screen.ears)
            if self.session.screen:
                self.session.tick()
                screen = self.showing
            elif screen.game.world.outcome and not self._has_ended:
                self._has_ended, self.menu.device = True, screen.device
                screen.cover(True)
                self.pages.open_ending(screen.game.world)
        self.sound.keep_time(seconds, not self.menu.is_open)
        if not self.menu.is_open:
            self.menu.follow_pads(pads)
            screen.take_pads(events, pads, seconds)
        elif not self.isMinimized():
            self.menu.take_pads(events, pads)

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
        holds = self.session.pages.warn_of_loss if self.session.screen else self.pages.offer_to_save_and_quit
        if event.spontaneous() and is_midway and holds():
            event.ignore()
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            return
        self._timer.stop()
        self.session.leave()
        self.menu.shut()
        self.showing.hide()
        self.game.play(False)
        self._pads.close()
        self.sound.speaker.close()

    def _keep_options(self) -> None:
        if self.options.chosen.full_screen != self.isFullScreen():
            self.setWindowState(self.windowState() ^ _FULL_SCREEN)
        self._set_pace()
        self.showing.update()
        try:
            self.options.keep()
        except BadInput as error:
            self.toast.tell(f"The options will not be remembered.\n{error}", is_bad=True)

    def _set_pace(self) -> None:
        is_high = self.options.chosen.detail == "high"
        self.game.draw_at(max(self.screen().refreshRate(), FRAMES_A_SECOND) if is_high else _LOW_RATE)

    def _show_fault(self, fault: str) -> None:
        self.pause()
        self._was_playing = True
        if self.menu.is_open:
            self.pages.show_trouble("The game met a fault", BadInput(Problem("", (), fault)))
