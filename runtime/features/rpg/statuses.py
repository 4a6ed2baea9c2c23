"""Statuses: inflicting them, their damage over time, and their end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.combat import harm
from runtime.features.combat.stagger import unbalance
from runtime.features.rpg.sheets import Affliction
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg

TICK = 30  # Frames.


def inflict(
    rpg: Rpg, agent: Agent, name: str, by: str, blow: float, cause: int | None, held: bool = False
) -> None:
    """One that it bears already starts again, and keeps the higher damage."""
    world, status, source = rpg.world, rpg.rules.statuses.get(name), rpg.sheet_of(by)
    if status is None or agent.id not in world.agents:
        return
    stats = rpg.sheets[agent.id].stats
    is_immune = (status.damage > 0 or status.share) and stats[f"{status.damage_type}_resistance"] >= 100
    if status.harmful and (is_immune or rpg.chance(stats["saves"])):
        world.log.add_for(agent.id, "shrugged", name, None, cause)
        return
    seconds = status.seconds * (source.stats.more("curses") if status.harmful else 1)
    rate = status.damage * source.might * source.stats.more("spell_power", f"{status.damage_type}_increase")
    borne = rpg.afflictions.setdefault(agent.id, {})
    old, until = borne.get(name), None if held else world.frame + frames(seconds)
    event = world.log.add_for(agent.id, "afflicted", name, by, cause)
    borne[name] = Affliction(
        None if old and old.until is None else until,
        old.due if old else world.frame + TICK,
        by,
        max(rate + status.share * blow, old.rate) if old else rate + status.share * blow,
        event,
    )
    if old is None:
        rpg.refit(agent, event)
    if status.stuns:
        unbalance(agent, seconds, 0.0, event)


def lift(rpg: Rpg, agent: Agent, name: str) -> None:
    if old := rpg.afflictions.get(agent.id, {}).pop(name, None):
        if not rpg.afflictions[agent.id]:
            del rpg.afflictions[agent.id]
        rpg.refit(agent, rpg.world.log.add_for(agent.id, "relieved", name, None, old.event))


def wear_on(rpg: Rpg) -> None:
    world, frame = rpg.world, rpg.world.frame
    pending = [
        (own, name, one)
        for own, borne in rpg.afflictions.items()
        for name, one in borne.items()
        if one.due <= frame or (one.until is not None and one.until <= frame)
    ]
    for own, name, one in pending:
        status = rpg.rules.statuses.get(name)
        if own in world.agents and status and one.due <= frame:
            one.due += TICK
            agent = world.agents[own]
            near = world.agents_near(agent.at, status.aura) if status.aura else ()
            victims = [other for other in near if agent.is_hostile_to(other.id)] if status.aura else [agent]
            if one.rate:
                for victim in victims:
                    amount = one.rate * TICK / FRAMES_A_SECOND
                    if amount < 0:
                        harm.heal(victim, -amount, one.event)
                    else:
                        rpg.wound(victim, amount, status.damage_type, one.by, name, "", one.event)
        if own in world.agents and (status is None or (one.until is not None and one.until <= frame)):
            lift(rpg, world.agents[own], name)
