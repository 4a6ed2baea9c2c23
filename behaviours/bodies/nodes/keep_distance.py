"""Standing off from a target."""

import math
from itertools import pairwise
from typing import Any

from py_trees.common import Status

from behaviours.bodies.interface import Bounds
from behaviours.bodies.tasks import ErrandTask
from behaviours.engine.declaring import param, state
from behaviours.expressions.functions import towards
from behaviours.keys.types import Actor, Point

_LOOK_EVERY = 6  # Frames.
_STEP = 0.1  # Metres.


class KeepDistance(ErrandTask):
    """Faces a target and keeps at a distance from it, or as near to that as it can without passing closer.

    It never ends by itself, so run it beside others or under a condition. It fails if the target has gone.
    """

    icon = "arrow-expand-horizontal"
    search_words = "kite, back off, stay away, spacing, retreat, follow"
    label = "{distance} from {target}"

    target: Point | Actor = param(doc="What to stand off from.", follows=True)
    distance: float = param(6.0, doc="How far from it to stay, centre to centre.", unit="m", minimum=0)
    slack: float = param(
        0.3, doc="How far off that it may be without moving.", unit="m", minimum=0.05, title="Give or take"
    )
    faced: Any = state(None)
    goal: Any = state(None)
    due: int = state(0)

    def initialise(self) -> None:
        self.faced, self.goal, self.due = None, None, 0

    def update(self) -> Status:
        agent, movement = self.agent, self.agent.world.movement
        if self.displaced("face"):
            return self.result_of("face")
        if self.goal is not None and self.displaced("move"):
            return self.result_of("move")
        if (at := agent.surroundings.place_of(self.target)) is None:
            return self.fail(f"{self.target} has gone")
        if self.target != self.faced:
            self.faced = self.target
            self.take("face")
            movement.turn_to(agent, self.target, 0.0, hold=True)
        if self.frame >= self.due:
            self.due = self.frame + _LOOK_EVERY
            self._look(at)
        return self.sleep(self.due)

    def progress(self) -> str:
        at = self.agent.surroundings.place_of(self.target)
        return f"{math.dist(at, self.agent.at):.1f} m away" if at else ""

    def _look(self, at: Point) -> None:
        agent, gap = self.agent, math.dist(self.agent.at, at)
        is_under_way = self.goal is not None and agent.orders["move"].status == "running"
        least = min(gap, self.distance)
        if is_under_way and self.is_closing_on(at, least - self.slack):
            is_under_way, self.goal = False, None
            agent.withdraw(self.plan.address, "move")
        if abs(math.dist(self.goal if is_under_way else agent.at, at) - self.distance) <= self.slack:
            return
        walk = 2 * (self.distance - gap) + 1
        if gap < self.distance:
            goal = agent.world.movement.retreat(agent, at, walk, gap, self.distance)
        else:
            goal = self._post(at)
        if goal and math.dist(self.goal if is_under_way else agent.at, goal) > self.slack:
            self.goal = goal
            self.walk_to(goal, Bounds(at, least), self.slack / 2)

    def _post(self, at: Point) -> Point | None:
        """The first place on its way to the target that is near enough, or else the end of that way."""
        around = self.agent.surroundings
        if around.can_slide_to(post := towards(at, self.agent.at, self.distance)):
            return post
        way = around.way_to(at, partial=True)
        for start, end in pairwise(way):
            for step in range(math.ceil(math.dist(start, end) / _STEP)):
                if math.dist(post := towards(start, end, step * _STEP), at) < self.distance + _STEP:
                    return post
        return way[-1] if way else None
