"""The routes that patrols really take, for showing to a designer."""

from itertools import pairwise
from typing import NamedTuple

from behaviours.keys.types import Point
from runtime.paths.doors import Tile
from runtime.paths.goal import Goal
from runtime.snapshots.entities import StandInAgent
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
        self._legs: dict[str, tuple[frozenset[Tile], list[Leg]]] = {}
        self._walkers: dict[str | None, list[str]] = {}  # By patrol.

    def legs(self, world: Snapshot, name: str) -> list[Leg]:
        """From each waypoint to the next, for its widest walker, and by the doors that all can open."""
        if self._known_for != (world.loaded, world.navigator):
            self._known_for, self._legs = (world.loaded, world.navigator), {}
            self._walkers = {}
            for own, placed in world.level.agents.items():
                self._walkers.setdefault(placed.placement.patrol, []).append(own)
        walkers, specs = self._walkers.get(name, []), world.loaded.specs
        kinds = {id(specs[own]): own for own in walkers} if world.planner.obstacles else {}
        agents = (world.agents.get(own) or StandInAgent(world, specs[own]) for own in kinds.values())
        barred = frozenset[Tile]().union(*(agent.barred for agent in agents))
        if name not in self._legs or self._legs[name][0] != barred:
            patrol = world.level.patrols[name]
            radius = max((specs[own].archetype.radius for own in walkers), default=0.3)
            places = [point.at for point in patrol.points]
            places += places[:1] if patrol.mode == "loop" and len(places) > 2 else []
            self._legs[name] = barred, [_leg(world, a, b, radius, barred) for a, b in pairwise(places)]
        return self._legs[name][1]


def _leg(world: Snapshot, start: Point, end: Point, radius: float, barred: frozenset[Tile]) -> Leg:
    first = world.grid.bare.floor_at(*start)
    if world.grid.bare.blocker(*first):
        return Leg([start, end], False)
    goal = Goal.on(world.grid, end, _WITHIN, radius)
    corners = world.planner.route(
        world.navigator.free_place(first, radius), goal, radius, barred=barred
    ).corners
    return Leg([start, *(corners or [end])], bool(corners))
