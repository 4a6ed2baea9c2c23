"""The pages between a level's briefing and its start. A feature adds its own in `player/preparing.py`."""

from collections.abc import Callable, Iterable

from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.host import ModeHost
from runtime.plugins.discovery import classes_of
from runtime.world.world import World


class Preparation:
    """The base of a page that a player goes through before a level, whose world has yet to take a step."""

    order = 50  # A lower one comes first.

    def __init__(self, window: ModeHost) -> None:
        self.window = window

    @classmethod
    def applies_to(cls, world: World) -> bool:
        raise NotImplementedError

    def page(self, onward: MenuItem) -> Page:
        """It is made anew after each change. `onward` leads to the next, or begins the level."""
        raise NotImplementedError

    def repeat(self, earlier: World) -> None:
        """The level has been restarted with no pages. It makes the choices of that run again."""

    def pause_items(self) -> Iterable[MenuItem]:
        return ()

    def retry_items(self, go: Callable[[], object]) -> Iterable[MenuItem]:
        """For the pause menu and the level's end. `go` starts the level afresh, with its pages."""
        return ()


def preparations(window: ModeHost) -> list[Preparation]:
    """For the level that the window shows."""
    kinds = sorted(classes_of("player.preparing", Preparation), key=lambda kind: kind.order)
    return [kind(window) for kind in kinds if kind.applies_to(window.game.world)]
