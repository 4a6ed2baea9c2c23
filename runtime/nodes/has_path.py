"""A condition on paths."""

import math

from behaviours import Point, param
from levels.vectors import length_along
from runtime.snapshots.entities import AgentView
from runtime.world.world_condition import WorldCondition


class HasPath(WorldCondition):
    """Lets its node run only while the agent could walk to a target."""

    icon = "map-marker-distance"
    search_words = "reachable, can reach, route, blocked"
    label = "path to {target}"

    at_most: float | None = param(
        None,
        doc="The longest path that counts. Each test then plans one.",
        unit="m",
        minimum=0,
        title="Longest path",
    )

    def passes(self, agent: AgentView, at: Point) -> bool:
        if self.at_most is None:
            return agent.surroundings.can_reach(at)
        if math.dist(agent.at, at) > self.at_most or not agent.surroundings.can_reach(at):
            return False
        way = agent.surroundings.way_to(at)
        return bool(way) and length_along(way) <= self.at_most
