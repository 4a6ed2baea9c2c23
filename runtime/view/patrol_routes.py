"""The routes that patrols really take, for showing to a designer."""

from itertools import pairwise
from typing import NamedTuple

from behaviours.keys.types import Point
from runtime.paths.goal import Goal
from runtime.snapshots.snapshot import Snapshot

_WITHIN = 0.25  # As for a MoveTo that leaves it at its default.


class Leg(NamedTuple):
    """The path from one waypoint of a patrol to the next."""

    corners: list[Point]  # A straight line, if it cannot be walked.
    walkable: bool


class PatrolRoutes:
    """A cache of each patrol's legs, kept until the level or its tiles change."""

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._legs: dict[str, list[Leg]] = {}

    def legs(self, world: Snapshot, name: str) -> list[Leg]:
        """From each waypoint to the next, for the widest agent that walks the patrol."""
        if self._known_for != (world.loaded, world.navigator):
            self._known_for, self._legs = (world.loaded, world.navigator), {}
        if name not in self._legs:
            level, patrol = world.level, world.level.patrols[name]
            walkers = (own for own, placed in level.agents.items() if placed.placement.patrol == name)
            radius = max((world.loaded.specs[own].archetype.radius for own in walkers), default=0.3)
            places = [point.at for point in patrol.points]
            places += places[:1] if patrol.mode == "loop" and len(places) > 2 else []
            self._legs[name] = [_leg(world, start, end, radius) for start, end in pairwise(places)]
        return self._legs[name]


def _leg(world: Snapshot, start: Point, end: Point, radius: float) -> Leg:
    first = world.grid.bare.floor_at(*start)
    if world.grid.bare.blocker(*first):
        return Leg([start, end], False)
    goal = Goal.on(world.grid, end, _WITHIN, radius)
    corners = world.planner.route(world.navigator.free_place(first, radius), goal, radius).corners
    return Leg([start, *(corners or [end])], bool(corners))
