"""What the player's window asks of a kind of game."""

from collections.abc import Sequence

from runtime.player.inputs.pads import PadEvent
from runtime.player.running.game import Game


class GameMode:
    """The base of a kind of game: its title page, screen, controls, HUD, pause page and saves.

    A window makes one when it first needs it, and keeps it.
    """

    @property
    def scheme(self) -> str:
        """The control scheme that it is played with."""
        raise NotImplementedError

    def title_level(self) -> str:
        """The level that plays itself behind the title."""
        raise NotImplementedError

    def open_title(self) -> None:
        raise NotImplementedError

    def play(self, game: Game) -> None:
        """Takes a level at its start. It gives the window a screen, now or after some menus."""
        raise NotImplementedError

    def play_saved(self, game: Game) -> None:
        """Takes a world that has been restored from a save."""
        self.play(game)

    def open_pause(self, why: str) -> None:
        """`why` is empty if the player asked for it."""
        raise NotImplementedError

    def quick_save(self) -> None:
        raise NotImplementedError

    def quick_load(self) -> None:
        """A mode with no way back leaves the action out of its scheme."""

    def tick(self) -> None:
        """Called for each tick of the window while its screen shows, paused or not."""

    def take_pads(self, events: Sequence[PadEvent]) -> Sequence[PadEvent]:
        """Called whichever screen shows. Returns the events that are left for the menu or the screen."""
        return events

    def warn_of_loss(self) -> bool:
        """As the window is closed in mid-game. Returns whether it has asked something, and so stays open."""
        raise NotImplementedError

    def leave(self) -> None:
        """Its screen is about to go."""
