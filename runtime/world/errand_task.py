"""The base of tasks that choose a point and walk to it."""

from behaviours.keys.types import Point
from runtime.paths.bounds import Bounds
from runtime.snapshots.surroundings import ERRAND_WITHIN
from runtime.world.body_task import PACE, BodyTask


class ErrandTask(BodyTask):
    """The base of tasks that choose a point and walk to it."""

    pace: float = PACE

    def walk_to(self, goal: Point, bounds: Bounds | None = None, within: float = ERRAND_WITHIN) -> None:
        """The move fails if its path ever has to leave the bounds."""
        self.take("move")
        self.agent.orders["move"].bounds = bounds
        self.agent.world.movement.go_to(self.agent, goal, within, True, self.pace)

    def is_closing_on(self, threat: Point, least: float) -> bool:
        """Whether the rest of its path comes nearer to a point than this, and than it is now."""
        agent = self.agent
        way = [agent.at, *agent.path]
        return not agent.surroundings.keeps_within(Bounds(threat, least), way)
