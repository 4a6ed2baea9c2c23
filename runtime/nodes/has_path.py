"""A condition on paths."""

import math

from behaviours import Point, param
from runtime.world.entities import Agent
from runtime.world.world_condition import WorldCondition


class HasPath(WorldCondition):
    """Lets its node run only while the agent could walk to a target."""

    icon = "map-marker-distance"
    label = "path to {target}"

    at_most: float | None = param(
        None, doc="The longest path that counts. Each test then plans one.", unit="m", minimum=0
    )

    def passes(self, agent: Agent, at: Point) -> bool:
        if not agent.surroundings.can_reach(at):
            return False
        if self.at_most is None or math.dist(agent.at, at) > self.at_most:
            return self.at_most is None
        corners = [agent.at, *agent.world.navigator.route(agent.at, at, agent.radius, 0.0, True).corners]
        return math.fsum(map(math.dist, corners, corners[1:])) <= self.at_most
