"""Walking in a straight line."""

import math

from py_trees.common import Status

from behaviours.bodies.tasks import PACE, BodyTask
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.declaring import param, state
from behaviours.keys.types import Actor, Point

_PATIENCE = FRAMES_A_SECOND // 2


class MoveDirectly(BodyTask):
    """Heads straight for a point or an actor, with no path. It fails if it is held up for 0.5 s."""

    icon = "arrow-right-thick"
    search_words = "charge, straight, dash, rush, lunge, move"
    label = "{goal}"

    goal: Point | Actor = param(doc="Where to go. It follows the key as that changes.", follows=True)
    within: float = param(0.25, doc="How near is near enough.", unit="m", minimum=0, title="Stops within")
    pace: float = PACE
    was_at: Point | None = state(None)
    checked: int = state(0)

    def initialise(self) -> None:
        self.was_at, self.checked = None, 0

    def update(self) -> Status:
        agent, world = self.agent, self.agent.world
        if self.displaced("move"):
            return self.result_of("move")
        if (goal := agent.surroundings.place_of(self.goal)) is None:
            return self.fail(f"{self.goal} has gone")
        other = world.agents.get(self.goal) if isinstance(self.goal, str) else None
        gap = math.dist(agent.at, goal)
        if gap <= max(self.within, agent.radius + other.radius + 0.02 if other else 0) + 1e-9:
            return Status.SUCCESS
        stride = world.bodies.cells["speed"][agent.row] * self.pace / FRAMES_A_SECOND
        if self.was_at is None or self.frame >= self.checked + _PATIENCE:
            if self.was_at and math.dist(self.was_at, agent.at) <= 0.2 * stride * _PATIENCE:
                return self.fail("something is in the way")
            self.was_at, self.checked = agent.at, self.frame
        if not self.commanding:
            self.take("move")
        world.movement.steer(agent, (goal[0] - agent.at[0], goal[1] - agent.at[1]))
        world.bodies.cells["pace"][agent.row] = self.pace * min(1.0, gap / stride) if stride else 0.0
        return Status.RUNNING
