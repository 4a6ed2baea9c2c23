"""What a player does with a character, and the studio's way to make an item. `agent` is the hero."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, naming
from behaviours.assets.problems import unknown
from behaviours.keys.types import Point, checked_point
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, ground, hero, loot, questing, talents, townsfolk, trade, uniques
from runtime.features.rpg.character import BAR_SLOTS, CONSUMABLE, Character, Item, with_ledger
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rows import QUALITIES, Quality
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_rules import Town
from runtime.world.command import Command, agent_named
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World


class Arrive(Command, frozen=True):
    """Makes the hero this character."""

    agent: str
    character: Character

    def apply(self, world: World) -> None:
        # As a recording will give it back, with no whole numbers in place of floats.
        hero.arrive(
            *_hero(world, self.agent), msgspec.convert(msgspec.to_builtins(self.character), Character)
        )


class Equip(Command, frozen=True):
    """Wears or wields an item from the inventory: by default, in the first slot that is free."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]
    slot: str | None = None

    def apply(self, world: World) -> None:
        hero.equip(_hero(world, self.agent)[0], self.item, self.slot)


class Unequip(Command, frozen=True):
    """Puts what is in a slot back in the inventory."""

    is_input = True

    agent: str
    slot: str

    def apply(self, world: World) -> None:
        hero.unequip(_hero(world, self.agent)[0], self.slot)


class Consume(Command, frozen=True):
    """Uses up an item, such as a flask."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]

    def apply(self, world: World) -> None:
        hero.consume(*_hero(world, self.agent), self.item)


class Discard(Command, frozen=True):
    """Destroys items in the inventory."""

    is_input = True

    agent: str
    items: Annotated[tuple[int, ...], labelled("Items' numbers")]

    def apply(self, world: World) -> None:
        rpg, unwanted = _hero(world, self.agent)[0], set(self.items)
        rpg.inventory = [item for item in rpg.inventory if item.id not in unwanted]


class DropItems(Command, frozen=True):
    """Puts items from the inventory on the ground, where they can be picked up again."""

    is_input = True

    agent: str
    items: Annotated[tuple[int, ...], labelled("Items' numbers")]

    def apply(self, world: World) -> None:
        ground.put_down(*_hero(world, self.agent), self.items)


class PickUpItem(Command, frozen=True):
    """Picks up an item that lies within reach."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]

    def apply(self, world: World) -> None:
        ground.pick_up(*_hero(world, self.agent), self.item)


class Learn(Command, frozen=True):
    """Spends a point on a talent, or takes one back."""

    is_input = True

    agent: str
    talent: Annotated[str, naming("talents", "The talent.")]
    refund: Annotated[bool, labelled("Take a point back")] = False

    def apply(self, world: World) -> None:
        rpg = _hero(world, self.agent)[0]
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
        rpg = _hero(world, self.agent)[0]
        hero.change(rpg, augments.moved(rpg.rules, rpg.character, self.talent, self.spell))


class Sustain(Command, frozen=True):
    """Switches a sustained talent on or off at once, as using it does after its wind-up."""

    is_input = True

    agent: str
    talent: Annotated[str, naming("talents", "A sustained talent.")]

    def apply(self, world: World) -> None:
        rpg = _hero(world, self.agent)[0]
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
        rpg, agent = _hero(world, self.agent)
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


class SpawnItem(Command, frozen=True):
    """Drops an item. What is not given is rolled, and `stats` take the place of those that would be."""

    point: Point
    base: Annotated[str | None, naming("items", "By default, any."), labelled("Item")] = None
    quality: Quality | None = None
    level: int | None = None
    stats: Annotated[dict[str, float] | None, naming("stats", "In place of those that would be rolled.")] = (
        None
    )

    def apply(self, world: World) -> None:
        rpg, at = _rpg(world), checked_point(self.point)
        if self.quality not in (None, *QUALITIES):
            raise ValueError(unknown("quality", str(self.quality), QUALITIES))
        if self.level is not None and not 1 <= self.level <= 1000:
            raise ValueError("an item's level is from 1 to 1000")
        if blocker := world.grid.blocker(*at):
            raise ValueError(f"it would lie {blocker}")
        for name in (name for name in self.stats or () if name not in rpg.rules.stats):
            raise ValueError(unknown("stat", name, rpg.rules.stats))
        if not all(abs(amount) <= 1e9 for amount in (self.stats or {}).values()):
            raise ValueError("a stat's amount is from -1e9 to 1e9")
        if self.base is not None and self.base not in rpg.rules.items:
            raise ValueError(unknown("item", self.base, rpg.rules.items))
        level = self.level or RpgState.of(world.game_state).monster_level
        item = loot.roll_item(rpg.rules, rpg.dice, rpg.character.items_made, level, self.quality, self.base)
        hero.drop(
            rpg,
            item
            if self.stats is None
            else replace(item, stats=msgspec.convert(self.stats, dict[str, float])),
            at,
            world.log.end - 1,
        )


class TalkTo(Command, frozen=True):
    """Talks to one of the townsfolk who is within reach. It counts as a visit."""

    is_input = True

    agent: str
    person: str

    def apply(self, world: World) -> None:
        rpg, town, person = _facing(world, self.agent, self.person)
        questing.note_visit(rpg, town, person, world.show("talked", person.id, None, world.log.end - 1))


class AcceptQuest(Command, frozen=True):
    """Takes on a quest, whose giver is within reach."""

    is_input = True

    agent: str
    quest: Annotated[str, naming("quests", "The quest.")]

    def apply(self, world: World) -> None:
        questing.accept(*_at_giver(world, self.agent, self.quest), self.quest)


class HandInQuest(Command, frozen=True):
    """Is paid for a quest that is ready, by its giver, who is within reach."""

    is_input = True

    agent: str
    quest: Annotated[str, naming("quests", "The quest.")]

    def apply(self, world: World) -> None:
        rpg, town = _at_giver(world, self.agent, self.quest)
        hero.grow(rpg, questing.pay(rpg, town, self.quest), world.log.end - 1)


class BuyItem(Command, frozen=True):
    """Buys from a trader's stock. `number` says which of that ware's items, from 1."""

    is_input = True

    agent: str
    person: str
    ware: Annotated[str, naming("wares", "A row of the wares table.")]
    number: int = 1

    def apply(self, world: World) -> None:
        trade.buy(*_at_trader(world, self.agent, self.person), f"{self.ware} {self.number}")


class SellItems(Command, frozen=True):
    """Sells items in the inventory to a trader."""

    is_input = True

    agent: str
    person: str
    items: Annotated[tuple[int, ...], labelled("Items' numbers")]

    def apply(self, world: World) -> None:
        trade.sell(*_at_trader(world, self.agent, self.person)[:2], self.items)


class BuyBack(Command, frozen=True):
    """Undoes a sale, at any trader, for what was paid."""

    is_input = True

    agent: str
    person: str
    item: Annotated[int, labelled("Item's number")]

    def apply(self, world: World) -> None:
        trade.buy_back(*_at_trader(world, self.agent, self.person)[:2], self.item)


class ChooseFloor(Command, frozen=True):
    """Has a guide make the town's stairs lead, once, to a floor that has been reached."""

    is_input = True

    agent: str
    person: str
    floor: int

    def apply(self, world: World) -> None:
        rpg, _, person = _facing(world, self.agent, self.person)
        if not ((about := townsfolk.person_of(person)) and about.guides):
            raise ValueError(f"{person.id} is no guide")
        if not 1 <= self.floor <= rpg.character.deepest:
            raise ValueError(f"the floors that have been reached are 1 to {rpg.character.deepest}")
        world.update_state(hero=with_ledger(rpg.character, bound_for=self.floor))


class StashTransfer(Command, frozen=True):
    """The hero's side of a transfer that the stash has stored. `number` counts the character's transfers."""

    agent: str
    number: int
    put: tuple[int, ...] = ()
    taken: tuple[Item, ...] = ()

    def apply(self, world: World) -> None:
        rpg = _hero(world, self.agent)[0]
        character, gone = rpg.character, set(self.put)
        if self.number <= character.ledger.transfers:
            raise ValueError(f"transfer {self.number} has been made already")
        taken = msgspec.convert(msgspec.to_builtins(self.taken), list[Item])
        rpg.inventory = [item for item in rpg.inventory if item.id not in gone]
        rpg.inventory += [
            uniques.grown(rpg.rules, replace(item, id=own), character.level)
            for own, item in enumerate(taken, character.items_made)
        ]
        character = replace(character, items_made=character.items_made + len(taken))
        world.update_state(hero=with_ledger(character, transfers=self.number))


def _in_town(world: World, own: str) -> tuple[Rpg, Town, Agent]:
    rpg, agent = _hero(world, own)
    if rpg.town is None:
        raise ValueError('the project does not have "town" switched on')
    return rpg, rpg.town, agent


def _facing(world: World, own: str, other: str) -> tuple[Rpg, Town, Agent]:
    (rpg, town, agent), person = _in_town(world, own), agent_named(world, other)
    if not townsfolk.person_of(person):
        raise ValueError(f"{other} is not a townsperson")
    if not townsfolk.is_within_reach(agent, person):
        raise ValueError(f"{other} is more than {townsfolk.REACH:g} m away")
    return rpg, town, person


def _at_trader(world: World, own: str, other: str) -> tuple[Rpg, Town, Agent]:
    rpg, town, person = _facing(world, own, other)
    if not trade.is_trader(town, person.spec):
        raise ValueError(f"{other} does not trade")
    return rpg, town, person


def _at_giver(world: World, own: str, quest: str) -> tuple[Rpg, Town]:
    rpg, town, agent = _in_town(world, own)
    giver = questing.quest_named(town, quest).giver
    near = (one for one in townsfolk.townsfolk(world) if townsfolk.is_within_reach(agent, one))
    if not any(giver in one.spec.lineage for one in near):
        raise ValueError(f"no {giver} is within {townsfolk.REACH:g} m")
    return rpg, town


TOWN_COMMANDS = (TalkTo, AcceptQuest, HandInQuest, BuyItem, SellItems, BuyBack, ChooseFloor, StashTransfer)


def _rpg(world: World) -> Rpg:
    if (rpg := Rpg.find(world)) is None:
        raise ValueError('the project does not have "rpg" switched on')
    return rpg


def _hero(world: World, own: str) -> tuple[Rpg, Agent]:
    rpg = _rpg(world)
    if rpg.hero is None or rpg.hero.id != own:
        raise ValueError(f"{own} is not the hero, or is dead")
    return rpg, rpg.hero
