"""Looking out for a better gun."""

import math

from behaviours import Key, Service, key_param, param
from runtime.features.combat.weapons import abilities_of, rank_of
from runtime.features.senses.perceiving import can_see
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent


class SpotWeapon(Service):
    """Writes the nearest pickup in sight, and within reach, whose weapon outranks the agent's own.

    It keeps to one until that is taken or is no longer better, and writes none while there is none.
    """

    icon = "pistol"
    search_words = "pickup, pick up, loot, item, weapon, gun"
    label = "into {into}"

    into: Key = key_param(
        doc="The key that gets the pickup.", types=("actor",), writes=True, title="Put pickup in"
    )
    interval: float = param(0.25, doc="Time between looks.", unit="s", minimum=0, title="Looks every")

    def run(self) -> None:
        agent: Agent | None = self.mind.body
        if agent is None:
            return
        better = [one for one in agent.world.entities.values() if _is_better(agent, one)]
        if not any(one.id == self.into.value for one in better):
            around = agent.surroundings
            found = (one for one in better if can_see(agent, one.id) and around.can_reach(one.at))
            nearest = min(found, key=lambda one: math.dist(one.at, agent.at), default=None)
            self.into.set(nearest.id if nearest else None)


def _is_better(agent: Agent, entity: EntityView) -> bool:
    name = agent.world.level.things[str(entity.source)].ability if entity.kind == "pickup" else None
    ability = abilities_of(agent.spec).get(name or "")
    return ability is not None and ability.rank > rank_of(agent)
