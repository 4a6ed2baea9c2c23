"""The hero's dealings with townsfolk and the stash."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, naming
from runtime.features.rpg import hero, questing, townsfolk, trade, uniques
from runtime.features.rpg.character import Item, with_ledger
from runtime.features.rpg.commanding import hero_named
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_rules import Town
from runtime.world.command import Command, agent_named
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World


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
        rpg = hero_named(world, self.agent)[0]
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
    rpg, agent = hero_named(world, own)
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
