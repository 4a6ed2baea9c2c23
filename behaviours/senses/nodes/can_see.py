"""A condition on sight."""

from typing import Any, Literal

from behaviours.bodies.body import BodyView
from behaviours.bodies.world_condition import WorldCondition
from behaviours.engine.declaring import param
from behaviours.keys.types import Point
from behaviours.senses.cones import is_in_view


class CanSee(WorldCondition):
    """Lets its node run only while there is a clear line to a target, or a clear shot, or it is in view."""

    icon = "eye-check"
    search_words = "see, sight, visible, line of sight, vision, spot, notice, detect"
    label = "{by} to {target}"

    by: Literal["line", "shot", "sight"] = param(
        "line",
        doc="A line that nothing opaque blocks; one that no cover stops; or all the rules of its sight.",
        title="Needs",
        choices={"line": "a line of sight", "shot": "a line of fire", "sight": "its sight to see it"},
    )

    def passes(self, agent: BodyView, at: Point) -> bool:
        around = agent.surroundings
        if self.by == "shot":
            return around.shot_is_clear(at)
        return around.sight_is_clear(agent.at, at) if self.by == "line" else self.is_in_view(agent, at)

    def is_in_view(self, agent: Any, at: Point) -> bool:
        """Skulk's world has this of its own, since light and cover count there."""
        return is_in_view(agent, self.target)
