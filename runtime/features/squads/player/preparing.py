"""The page on which a player chooses who goes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from runtime.features.profiles.player.cards import card_of, draw_card
from runtime.features.squads.choosing import candidates, places_in, required, usual_squad, why_refused
from runtime.features.squads.commands import ChooseSquad
from runtime.features.squads.game_fields import SquadState
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.host import ModeHost
from runtime.player.modes.pages import title_of
from runtime.player.modes.preparing import Preparation
from runtime.world.world import World


class SquadChoice(Preparation):
    """A switch for each unit, with its card. Choosing one too many drops the one chosen longest ago."""

    order = 80

    def __init__(self, window: ModeHost) -> None:
        super().__init__(window)
        self._level, self._specs = window.game.world.level, window.game.world.loaded.specs
        self._needed = required(self._level, self._specs)
        self._chosen = usual_squad(self._level, self._specs)

    @classmethod
    def applies_to(cls, world: World) -> bool:
        level, specs = world.level, world.loaded.specs
        return len(required(level, specs)) < places_in(level) < len(candidates(level, specs))

    def page(self, onward: MenuItem) -> Page:
        places, world = places_in(self._level), self.window.game.world
        items = []
        for own in candidates(self._level, self._specs):
            card = card_of(own, self._specs[own])
            note = "Always in the squad." if own in self._needed else ""
            art, toggle = partial(draw_card, card), partial(self._toggle, own)
            items.append(MenuItem(card.title, card.icon, toggle, note, is_on=own in self._chosen, art=art))
        go = partial(self._go, onward)
        items.append(replace(onward, run=go, value=f"{len(self._chosen)} of {places} chosen"))
        text = f"There {'is room for one' if places == 1 else f'are {places} places'}. The rest stay behind."
        return Page("Choose your squad", items, title_of(world.project, world.level_name), text, back=go)

    def repeat(self, earlier: World) -> None:
        units = SquadState.of(earlier.game_state).squad or ()
        if not why_refused(self._level, self._specs, units):  # An update may have changed who can go.
            self.window.game.send(ChooseSquad(units))

    def retry_items(self, go: Callable[[], object]) -> Iterator[MenuItem]:
        yield MenuItem("Change the squad", "account-switch", go, "Starts the level again.")

    def _toggle(self, own: str) -> None:
        if own not in self._chosen:
            if len(self._chosen) == places_in(self._level):
                self._chosen.remove(next(one for one in self._chosen if one not in self._needed))
            self._chosen.append(own)
        elif own not in self._needed:
            self._chosen.remove(own)

    def _go(self, onward: MenuItem) -> None:
        if not self._chosen:
            self.window.menu.say("Choose at least one.", "bad")
        elif onward.run:
            self.window.game.send(ChooseSquad(tuple(self._chosen)))
            onward.run()
