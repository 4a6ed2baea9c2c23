"""What a game mode is given: one screen, with the menus over it, and the pads, sound and saves."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from behaviours.assets.problems import BadInput, Problem
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.trace.files import SUFFIX
from runtime.player.drawing.panels import clock_of
from runtime.player.inputs.pads import PadEvent, Pads
from runtime.player.menus.countdown import Countdown
from runtime.player.menus.menu import Menu
from runtime.player.menus.option_pages import OptionPages
from runtime.player.menus.toast import Toast
from runtime.player.modes.mode import GameMode
from runtime.player.running.game import Game
from runtime.player.screens.backdrop import Backdrop
from runtime.player.screens.screen import Screen
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.storage.home import free_path
from runtime.player.storage.identity import game_folder
from runtime.player.storage.options import Options
from runtime.player.storage.save_list import SaveList
from runtime.plugins.discovery import declared
from runtime.project.project import Project
from runtime.recording.files import files_refused
from runtime.world.world import World

_LOW_RATE = 30  # Pictures a second, at low detail.
ModeMaker = Callable[["ModeHost"], GameMode]


class ModeEntry(NamedTuple):
    """A feature's game mode, as it declares it in the `MODES` of its `player/modes.py`."""

    make: ModeMaker  # It imports the mode, so that other games start without it.
    plays: Callable[[World], bool]
    gives_title: Callable[[Project], bool] = lambda project: False
    is_fallback: bool = False  # It takes only what no other feature's mode does.


class ModeHost(QWidget):
    """The part of the player's window that game modes work with.

    It has no screen until `show_title`, `start`, `play` or `continue_from`. Those raise `BadInput`.
    """

    showing: Screen
    mode: GameMode  # That of the screen.

    def __init__(
        self, project: Project, seed: int | None, parent: QWidget | None, is_playtest: bool, usual: ModeMaker
    ) -> None:
        """`usual` makes the mode for what no feature's mode plays."""
        super().__init__(parent, Qt.WindowType.Window)
        self.project, self.seed, self._usual = project, seed, usual
        self.folder = game_folder(project, is_playtest)
        self.options, self.saves, self._pads = Options(), SaveList(self.folder), Pads()
        self.sound = Soundtrack(self.options.chosen, project)
        self.menu = Menu(self)
        self.toast = Toast(self, self.menu)
        self.menu.sounded.connect(self.sound.play)
        self._option_pages = OptionPages(self.menu, self.options, self._keep_options)
        self._entries: list[ModeEntry] = sorted(
            declared("player.modes", "MODES"), key=lambda one: one.is_fallback
        )
        self._modes: dict[ModeMaker, GameMode] = {}
        self.saved_at, self._was_playing = 0, True
        self.last_save: Path | None = None  # The one that this run came from, or has made since.
        self._last_tick = perf_counter()

    @property
    def game(self) -> Game:
        return self.showing.game

    @property
    def has_unsaved_play(self) -> bool:
        return self.game.world.frame != self.saved_at

    def show_title(self) -> None:
        self.show_backdrop(self._title_mode().title_level())
        self._title_mode().open_title()

    def show_backdrop(self, level: str) -> None:
        old = getattr(self, "showing", None)
        if not isinstance(old, Backdrop) or old.game.world.level_name != level:
            game = Game(self.project, level, self.seed or 0)
            self._show_screen(Backdrop(game, self.options, self), self._title_mode())

    def start(self, level: str) -> None:
        self.play(Game(self.project, level, self.seed or 0))

    def continue_from(self, save: Path) -> None:
        world = self.saves.resume(self.project, save)
        self.mode_for(world).play_saved(Game(world.project, world.level_name, self.seed or 0, world))
        self.last_save = save

    def play(self, game: Game) -> None:
        self.mode_for(game.world).play(game)

    def mode_for(self, world: World) -> GameMode:
        return self._mode(next((entry.make for entry in self._entries if entry.plays(world)), self._usual))

    def play_on(self, screen: Screen, mode: GameMode) -> None:
        self.menu.shut()
        self._show_screen(screen, mode)
        screen.game.faulted.connect(self._show_fault)

    def count_down(self) -> None:
        """Holds the game still for a moment, so that a player who has loaded it can take stock."""
        count = Countdown(self.game, self.showing)
        count.counted.connect(lambda seconds: self.sound.play("move" if seconds else "choose"))

    def pause(self, why: str = "") -> None:
        if not self.menu.is_open and not self.game.world.outcome:
            self._was_playing, self.menu.device = self.game.playing, self.showing.device
            self.showing.cover(True)
            self.game.play(False)
            self.mode.open_pause(why)

    def resume(self) -> None:
        """A game that stood still before the menu opened stays so."""
        self.menu.shut()
        self.showing.cover(False)
        self.showing.setFocus()
        self.game.play(self._was_playing)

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
        self._option_pages.open(self.mode.scheme)

    def tick(self) -> None:
        """Everything that goes on whether or not the game is running."""
        now = perf_counter()
        seconds, self._last_tick = min(0.1, now - self._last_tick), now
        events: Sequence[PadEvent] = self._pads.poll()
        for mode in list(self._modes.values()):
            events = mode.take_pads(events)
        for event in events:
            if event.kind == "plugged":
                self.toast.tell(f"Gamepad {event.pad.number} is ready: {event.pad.name}")
        if self.showing.is_played:
            self.sound.listen(self.game.world, self.showing.ears)
            self.mode.tick()
        self.sound.keep_time(seconds, not self.menu.is_open, self.showing.is_played)
        pads = self._pads.connected
        if not self.menu.is_open:
            self.menu.follow_pads(pads)
            self.showing.take_pads(events, pads, seconds)
        elif not self.isMinimized():
            self.menu.take_pads(events, pads)

    def _title_mode(self) -> GameMode:
        makers = (entry.make for entry in self._entries if entry.gives_title(self.project))
        return self._mode(next(makers, self._usual))

    def _mode(self, make: ModeMaker) -> GameMode:
        if make not in self._modes:
            self._modes[make] = make(self)
        return self._modes[make]

    def _show_screen(self, screen: Screen, mode: GameMode) -> None:
        """In place of the one before, whose game ends."""
        if old := getattr(self, "showing", None):
            self._leave_screen()
            old.deleteLater()
        self.showing, self.mode, self.saved_at = screen, mode, screen.game.world.frame
        self.last_save, screen.notices = None, (self.toast,)
        screen.asked_to_pause.connect(self.pause)
        screen.asked_to_record.connect(self.save_recording)
        screen.asked_to_save.connect(mode.quick_save)
        screen.asked_to_load.connect(mode.quick_load)
        screen.sounded.connect(self.sound.play)
        screen.lower()
        screen.show()
        if not self.menu.is_open:
            screen.setFocus()
        self._set_pace()
        screen.game.play()

    def _leave_screen(self) -> None:
        self.mode.leave()
        self.showing.hide()
        self.game.play(False)

    def _keep_options(self) -> None:
        if self.options.chosen.full_screen != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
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
            self.menu.show_trouble("The game met a fault", BadInput(Problem("", (), fault)))
