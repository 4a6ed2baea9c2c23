"""A condition on distance."""

import math

from behaviours import Point, param
from runtime.snapshots.entities import AgentView
from runtime.world.world_condition import WorldCondition


class IsNear(WorldCondition):
    """Lets its node run only while a point or an actor is within a distance, walls or no walls."""

    icon = "ruler"
    search_words = "near, close, range, distance, within, far, proximity"
    label = "{target} within {within}"

    within: float = param(doc="The greatest distance, centre to centre.", unit="m", minimum=0, suggest=3.0)

    def passes(self, agent: AgentView, at: Point) -> bool:
        return math.dist(agent.at, at) <= self.within
