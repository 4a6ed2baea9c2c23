"""The player's character in a world: arriving, what kills bring, picking things up, and its gear."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from behaviours.assets.problems import quoted, unknown
from behaviours.engine.dice import Dice
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.features.combat.missiles import Missile, land
from runtime.features.missions.game_fields import MissionState
from runtime.features.rpg import loot, questing, statuses, survivors, talents, trade, uniques
from runtime.features.rpg.character import SLOTS, Character, Delve, Drop, Item, with_experience
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.rules import Rules
from runtime.world import population
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg

MOST_DROPS = 120  # Of loot on the ground. Past this the oldest of the lowest quality goes.


def new_character(rules: Rules, character: Character) -> Character:
    """With the starting items, worn where they can be."""
    worn, carried = {}, []
    for own, base in enumerate(rules.options.starting_items):
        item = loot.roll_item(rules, Dice(0, base), own, 1, "common", base)
        if slot := next(
            (slot for slot, kind in SLOTS.items() if kind == item.type and slot not in worn), None
        ):
            worn[slot] = item
        else:
            carried.append(item)
    return replace(character, equipped=worn, inventory=tuple(carried), items_made=len(worn) + len(carried))


def arrive(rpg: Rpg, agent: Agent, character: Character) -> None:
    """The character takes the agent's place, and the monsters are scaled to it."""
    world, delve, cause = rpg.world, character.delve, rpg.world.log.end - 1
    rpg.inventory = [uniques.grown(rpg.rules, item, character.level) for item in character.inventory]
    character = uniques.with_worn_grown(rpg.rules, character)
    character = replace(talents.made_lawful(rpg.rules, character), inventory=(), delve=None)
    level = delve.level if delve else rpg.monster_level_for(character)
    world.update_state(hero=character, monster_level=level)
    slain = survivors.slain_of(rpg, delve) if delve else set()
    for other in list(world.agents.values()):
        if other.id in slain and other is not agent:
            population.remove(world, other, cause)
        else:
            rpg.refit(other, cause, is_healed=True)
    hold_statuses(rpg, agent)
    if delve:
        tiles = {place: "." for place in delve.broken if _is_breakable(rpg, place)}
        world.lay_tiles(world.changed_tiles | tiles)
        world.update_state(drops=delve.drops, done=delve.done)
        if delve.coins:
            world.update_state(coins=delve.coins)
        survivors.put_back(rpg, delve.living, cause)
        population.put(agent, agent.surroundings.floor_near(delve.at))
        world.bodies.set(agent.row, health=max(1.0, delve.health), mana=delve.mana)
        rpg.refit(agent, cause)


def _is_breakable(rpg: Rpg, place: tuple[int, int]) -> bool:
    """An update may have built a wall where a barrel stood."""
    grid = rpg.world.level.grid
    return grid.holds(*place) and bool(grid.strength[place[1], place[0]])


def snapshot(rpg: Rpg) -> Character:
    """The whole character, to be stored. While its level goes on, it has all that is needed to come back."""
    world, agent, game_state = rpg.world, rpg.hero, rpg.world.game_state
    delve = None
    if agent and world.outcome is None:
        slain = tuple(own for own in world.level.agents if own not in world.agents)
        broken = tuple(
            place for place in world.changed_tiles if world.level.grid.strength[place[1], place[0]]
        )
        figures = agent.at, agent.health, rpg.mana_of(agent)
        delve = Delve(
            world.engine.seed,
            RpgState.of(game_state).monster_level,
            *figures,
            slain,
            broken,
            RpgState.of(game_state).drops,
            MissionState.of(game_state).done,
            survivors.survivors_of(rpg),
            coins=RpgState.of(game_state).coins or (),
        )
    character = replace(rpg.character, inventory=tuple(rpg.inventory), delve=delve)
    return character if delve else leaving(character, RpgState.of(game_state).drops)


def leaving(character: Character, lying: tuple[Drop, ...]) -> Character:
    """One that leaves a place for good. It takes back what it dropped there, which would else be lost."""
    own = (one.item for one in lying if one.is_dropped)
    return replace(character, inventory=(*character.inventory, *own), delve=None)


def change(rpg: Rpg, character: Character, is_healed: bool = False) -> None:
    rpg.world.update_state(hero=uniques.with_worn_grown(rpg.rules, character))
    if agent := rpg.hero:
        hold_statuses(rpg, agent)
        rpg.refit(agent, rpg.world.log.end - 1, is_healed)


def hold_statuses(rpg: Rpg, agent: Agent) -> None:
    """Makes the statuses that it holds those of the sustained talents that are on."""
    known = talents.learned(rpg.rules, rpg.character)
    wanted = [known[name].status for name in rpg.character.sustained if name in known]
    for name, one in list(rpg.afflictions.get(agent.id, {}).items()):
        if one.until is None and name not in wanted:
            statuses.lift(rpg, agent, name)
    for name in wanted:
        statuses.inflict(rpg, agent, name, agent.id, 0.0, None, held=True)


def toggle(rpg: Rpg, name: str) -> None:
    on = rpg.character.sustained
    sustained = tuple(own for own in on if own != name) if name in on else (*on, name)
    change(rpg, replace(rpg.character, sustained=sustained))


def grow(rpg: Rpg, character: Character, cause: int) -> None:
    """Takes on a character that has gained experience. A new level heals it."""
    if character.level > rpg.character.level and rpg.hero:
        rpg.world.show("level_up", rpg.hero.id, (rpg.hero.at, character.level), cause)
        rpg.inventory = [uniques.grown(rpg.rules, item, character.level) for item in rpg.inventory]
        change(rpg, character, is_healed=True)
    else:
        rpg.world.update_state(hero=character)


def reward(rpg: Rpg, slain: Agent, cause: int) -> None:
    sheet, old = rpg.sheets[slain.id], rpg.character
    rarity, pay = sheet.creature.rarity, rpg.rules.options.reward_on(old.difficulty)
    gained = sheet.creature.experience * sheet.level * (rpg.rules.options.elite if rarity == "elite" else 1)
    character = with_experience(old, gained * pay)
    grow(rpg, character, cause)
    if rpg.town:
        questing.note_kill(rpg, rpg.town, slain, cause)
        trade.drop_coins(rpg, rpg.town, slain, gained)
    for item in loot.roll_drops(rpg.rules, rpg.dice, sheet.level, rarity, character.items_made, pay):
        step = offset((0.0, 0.0), rpg.dice.uniform(0, 360), rpg.dice.uniform(0.3, 1.2))
        drop(rpg, item, slain.surroundings.floor_towards(slain.at, step), cause)


def drop(rpg: Rpg, item: Item, at: Point, cause: int | None) -> None:
    """The item's id is the character's `items_made`."""
    drops = list(RpgState.of(rpg.world.game_state).drops)
    if len(spare := [one for one in drops if not one.is_dropped]) >= MOST_DROPS:
        drops.remove(min(spare, key=lambda one: QUALITIES.index(one.item.quality)))
    rpg.world.update_state(
        drops=(*drops, Drop(item, at)), hero=replace(rpg.character, items_made=item.id + 1)
    )
    rpg.world.show("drop", item.title, (at, item.quality), cause)


def equip(rpg: Rpg, own: int, slot: str | None) -> None:
    """With no slot, the first that is free, or else the first. Raises `ValueError`."""
    item, worn = _carried(rpg, own), rpg.character.equipped
    fitting = [name for name, kind in SLOTS.items() if kind == item.type]
    if not fitting or (slot and slot not in fitting):
        raise ValueError(f"{item.title} cannot be worn{f' as {quoted(slot)}' if slot else ''}")
    slot = slot or next((name for name in fitting if name not in worn and name != "off hand"), fitting[0])
    rpg.inventory = [one for one in rpg.inventory if one is not item]
    if slot in worn:
        rpg.inventory.append(worn[slot])
    change(rpg, replace(rpg.character, equipped=worn | {slot: item}))


def unequip(rpg: Rpg, slot: str) -> None:
    worn = dict(rpg.character.equipped)
    if slot not in worn:
        raise ValueError(
            f"nothing is worn as {quoted(slot)}" if slot in SLOTS else unknown("slot", slot, SLOTS)
        )
    rpg.inventory = [*rpg.inventory, worn.pop(slot)]
    change(rpg, replace(rpg.character, equipped=worn))


def consume(rpg: Rpg, agent: Agent, own: int) -> None:
    item, world = _carried(rpg, own), rpg.world
    if item.type != "consumable" or item.spell not in rpg.rules.spells:
        raise ValueError(f"{item.title} cannot be used up")
    rpg.inventory = [one for one in rpg.inventory if one is not item]
    spell = rpg.rules.spell(item.spell)
    spell = replace(spell, damage=spell.damage * rpg.sheets[agent.id].stats.more("potions"))
    event = world.log.add_for(agent.id, "used", item.spell, None, world.log.end - 1)
    land(world, Missile.sent_by(agent, item.spell, spell, agent.at, event), agent.at, agent)


def _carried(rpg: Rpg, own: int) -> Item:
    item = next((one for one in rpg.inventory if one.id == own), None)
    if item is None:
        raise ValueError(f"it carries no item {own}")
    return item
