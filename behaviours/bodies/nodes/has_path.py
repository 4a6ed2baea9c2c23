"""A condition on paths."""

import math

from behaviours.bodies.body import BodyView
from behaviours.bodies.ways import length_along
from behaviours.bodies.world_condition import WorldCondition
from behaviours.engine.declaring import param
from behaviours.keys.types import Point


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

    def passes(self, agent: BodyView, at: Point) -> bool:
        if self.at_most is None:
            return agent.surroundings.can_reach(at)
        if math.dist(agent.at, at) > self.at_most or not agent.surroundings.can_reach(at):
            return False
        way = agent.surroundings.way_to(at)
        return bool(way) and length_along(way) <= self.at_most
