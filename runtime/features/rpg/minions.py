"""Summoned agents, which fight for their master's team for a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.assets.problems import BadInput
from behaviours.engine.clock import frames
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.options import MASTER
from runtime.features.rpg.sheets import Minion
from runtime.world import population
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg


def summon(rpg: Rpg, master: Agent, ability: Ability, at: Point, cause: int) -> None:
    """It tops the master's minions of that kind up to the ability's count."""
    world, sheet, spell = rpg.world, rpg.sheets[master.id], Spell.of(ability)
    kept = [
        own for own in of_master(rpg, master.id) if world.agents[own].placement.archetype == spell.summons
    ]
    for _ in range(spell.summon_count + int(sheet.stats["minion_count"]) - len(kept)):
        place = master.surroundings.floor_towards(at, offset((0.0, 0.0), rpg.dice.uniform(0, 360), 1.2))
        fields = {"archetype": spell.summons, "at": list(place), "team": master.team}
        try:
            minion = population.spawn_as(world, fields)
        except (BadInput, ValueError) as error:
            world.log.add_for(master.id, "reject", "summon", str(error), cause)
            return
        might = sheet.stats.more("minions")
        terms = Minion(master.id, world.frame + frames(spell.summon_seconds), might, sheet.level)
        enlist(rpg, minion, terms, world.show("summon", minion.id, minion.at, cause))


def enlist(rpg: Rpg, agent: Agent, terms: Minion, cause: int) -> None:
    """Makes an agent that has just been spawned a minion."""
    rpg.minions[agent.id] = terms
    rpg.refit(agent, cause, is_healed=True)
    has_key = agent.mind and MASTER in agent.keys and agent.mind.keys[MASTER].spec.type.name == "actor"
    if has_key and terms.master in rpg.world.agents:
        agent.fill(MASTER, terms.master, cause)


def of_master(rpg: Rpg, master: str) -> list[str]:
    return [own for own, minion in rpg.minions.items() if minion.master == master]


def dismiss_the_spent(rpg: Rpg) -> None:
    world = rpg.world
    for own, minion in list(rpg.minions.items()):
        if minion.until <= world.frame or minion.master not in world.agents:
            population.remove(world, world.agents[own], world.show("summon", own, world.agents[own].at, None))
