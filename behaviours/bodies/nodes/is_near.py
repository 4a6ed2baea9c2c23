"""A condition on distance."""

import math

from behaviours.bodies.body import BodyView
from behaviours.bodies.world_condition import WorldCondition
from behaviours.engine.declaring import param
from behaviours.keys.types import Point


class IsNear(WorldCondition):
    """Lets its node run only while a point or an actor is within a distance, walls or no walls."""

    icon = "ruler"
    search_words = "near, close, range, distance, within, far, proximity"
    label = "{target} within {within}"

    within: float = param(doc="The greatest distance, centre to centre.", unit="m", minimum=0, suggest=3.0)

    def passes(self, agent: BodyView, at: Point) -> bool:
        return math.dist(agent.at, at) <= self.within
