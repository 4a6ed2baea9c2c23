"""Accepting quests, moving them on, and paying for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from behaviours.assets.problems import quoted, unknown
from behaviours.engine.dice import Dice
from runtime.features.rpg.character import Character, with_experience, with_ledger
from runtime.features.rpg.quests import is_quarry, need_of, reward_item, state_of
from runtime.features.rpg.town_rows import Quest, QuestState
from runtime.features.rpg.town_rules import Town

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg
    from runtime.world.entities import Agent

_REFUSALS: dict[QuestState, str] = {
    "locked": "is not on offer yet",
    "offered": "has not been accepted",
    "active": "is under way",
    "ready": "is waiting to be handed in",
    "done": "has been paid for already",
}


def accept(rpg: Rpg, town: Town, name: str) -> None:
    """This and the next raise `ValueError`."""
    _expect(town, rpg.character, name, "offered")
    active = rpg.character.ledger.active | {name: 0}
    rpg.world.update_state(hero=with_ledger(rpg.character, active=active))
    rpg.world.show("quest_accepted", name, None, rpg.world.log.end - 1)


def pay(rpg: Rpg, town: Town, name: str) -> Character:
    """Returns the character as it is to be. One change closes the quest and pays, so no save has half."""
    character = rpg.character
    _expect(town, character, name, "ready")
    quest, ledger = town.quests[name], character.ledger
    if item := reward_item(rpg.rules, character, name, quest):
        rpg.inventory = [*rpg.inventory, item]
        character = replace(character, items_made=item.id + 1)
    rpg.world.show("quest_paid", name, None, rpg.world.log.end - 1)
    return with_ledger(
        with_experience(character, quest.experience),
        coins=ledger.coins + quest.coins,
        active={own: count for own, count in ledger.active.items() if own != name},
        paid=ledger.paid | {name: ledger.paid.get(name, 0) + 1},
    )


def note_kill(rpg: Rpg, town: Town, slain: Agent, cause: int) -> None:
    world = rpg.world
    for name, quest in _under_way(town, rpg.character):
        if is_quarry(quest, slain.spec, world.level.floor):
            luck = Dice(world.seed, f"{name} {slain.id} {world.frame}").uniform(0, 100)
            if quest.kind == "slay" or luck < quest.chance:
                _advance(rpg, name, quest, cause)


def note_visit(rpg: Rpg, town: Town, person: Agent, cause: int) -> None:
    for name, quest in _under_way(town, rpg.character):
        if quest.kind == "visit" and quest.target in person.spec.lineage:
            _advance(rpg, name, quest, cause)


def _under_way(town: Town, character: Character) -> list[tuple[str, Quest]]:
    """One that an update has removed is kept in the character, and passed over."""
    known = (name for name in character.ledger.active if name in town.quests)
    return [(name, town.quests[name]) for name in known if state_of(town, character, name) == "active"]


def _advance(rpg: Rpg, name: str, quest: Quest, cause: int) -> None:
    active = rpg.character.ledger.active
    count = active[name] + 1
    rpg.world.update_state(hero=with_ledger(rpg.character, active=active | {name: count}))
    rpg.world.show("quest_ready" if count >= need_of(quest) else "quest_advanced", name, count, cause)


def quest_named(town: Town, name: str) -> Quest:
    if name not in town.quests:
        raise ValueError(unknown("quest", name, town.quests))
    return town.quests[name]


def _expect(town: Town, character: Character, name: str, wanted: QuestState) -> None:
    if (state := state_of(town, character, name)) != wanted:
        raise ValueError(f"the quest {quoted(name)} {_REFUSALS[state]}")
