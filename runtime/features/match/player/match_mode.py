"""The game mode of a level that has a match."""

from collections.abc import Sequence
from functools import partial

from behaviours.assets.wording import titled
from runtime.features.match.player.lobby import Lobby
from runtime.features.match.player.scoreboard import verdict_of
from runtime.features.match.player.split_screen import COUNTDOWN
from runtime.player.inputs.actions import DIRECT
from runtime.player.inputs.pads import PadEvent
from runtime.player.menus.page import MenuItem, Page, Tone
from runtime.player.modes.host import ModeHost
from runtime.player.modes.level_mode import LevelMode
from runtime.player.modes.pages import recording_item
from runtime.player.running.game import Game
from runtime.world.world import World


class MatchMode(LevelMode):
    """The game mode in which up to four people join in a lobby, and play on a split screen."""

    def __init__(self, window: ModeHost) -> None:
        super().__init__(window)
        self.lobby = Lobby(window, self)

    @property
    def scheme(self) -> str:
        return DIRECT.name

    def play(self, game: Game) -> None:
        self.lobby.open(game.world)

    def play_saved(self, game: Game) -> None:
        self.lobby.play(game)
        game.countdown = COUNTDOWN  # Between rounds too.

    def take_pads(self, events: Sequence[PadEvent]) -> Sequence[PadEvent]:
        return self.lobby.take_pads(events)

    def restart_items(self) -> list[MenuItem]:
        lobby = self.lobby
        to_lobby = partial(lobby.open, self._window.game.world)
        items = [
            MenuItem("Restart", "restart", partial(self.after_offer_to_save, lobby.begin)),
            MenuItem("Lobby", "account-group", partial(self.after_offer_to_save, to_lobby)),
        ]
        seats = MenuItem("Seats", "account-multiple", lobby.open_seats, "Change who plays with what.")
        return [seats, *items] if lobby.seating.seats else items

    def ending_page(self, world: World, frame: int) -> Page:
        items = [
            MenuItem("Play again", "restart", self.lobby.begin),
            *self.saving.list_item(),
            MenuItem("Lobby", "account-group", partial(self.lobby.open, world)),
            recording_item(self._window),
            MenuItem("Quit to the title", "exit-to-app", self._window.show_title),
        ]
        verdict = verdict_of(world)
        tone: Tone = "good" if verdict.is_a_player else "plain"
        above, shortcuts = titled(world.level_name), self.saving.shortcuts(self.scheme)
        return Page(verdict.title, items, above, verdict.words, tone, is_grand=True, shortcuts=shortcuts)
