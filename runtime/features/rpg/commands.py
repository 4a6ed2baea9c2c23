"""Commands that set the hero's character, talents, augments and action bar. `agent` is the hero."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, naming
from behaviours.assets.problems import unknown
from behaviours.trees.catalog import classes_defined_in
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, hero, item_commands, talents, town_commands
from runtime.features.rpg.character import BAR_SLOTS, CONSUMABLE, Character
from runtime.features.rpg.commanding import hero_named
from runtime.world.command import Command

if TYPE_CHECKING:
    from runtime.world.world import World

MORE_COMMANDS = (*classes_defined_in(item_commands, Command), *classes_defined_in(town_commands, Command))


class Arrive(Command, frozen=True):
    """Makes the hero this character."""

    agent: str
    character: Character

    def apply(self, world: World) -> None:
        # As a recording will give it back, with no whole numbers in place of floats.
        hero.arrive(
            *hero_named(world, self.agent), msgspec.convert(msgspec.to_builtins(self.character), Character)
        )


class Learn(Command, frozen=True):
    """Spends a point on a talent, or takes one back."""

    is_input = True

    agent: str
    talent: Annotated[str, naming("talents", "The talent.")]
    refund: Annotated[bool, labelled("Take a point back")] = False

    def apply(self, world: World) -> None:
        rpg = hero_named(world, self.agent)[0]
        character = talents.with_point(rpg.rules, rpg.character, self.talent, -1 if self.refund else 1)
        if self.talent not in rpg.character.talents:
            character = augments.with_first_place(rpg.rules, character, self.talent)
        hero.change(rpg, character)


class SetAugment(Command, frozen=True):
    """Moves a learned augment to a spell that it suits. With no spell, it is taken off."""

    is_input = True

    agent: str
    talent: Annotated[str, naming("talents", "An augment.")]
    spell: Annotated[str, naming("abilities", "A known spell, or attack for the weapon's.")] = ""

    def apply(self, world: World) -> None:
        rpg = hero_named(world, self.agent)[0]
        hero.change(rpg, augments.moved(rpg.rules, rpg.character, self.talent, self.spell))


class Sustain(Command, frozen=True):
    """Switches a sustained talent on or off at once, as using it does after its wind-up."""

    is_input = True

    agent: str
    talent: Annotated[str, naming("talents", "A sustained talent.")]

    def apply(self, world: World) -> None:
        rpg = hero_named(world, self.agent)[0]
        known = [
            own for own, one in talents.learned(rpg.rules, rpg.character).items() if one.kind == "sustained"
        ]
        if self.talent not in known:
            raise ValueError(unknown("sustained talent", self.talent, known))
        hero.toggle(rpg, self.talent)


class SetBar(Command, frozen=True):
    """Puts an ability, a consumable or "" in a slot of the bar, from 0. If it was in another, they swap."""

    is_input = True

    agent: str
    slot: int
    ability: str

    def apply(self, world: World) -> None:
        rpg, agent = hero_named(world, self.agent)
        bar = list(rpg.character.bar)
        if not 0 <= self.slot < min(BAR_SLOTS, len(bar)):
            raise ValueError(f"the bar's slots are 0 to {BAR_SLOTS - 1}")
        usable = [CONSUMABLE + name for name, row in rpg.rules.items.items() if row.type == "consumable"]
        if self.ability and self.ability not in (known := [*abilities_of(agent.spec), *usable]):
            raise ValueError(unknown("ability", self.ability, known))
        if self.ability and self.ability in bar:
            bar[bar.index(self.ability)] = bar[self.slot]
        bar[self.slot] = self.ability
        world.update_state(hero=replace(rpg.character, bar=tuple(bar)))
