"""A condition on direction."""

from typing import Literal

from behaviours.bodies.body import BodyView
from behaviours.bodies.world_condition import WorldCondition
from behaviours.engine.declaring import param
from behaviours.keys.types import Point


class InCone(WorldCondition):
    """Lets its node run only while the agent faces a target, or a target that is an actor faces the agent."""

    icon = "angle-acute"
    search_words = "facing, in front, behind, angle, field of view"
    label = "{target} within {half_angle} of {whose} facing"

    half_angle: float = param(
        45.0,
        doc="The cone's width to each side.",
        unit="°",
        minimum=0,
        maximum=180,
        title="Angle to each side",
    )
    whose: Literal["own", "its"] = param(
        "own",
        doc="Whose facing: the agent's own, or the target's.",
        title="Whose cone",
        choices={"own": "this agent's", "its": "the target's"},
    )

    def passes(self, agent: BodyView, at: Point) -> bool:
        if self.whose == "own":
            return agent.angle_to(at) <= self.half_angle
        return (
            isinstance(self.target, str)
            and agent.world.entities[self.target].angle_to(agent.at) <= self.half_angle
        )
