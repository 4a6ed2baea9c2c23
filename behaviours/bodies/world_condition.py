"""The base of conditions on a point or an actor."""

import math
from collections.abc import Mapping
from typing import Any

from behaviours.engine.attachments import PolledCondition
from behaviours.engine.declaring import param
from behaviours.keys.types import Actor, Point, shown


class WorldCondition(PolledCondition):
    """The base of conditions on a point or an actor in the world.

    With no world, or a target that is unset or has gone, it refuses, whichever answer it wants.
    """

    target: Point | Actor = param(doc="What to test.")
    want: bool = param(
        True, doc="Turn this off to let the node run only while the test fails.", title="Must be true"
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return ("not " if text["want"] == "false" else "") + super().phrase(text)

    def passes(self, agent: Any, at: Point) -> bool:
        raise NotImplementedError

    def objection(self) -> str:
        agent = self.mind_view.body
        if (at := agent.surroundings.place_of(self.target)) is None:
            return f"{self.target} has gone"
        gap, angle = math.dist(agent.at, at), agent.angle_to(at)
        return f"{shown(self.target)} is {gap:.1f} m away, and {angle:.0f}° from straight ahead"

    def check(self) -> bool:
        agent = self.mind_view.body
        at = agent.surroundings.place_of(self.target) if agent else None
        return at is not None and self.passes(agent, at) == self.want
