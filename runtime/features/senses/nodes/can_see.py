"""A condition on sight."""

from behaviours.keys.types import Point
from behaviours.senses.nodes import can_see as anywhere
from runtime.features.senses.perceiving import can_see, sees_place
from runtime.snapshots.entities import AgentView


class CanSee(anywhere.CanSee):
    __doc__ = anywhere.CanSee.__doc__
    search_words = anywhere.CanSee.search_words

    def is_in_view(self, agent: AgentView, at: Point) -> bool:
        return can_see(agent, self.target) if isinstance(self.target, str) else sees_place(agent, at)
