"""Pickups, which an agent that collects takes by walking over them, if it has a use for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levels.document import Thing
from runtime.world import missions, population
from runtime.world.combat.acting import stock
from runtime.world.combat.harm import heal
from runtime.world.entities import Agent, Supply

if TYPE_CHECKING:
    from runtime.world.world import World

_REACH = 0.6  # Metres beyond its own radius.


def collect(world: World) -> None:
    for entity in [one for one in world.entities.values() if one.kind == "pickup"]:
        thing = world.level.things[str(entity.source)]
        near = world.agents_near(entity.at, entity.radius + _REACH) if thing.gives else ()
        if agent := next((agent for agent in near if _wants(agent, thing)), None):
            event = world.log.add_for(agent.id, "took", entity.id)
            if thing.ability and _takes_rounds(agent, thing):
                _give_rounds(agent, thing.ability, thing.rounds, event)
            heal(agent, thing.health, event)
            if thing.item:
                missions.carry(world, thing.item, 1)
            world.show("pickup", entity.id, (entity.at, thing.gives), event)
            population.remove(world, entity, event)


def _wants(agent: Agent, thing: Thing) -> bool:
    kind = agent.spec.archetype
    if thing.item:
        return kind.player
    is_hurt = thing.health > 0 and agent.health < agent.max_health
    return (kind.player if kind.collects is None else kind.collects) and (
        is_hurt or _takes_rounds(agent, thing)
    )


def _takes_rounds(agent: Agent, thing: Thing) -> bool:
    ability = agent.spec.abilities.get(name := thing.ability or "")
    return ability is not None and agent.supply(name).spare is not None and not 0 < ability.rank < agent.rank


def _give_rounds(agent: Agent, name: str, rounds: int, event: int) -> None:
    """A ranked weapon comes loaded, and takes the place of the one that the agent had picked up."""
    ability, old, held = agent.spec.abilities[name], agent.supply(name), agent.weapon
    is_new = bool(ability.rank) and name != held
    loaded = min(ability.magazine, rounds) if is_new else 0
    stock(
        agent, name, old._replace(loaded=old.loaded + loaded, spare=(old.spare or 0) + rounds - loaded), event
    )
    if is_new and held and agent.spec.abilities[held].rank and agent.supply(held).spare is not None:
        stock(agent, held, Supply(0, 0), event)
