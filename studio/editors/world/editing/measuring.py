"""How far it is from one place to another, and how long an agent would take."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from behaviours.bodies.ways import length_along
from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.paths.goal import Goal
from runtime.snapshots.entities import AgentView

_STEP = 0.1  # Metres between the places at which the ground's pace is read.


class Walk(NamedTuple):
    """One measured leg. With a `failure`, it has no way and cannot be walked."""

    straight: float
    way: list[Point]
    seconds: float
    failure: str = ""

    @property
    def metres(self) -> float:
        return length_along(self.way)


def measure(agent: AgentView, start: Point, end: Point) -> Walk:
    """By the path that the planner gives that agent now, at its walking speed on that ground."""
    world, walker = agent.world, agent.spec.archetype
    # A snapped point may be in whole numbers, for which each kernel would be compiled again.
    start, end = ((float(x), float(y)) for x, y in (start, end))
    straight, first, radius = math.dist(start, end), world.grid.floor_at(*start), walker.radius
    if blocker := world.grid.blocker(*first):
        return Walk(straight, [], math.inf, f"it starts {blocker}")
    first = world.navigator.free_place(first, radius)
    route = agent.route(first, Goal.on(world.grid, end, 0.05, radius), False)
    if route.failure or not route.corners:
        return Walk(straight, [], math.inf, route.failure.partition("reached: ")[2] or route.failure)
    way = [first, *route.corners]
    effort = length_along(way) if walker.hovers else sum(_effort(world.grid, *leg) for leg in pairwise(way))
    return Walk(straight, way, effort / walker.speed if walker.speed else math.inf)


def _effort(grid: Grid, start: Point, end: Point) -> float:
    """The metres of level floor that would take as long."""
    length = math.dist(start, end)
    shares = (np.arange(steps := max(1, math.ceil(length / _STEP))) + 0.5) / steps
    x, y = (np.asarray(a + (b - a) * shares, int) for a, b in zip(start, end, strict=True))
    return length * float(np.mean(1 / grid.pace[y.clip(0, grid.rows - 1), x.clip(0, grid.columns - 1)]))
