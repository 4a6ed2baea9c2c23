"""Walking a patrol, by its name."""

import math
from collections.abc import Mapping

from py_trees.common import Status

from behaviours.assets.problems import unknown
from behaviours.bodies.tasks import PACE, BodyTask
from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state
from behaviours.engine.node import SUCCESS
from behaviours.keys.types import Point
from behaviours.projects.placements import Patrol


class WalkPatrol(BodyTask):
    """Walks one of the level's patrols from its nearest point, with each point's wait and facing.

    It succeeds at the end of one that is walked once, and fails if a point cannot be reached.
    """

    icon = "map-marker-path"
    search_words = "patrol, guard, route, waypoint, rounds, beat"

    patrol: str = param("", doc="Which one. With none, the agent's own.", among="patrols")
    pace: float = PACE
    index: int = state(-1)  # Of the point that it is going to, or is at.
    direction: int = state(1)
    goal: Point | None = state(None)
    leaves: int | None = state(None)  # Once it is there, the frame at which its wait is over.

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["patrol"].strip('"') or "its own"

    def initialise(self) -> None:
        self.index, self.goal, self.leaves = -1, None, None

    def update(self) -> Status:
        agent, patrols = self.agent, self.agent.world.patrols
        if (name := self.patrol or agent.placement.patrol or "") not in patrols:
            return self.fail(unknown("patrol", name, patrols) if name else "the agent has no patrol")
        patrol, points = patrols[name], patrols[name].points
        if not 0 <= self.index < len(points):
            self.index = min(range(len(points)), key=lambda at: math.dist(points[at].at, agent.at))
        point = points[self.index]
        if self.goal != point.at:
            self.withdraw()
            self.goal, self.leaves = point.at, None
            self.take("move")
            agent.world.movement.go_to(agent, point.at, 0.25, False, self.pace)
        if self.leaves is None:
            if (walk := self.result_of("move")) is not SUCCESS:
                return walk
            self.withdraw()
            self.leaves = self.frame + frames(point.wait)
            if point.facing is not None:
                self.take("face")
                agent.world.movement.turn_to(agent, point.facing, 0.0)
        if self.commanding and (turn := self.result_of("face")) is not SUCCESS:
            return turn
        self.withdraw()
        self.because = None
        return self.sleep(self.leaves) if self.frame < self.leaves else self._move_on(patrol)

    def _move_on(self, patrol: Patrol) -> Status:
        count = len(patrol.points)
        if patrol.mode == "once" and self.index == count - 1:
            return SUCCESS
        if len({point.at for point in patrol.points}) == 1 and patrol.mode != "once":
            return self.sleep()  # It is a post.
        if patrol.mode != "ping_pong":
            self.direction = 1
        elif not 0 <= self.index + self.direction < count:
            self.direction = -self.direction
        self.index, self.goal = (self.index + self.direction) % count, None
        return self.update()

    def progress(self) -> str:
        return f"{'to' if self.leaves is None else 'at'} point {self.index + 1}"
