"""The page that says whom a player is up against."""

from collections.abc import Iterator
from functools import partial

from runtime.features.profiles.kinds import kinds_met
from runtime.features.profiles.player.cards import card_of, draw_card
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.pages import title_of
from runtime.player.modes.preparing import Preparation
from runtime.world.world import World

_TITLE = "Who is out there"


class KindsMet(Preparation):
    """A row and a card for each kind of agent in the level that has a profile."""

    order = 20

    @classmethod
    def applies_to(cls, world: World) -> bool:
        return bool(kinds_met(world))

    def page(self, onward: MenuItem) -> Page:
        world = self.window.game.world
        cards = [card_of(title, spec)._replace(title=title) for title, spec in kinds_met(world).items()]
        items = [
            MenuItem(one.title, one.icon, None, one.advice, art=partial(draw_card, one)) for one in cards
        ]
        text = "In the level, point at one to read this again."
        return Page(
            _TITLE, [*items, onward], title_of(world.project, world.level_name), text, back=onward.run
        )

    def pause_items(self) -> Iterator[MenuItem]:
        menu = self.window.menu
        page = partial(self.page, MenuItem("Back", "arrow-left", menu.back))
        yield MenuItem(_TITLE, "account-search", partial(menu.push, page))
