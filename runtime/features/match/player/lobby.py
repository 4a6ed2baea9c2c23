"""The pages round a match: where people join and set its terms, and take their seats again."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from behaviours.assets.problems import BadInput, Report
from behaviours.assets.wording import titled
from levels.level import Level
from levels.rounds import RoundSeed
from runtime.features.match.player.actions import SECOND
from runtime.features.match.player.board import LobbyPanel
from runtime.features.match.player.seating import Holder, Seating
from runtime.features.match.player.split_screen import SplitScreen
from runtime.features.match.player.terms import MatchOption, on_terms, options_of, room_in, terms_of
from runtime.player.controls.direct_controller import moving_keys
from runtime.player.inputs.bindings import Keyset
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.host import ModeHost
from runtime.player.modes.mode import GameMode
from runtime.player.running.game import Game
from runtime.project.project import Project
from runtime.world.world import World

_SEEDS = 2**31


class Lobby(QObject):
    """The menus that set up a match and seat its players.

    If the window has no seed, each match has a fresh one.
    """

    def __init__(self, window: ModeHost, mode: GameMode) -> None:
        super().__init__(window)
        self._mode, seed = mode, window.seed
        self._window, self._menu, self._is_seeded = window, window.menu, seed is not None
        self.seed = secrets.randbelow(_SEEDS) if seed is None else seed  # Of the next match.
        self.seating = Seating()
        self._level, self._room = "", 0
        self._options: list[MatchOption] = []
        self._terms: dict[str, Any] = {}
        self._designed: dict[str, Any] = {}  # They are offered though they lie between an option's stops.
        self._page: Page | None = None  # The last that it made which has seats.
        self.board = LobbyPanel(window.menu, window.project, self.seating, lambda: self.is_open)
        window.menu.installEventFilter(self)

    @property
    def is_open(self) -> bool:
        return self._menu.is_open and self._menu.page is self._page

    def open(self, world: World) -> None:
        """For the level of this world. It keeps the seats, and the terms if the level is the same."""
        if world.level_name != self._level:
            self._adopt(world)
        self.seating.free()
        self._window.show_backdrop(self._level)
        self._menu.open(self._lobby)
        self._menu.current = int(not self.seating.seats and self._menu.device == "keys")
        self._changed()

    def begin(self) -> None:
        try:
            game = Game(self._project(), self._level, self.seed)
        except BadInput as error:
            self._menu.say(str(error.problems[0]), "bad")
            return
        if not self._is_seeded:
            self.seed = secrets.randbelow(_SEEDS)
        self.play(game)

    def play(self, game: Game) -> None:
        """It waits in a pause if a seat is empty."""
        self._adopt(game.world)
        self.seating.fix(int(self._terms["players"]))
        screen = SplitScreen(game, self._window.options, self.seating, self._window)
        self._window.toast.hide()  # It would cover the countdown.
        self._window.play_on(screen, self._mode)
        self._wait_for_seats()

    def take_pads(self, events: Sequence[PadEvent]) -> list[PadEvent]:
        """Seats pads and unseats them. Returns the events that are left for the menu or the screen."""
        return [event for event in events if not self._take(event)]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter joins from any row on which it would do nothing."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.is_open):
            return False
        is_idle = self._menu.page.items[self._menu.current].run is None
        return is_idle and input_of(event) in ("Return", "Enter") and self._join("keys")

    def _adopt(self, world: World) -> None:
        self._level, self._room, self._terms = world.level_name, room_in(world.level), terms_of(world.level)
        self._options = options_of(world.level)
        designed = self._window.project.level(self._level, Report())
        self._designed = terms_of(designed) if designed else {}

    def _project(self) -> Project:
        return on_terms(self._window.project, self._level, self._terms)

    def _preview(self) -> Level | None:
        return self._project().level(self._level, Report(), RoundSeed(self.seed))

    def _take(self, event: PadEvent) -> bool:
        pad, is_in_match = event.pad, isinstance(self._window.showing, SplitScreen)
        pressed = event.input if event.kind == "pressed" else ""
        if pad not in self.seating.seats:
            is_offered = pressed == "pad:start" and self.is_open
            is_needed = is_in_match and (event.kind == "plugged" or pressed == "pad:start")
            has_joined = (is_offered or is_needed) and self._join(pad)
            if has_joined and not self.is_open:
                number = self.seating.seats.index(pad) + 1
                self._window.toast.tell(f"Gamepad {pad.number} is player {number}.")
            if is_offered or has_joined:
                self._menu.device = "pad"
            return is_offered or has_joined
        if event.kind == "unplugged":
            self._leave(pad)
            if is_in_match:
                self._wait_for_seats()
            return False
        if not self.is_open or pressed not in ("pad:start", "pad:b"):
            return False
        if pressed == "pad:b":
            self._leave(pad)
        else:
            (self._window.resume if is_in_match else self.begin)()
        return True

    def _join(self, holder: Holder) -> bool:
        if has_joined := self.seating.join(holder):
            self._window.sound.play("pickup")
            self._menu.current = 0
            self._changed()
        return has_joined

    def _leave(self, holder: Holder) -> None:
        self.seating.leave(holder)
        self._changed()

    def _toggle(self, holder: Holder) -> None:
        if holder in self.seating.seats:
            self._leave(holder)
        elif not self._join(holder):
            self._menu.say("Every seat is taken.", "bad")

    def _changed(self) -> None:
        if not self.seating.is_fixed:
            players = self._terms["players"] = len(self.seating.seats)
            self._terms["bots"] = max(min(self._terms["bots"], self._room - players), 2 - players, 0)
            self.board.show_map(self._preview)
        self._menu.refresh()

    def _wait_for_seats(self) -> None:
        if self.seating.has_room and not self._window.game.world.outcome and not self.is_open:
            self._window.pause()
            self.open_seats()

    def open_seats(self) -> None:
        world = self._window.game.world
        self.board.show_map(lambda: world.level)
        self._menu.push(self._seats)
        can_join = self.seating.has_room and "keys" not in self.seating.seats
        self._menu.current = int(can_join and self._menu.device == "keys")

    def _lobby(self) -> Page:
        start = "Start the match" if self.seating.seats else "Watch the bots"
        has_pad = any(isinstance(holder, Pad) for holder in self.seating.seats)
        note = "Start, on a pad that has joined, does this too." if has_pad else ""
        another = MenuItem("Another map", "dice-multiple", self._roll, "Each round has a new one.")
        items = [
            MenuItem(start, "play", self.begin, note),
            *self._keyboard_items(),
            *map(self._option_item, self._options),
            *([another] if "width" in self._terms else []),
            MenuItem("Back", "arrow-left", self._window.show_title),
        ]
        self._page = Page("Lobby", items, titled(self._level), back=self._window.show_title, is_dense=True)
        return self._page

    def _seats(self) -> Page:
        note = "A fighter whose seat is empty stands still." if self.seating.has_room else ""
        items = [
            MenuItem("Resume", "play", self._window.resume, note),
            *self._keyboard_items(),
            MenuItem("Back", "arrow-left", self._menu.back),
        ]
        text = "Everyone is seated."
        if (empty := self.seating.seat_of(None)) is not None:
            text = (
                f"Player {empty + 1}'s seat is empty. Plug in a gamepad, press Start on one, or use the keys."
            )
        self._page = Page("Take your seats", items, titled(self._level), text)
        return self._page

    def _keyboard_items(self) -> list[MenuItem]:
        second = Keyset(self._window.options.bindings, SECOND.name, "keys")
        ways, fire = moving_keys(second) or "No keys", second.label("ability_1") or "No key"
        shared = f"For a second person at the keyboard. {ways} walk and aim, and {fire} fires."
        rows: tuple[tuple[Holder, str, str, str], ...] = (
            ("keys", "Join with keys and mouse", "mouse", "Enter joins, and leaves again."),
            ("arrows", "Join with the second keys", "keyboard", shared),
        )
        return [
            MenuItem(title, icon, partial(self._toggle, holder), note, is_on=holder in self.seating.seats)
            for holder, title, icon, note in rows
        ]

    def _option_item(self, option: MatchOption) -> MenuItem:
        value = self._terms[option.field]
        stops = list(option.stops)
        if not isinstance(value, str):
            stops = sorted({*stops, value, self._designed.get(option.field, value)})
        index, lit = stops.index(value), int(bool(stops[0]))

        def turn(change: int) -> None:
            self._terms[option.field] = stops[min(max(index + change, 0), len(stops) - 1)]
            self._changed()

        title, notches = f"{option.title}: {option.worded(value)}", (index + lit, len(stops) - 1 + lit)
        return MenuItem(title, "tune-variant", note=option.note, adjust=turn, notches=notches)

    def _roll(self) -> None:
        self.seed = (self.seed + 1) % _SEEDS
        self._changed()
