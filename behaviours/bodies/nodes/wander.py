"""Strolling about."""

import math
from collections.abc import Mapping

from py_trees.common import Status

from behaviours.bodies.interface import ERRAND_WITHIN, Bounds
from behaviours.bodies.tasks import ErrandTask
from behaviours.engine.declaring import param
from behaviours.expressions.functions import offset
from behaviours.keys.types import Actor, Point

_TRIES = 12


class Wander(ErrandTask):
    """Walks to a random place within a radius, by a path that stays within it too."""

    icon = "shoe-print"
    search_words = "roam, stroll, explore, mill about, random walk, idle, walk"
    label = "within {radius}"

    radius: float = param(
        5.0, doc="How far from the middle it may go.", unit="m", minimum=0, only_if={"anywhere": False}
    )
    around: Point | Actor | None = param(
        None, doc="The middle; by default, where the agent was placed.", only_if={"anywhere": False}
    )
    anywhere: bool = param(False, doc="Go to any place that it can reach, however far.")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "anywhere" if text["anywhere"] == "true" else super().phrase(text)

    def update(self) -> Status:
        agent, around = self.agent, self.agent.surroundings
        if not self.commanding:
            middle = around.place_of(self.around) or agent.placement.at
            is_inside = not self.anywhere and math.dist(agent.at, middle) <= self.radius + ERRAND_WITHIN
            goal = around.any_floor(self.dice.random()) if self.anywhere else self._choose(middle, is_inside)
            if goal is None:
                found = f"it found no floor within {self.radius:g} m that it can reach"
                return self.fail("it has no room to move" if self.anywhere else found)
            self.walk_to(goal, Bounds(middle, most=self.radius) if is_inside else None)
        return self.result_of("move")

    def _choose(self, middle: Point, is_inside: bool) -> Point | None:
        """From outside the radius it comes back to a place that is not walled off from the middle."""
        around, bounds = self.agent.surroundings, Bounds(middle, most=self.radius)
        start, at = self.agent.at if is_inside else around.floor_near(middle), middle
        for _ in range(_TRIES):
            at = offset(middle, self.dice.uniform(0, 360), self.radius * math.sqrt(self.dice.random()))
            if around.can_reach(at):
                way = around.way_to(at, start if around.can_reach(start) else at)
                if around.keeps_within(bounds, way):
                    return way[-1]
        # Most of the circle is walled off, so it goes as far as it can towards the last try.
        at = around.floor_towards(start, (at[0] - start[0], at[1] - start[1]))
        return at if around.can_reach(at) and around.keeps_within(bounds, around.way_to(at, start)) else None
