"""The routes that patrols really take, for showing to a designer."""

from itertools import pairwise
from typing import NamedTuple

from behaviours.engine.plan import TreePlan
from behaviours.keys.types import Point
from runtime.paths.doors import Tile
from runtime.paths.goal import Goal
from runtime.snapshots.entities import AgentView, StandInAgent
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
        self._named: dict[int, list[str]] = {}  # By the id of a plan.

    def walked_by(self, world: Snapshot, agent: AgentView) -> list[str]:
        """Its own patrol, and those that its tree or its routine names."""
        self._follow(world)
        names = (agent.placement.patrol, *self._named.get(id(agent.spec.plan), ()))
        return [name for name in names if name and name in world.level.patrols]

    def _follow(self, world: Snapshot) -> None:
        if self._known_for == (world.loaded, world.navigator):
            return
        self._known_for, self._legs = (world.loaded, world.navigator), {}
        self._walkers, self._named = {}, {}
        for own, placed in world.level.agents.items():
            plan = world.loaded.specs[own].plan
            if id(plan) not in self._named:
                self._named[id(plan)] = _patrols_named(plan) if plan else []
            for name in (placed.placement.patrol, *self._named[id(plan)]):
                self._walkers.setdefault(name, []).append(own)

    def legs(self, world: Snapshot, name: str) -> list[Leg]:
        """From each waypoint to the next, for its widest walker, and by the doors that all can open."""
        self._follow(world)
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


def _patrols_named(plan: TreePlan) -> list[str]:
    values = (
        part.values.get(name)
        for part in plan.parts.values()
        for name, param in part.cls.params.items()
        if param.among == "patrols"
    )
    return [value for value in values if value and isinstance(value, str)]


def _leg(world: Snapshot, start: Point, end: Point, radius: float, barred: frozenset[Tile]) -> Leg:
    first = world.grid.bare.floor_at(*start)
    if world.grid.bare.blocker(*first):
        return Leg([start, end], False)
    goal = Goal.on(world.grid, end, _WITHIN, radius)
    corners = world.planner.route(
        world.navigator.free_place(first, radius), goal, radius, barred=barred
    ).corners
    return Leg([start, *(corners or [end])], bool(corners))
