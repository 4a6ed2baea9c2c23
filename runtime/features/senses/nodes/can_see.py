"""A condition on sight."""

from typing import Literal

from behaviours import Point, param
from runtime.features.senses.perceiving import can_see, sees_place
from runtime.snapshots.entities import AgentView
from runtime.world.world_condition import WorldCondition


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

    def passes(self, agent: AgentView, at: Point) -> bool:
        around = agent.surroundings
        if self.by == "shot":
            return around.shot_is_clear(at)
        if self.by == "sight" and isinstance(self.target, str):
            return can_see(agent, self.target)
        return around.sight_is_clear(agent.at, at) if self.by == "line" else sees_place(agent, at)
