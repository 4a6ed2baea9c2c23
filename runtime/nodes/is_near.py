"""A condition on distance."""

import math

from behaviours import Actor, Point, PolledCondition, param


class IsNear(PolledCondition):
    """Lets its node run only while a point or an actor is within a distance, walls or no walls."""

    icon = "ruler"
    label = "{target} within {within}"

    target: Point | Actor = param(doc="What to measure to.")
    within: float = param(doc="The greatest distance, centre to centre.", unit="m", minimum=0, suggest=3.0)

    def check(self) -> bool:
        agent, target = self.mind.body, self.target
        if agent is None or (isinstance(target, str) and target not in agent.world.entities):
            return False
        return (
            math.dist(agent.at, agent.world.entities[target].at if isinstance(target, str) else target)
            <= self.within
        )
