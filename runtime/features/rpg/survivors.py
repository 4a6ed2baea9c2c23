"""Notes how a floor's living agents stand, and puts them back so when the character returns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from behaviours.assets.problems import BadInput
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.stagger import unbalance
from runtime.features.rpg import minions, statuses
from runtime.features.rpg.character import Delve
from runtime.features.rpg.sheets import Affliction, Minion
from runtime.features.rpg.survivor import BorneStatus, Service, Survivor
from runtime.world import population
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg


def survivors_of(rpg: Rpg) -> tuple[Survivor, ...]:
    """The hero is among them."""
    world, frame, found = rpg.world, rpg.world.frame, []
    names = ("x", "y", "facing", "health", "max_health", "mana", "max_mana")
    rows = world.bodies.rows[list(names)].tolist()
    for own, agent in world.agents.items():
        x, y, facing, health, max_health, mana, max_mana = rows[agent.row]
        borne = tuple(
            BorneStatus(name, max(0, one.until - frame), one.by, one.rate)
            for name, one in rpg.afflictions.get(own, {}).items()
            if one.until is not None  # The character itself knows what it sustains.
        )
        service = None
        if minion := rpg.minions.get(own):
            service = Service(minion.master, max(0, minion.until - frame), minion.might, minion.level)
        found.append(
            Survivor(
                own,
                agent.placement.archetype or "",
                (x, y),
                facing % 360,
                _share(health, max_health),
                _share(mana, max_mana),
                borne,
                None if isinstance(agent.source, str) else agent.source,
                service,
            )
        )
    return tuple(found)


def slain_of(rpg: Rpg, delve: Delve) -> set[str]:
    """The dead stay dead though an update has changed a floor's kinds of monster.

    A cave numbers its monsters by their packs, as in `rat 12`, and a boss is known by its mission.
    """
    level, slain = rpg.world.level, set(delve.slain)
    if level.floor and (gone := slain - level.agents.keys()):
        numbers = {own.rpartition(" ")[2] for own in gone if " " in own}
        slain.update(own for own in level.agents if own.rpartition(" ")[2] in numbers)
        for mission in level.missions.values():
            if mission.kind == "defeat" and mission.id in delve.done:
                slain.update(mission.targets)
    return slain


def put_back(rpg: Rpg, survivors: Sequence[Survivor], cause: int) -> None:
    """One that an update has removed, or has made something else of, is left as the level has it."""
    agents = {one.id: agent for one in survivors if (agent := _agent_for(rpg, one))}
    ids = {own: agent.id for own, agent in agents.items()}
    for one in survivors:
        if agent := agents.get(one.id):
            _restore(rpg, agent, one, ids, cause)


def _share(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else 1.0


def _agent_for(rpg: Rpg, one: Survivor) -> Agent | None:
    world = rpg.world
    if not world.grid.holds(*one.at):
        return None
    if one.spawned is None:
        agent = world.agents.get(one.id)
        return agent if agent and (agent.placement.archetype or "") == one.archetype else None
    try:
        return population.spawn_as(world, one.spawned)
    except (BadInput, ValueError):
        return None


def _restore(rpg: Rpg, agent: Agent, one: Survivor, ids: dict[str, str], cause: int) -> None:
    """`ids` gives each one's id now, which differs if it was spawned."""
    world = rpg.world
    for borne in one.statuses:
        if status := rpg.rules.statuses.get(borne.name):
            until, due, by = (
                world.frame + borne.left,
                world.frame + statuses.TICK,
                ids.get(borne.by, borne.by),
            )
            afflictions = rpg.afflictions.setdefault(agent.id, {})
            afflictions.setdefault(borne.name, Affliction(until, due, by, borne.rate, cause))
            if status.stuns and borne.left:
                unbalance(agent, borne.left / FRAMES_A_SECOND, 0.0, cause)
    if service := one.service:
        master = ids.get(service.master, service.master)
        minions.enlist(
            rpg, agent, Minion(master, world.frame + service.left, service.might, service.level), cause
        )
    elif one.statuses:
        rpg.refit(agent, cause)
    if not agent.placement.mounted:
        population.put(agent, one.at)
    own = world.bodies.rows[agent.row]
    world.bodies.set(
        agent.row,
        facing=one.facing % 360,
        health=max(min(1.0, own["max_health"]), one.health * own["max_health"]),
        mana=one.mana * own["max_mana"],
    )
    rpg.refit(agent, cause)
