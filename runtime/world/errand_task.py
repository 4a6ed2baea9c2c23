"""The base of tasks that choose a point in Skulk's own world and walk to it."""

from behaviours.bodies import tasks
from behaviours.bodies.interface import Bounds
from behaviours.keys.types import Point
from runtime.world.body_task import BodyTask


class ErrandTask(tasks.ErrandTask, BodyTask):
    """The base of tasks that choose a point in Skulk's own world and walk to it."""

    def is_closing_on(self, threat: Point, least: float) -> bool:
        """Whether the rest of its path comes nearer to a point than this, and than it is now."""
        agent = self.agent
        way = [agent.at, *agent.path]
        return not agent.surroundings.keeps_within(Bounds(threat, least), way)
