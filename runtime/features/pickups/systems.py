"""Pickups, which an agent that collects takes by walking over them, if it has a use for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levels.document import Thing
from runtime.features.combat.acting import stock
from runtime.features.combat.agent_fields import Supply
from runtime.features.combat.harm import heal
from runtime.features.combat.weapons import abilities_of, rank_of, supply_of, weapon_of
from runtime.features.missions.systems import carry, take_loot
from runtime.features.pickups.archetype_fields import Collector
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world import population
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    pass

_REACH = 0.6  # Metres beyond its own radius.


class Pickups(Feature):
    """The feature that gives each pickup to the first agent on it who wants it."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(loaded.level.things)

    @system("rules", order=70, every=0.1)
    def collect(self) -> None:
        world = self.world
        for entity in [one for one in world.entities.values() if one.kind == "pickup"]:
            thing = world.level.things[str(entity.source)]
            near = world.agents_near(entity.at, entity.radius + _REACH) if thing.gives else ()
            if agent := next((agent for agent in near if _wants(agent, thing)), None):
                event = world.log.add_for(agent.id, "took", entity.id)
                if thing.ability and _takes_rounds(agent, thing):
                    _give_rounds(agent, thing.ability, thing.rounds, event)
                heal(agent, thing.health, event)
                if thing.item:
                    carry(world, thing.item, 1)
                take_loot(world, thing)
                world.show("pickup", entity.id, (entity.at, thing.gives), event)
                population.remove(world, entity, event)


def _wants(agent: Agent, thing: Thing) -> bool:
    kind = agent.spec.archetype
    if thing.item or thing.worth:
        return kind.player
    is_hurt = thing.health > 0 and agent.health < agent.max_health
    collects = Collector.of(kind).collects
    return (kind.player if collects is None else collects) and (is_hurt or _takes_rounds(agent, thing))


def _takes_rounds(agent: Agent, thing: Thing) -> bool:
    ability = abilities_of(agent.spec).get(name := thing.ability or "")
    return (
        ability is not None
        and supply_of(agent, name).spare is not None
        and not 0 < ability.rank < rank_of(agent)
    )


def _give_rounds(agent: Agent, name: str, rounds: int, event: int) -> None:
    """A ranked weapon comes loaded, and takes the place of the one that the agent had picked up."""
    ability, old, held = abilities_of(agent.spec)[name], supply_of(agent, name), weapon_of(agent)
    is_new = bool(ability.rank) and name != held
    loaded = min(ability.magazine, rounds) if is_new else 0
    stock(
        agent, name, old._replace(loaded=old.loaded + loaded, spare=(old.spare or 0) + rounds - loaded), event
    )
    if is_new and held and abilities_of(agent.spec)[held].rank and supply_of(agent, held).spare is not None:
        stock(agent, held, Supply(0, 0), event)


FEATURES = (Pickups,)
