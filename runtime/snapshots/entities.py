"""The things and agents of a snapshot."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import msgspec

from behaviours.assets.files import Document
from behaviours.bodies.body import BodyView, Entity
from behaviours.keys.types import Point
from behaviours.projects.placements import PlacedAgent, Placement
from behaviours.projects.specs import AgentSpec
from levels.document import Thing
from levels.vectors import lengths
from runtime.kernels.bodies import GAITS, PHASES, STAGGERS
from runtime.kernels.geometry import is_plain_way
from runtime.paths.doors import Tile, first_touch
from runtime.paths.goal import Goal
from runtime.paths.hurdles import route_over
from runtime.paths.navigator import Navigator, Route
from runtime.plugins.fields import extensible
from runtime.snapshots.surroundings import Surroundings
from runtime.snapshots.traits import OutOfPlay

if TYPE_CHECKING:
    from runtime.snapshots.snapshot import Snapshot

NUMBER_SIGN = "#"  # In the id of what a tree has spawned, as in "guard#2".
_NO_TILES = frozenset[Tile]()


@extensible("agent_fields")
class FeatureState(msgspec.Struct):
    """The state that features keep for one agent, apart from its body's columns."""


class EntityView(Entity):
    """An entity in a snapshot. `source` is its id in the level, or the fields that it was spawned with."""

    world: Snapshot

    def __init__(self, world: Snapshot, own_id: str, row: int, source: str | Document) -> None:
        super().__init__(world, own_id, row)
        self.source = source

    def is_enemy_of(self, team: str) -> bool:
        return self.world.loaded.settings.attitude(team, self.team) == "hostile"


class AgentView(EntityView, BodyView):
    """An agent in a snapshot. A live one and a recorded one each have their own source for its mind."""

    world: Snapshot
    state: FeatureState

    def __init__(self, world: Snapshot, own_id: str, row: int, source: str | Document) -> None:
        super().__init__(world, own_id, row, source)
        self.kind = "agent"
        self.out_of_play: OutOfPlay | None = None  # Then it is among the entities, and not the agents.
        self.haste = 1.0  # What features do to its speed.
        self.stance_pace = 1.0  # What its stance, such as a raised shield, does to that.
        self.burden: float | None = None  # With its hands full it cannot sprint, and this scales its speed.

    @property
    def keys(self) -> dict[str, Any]:
        """The value of each declared key."""
        raise NotImplementedError

    @property
    def branch(self) -> str:
        """In a word, what it is doing: its machines' states, or else the root's running child."""
        raise NotImplementedError

    @property
    def task(self) -> str:
        """The name of the task that it is running, or of the last if it runs several."""
        raise NotImplementedError

    @property
    def is_possessed(self) -> bool:
        raise NotImplementedError

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(self)

    @property
    def health(self) -> float:
        return float(self.world.bodies.cells["health"][self.row])

    @property
    def max_health(self) -> float:
        return float(self.world.bodies.cells["max_health"][self.row]) or self.spec.archetype.health

    @property
    def placed(self) -> PlacedAgent | None:
        """Its entry in the level, unless it was spawned in play."""
        return self.world.level.agents.get(self.source) if isinstance(self.source, str) else None

    @property
    def navigator(self) -> Navigator:
        """In its grid, the doors that would open as this agent walked up are floor."""
        return self.world.planner.navigator_from(self.at, self.radius, self.barred)

    @property
    def barred(self) -> frozenset[Tile]:
        """The tiles of the shut doors that others could open and it cannot."""
        if not self.world.planner.obstacles:
            return _NO_TILES
        return _NO_TILES.union(*(traits.barred_for(self) for traits in self.world.features))

    @property
    def is_waiting_its_turn(self) -> bool:
        """Others stand between it and the body that it is after."""
        return bool(self.world.bodies["waits"][self.row])

    @property
    def gait(self) -> str:
        return GAITS[self.world.bodies["gait"].item(self.row)]

    @property
    def is_staggered(self) -> bool:
        return bool(self.world.bodies.cells["reeling"][self.row])

    @property
    def phase(self) -> str:
        """Of the ability that it is using: one of `PHASES`."""
        return PHASES[self.world.bodies["phase"].item(self.row)]

    @property
    def legs(self) -> str:
        """What its legs are doing: "idle", "walk" or "run". They go on while the upper body attacks."""
        cells = self.world.bodies.cells
        speed = math.hypot(cells["vx"][self.row], cells["vy"][self.row])
        if speed < 0.2:
            return "idle"
        return "run" if speed > 1.2 * self.spec.archetype.speed * self.haste else "walk"

    @property
    def pose(self) -> str:
        """For drawing: one of `STAGGERS`'s, "mantle", "attack", "jump", or what its legs are doing."""
        bodies = self.world.bodies
        if self.is_staggered:
            return STAGGERS[bodies["reeling"].item(self.row)]
        if bodies.cells["mantling"][self.row]:
            return "mantle"
        if self.phase:
            return "attack"
        return "jump" if self.height else self.legs

    @property
    def height(self) -> float:
        """Off the ground."""
        return float(self.world.bodies.cells["z"][self.row])

    @property
    def is_aloft(self) -> bool:
        cells, row = self.world.bodies.cells, self.row
        return bool(cells["z"][row] or cells["vz"][row] or cells["mantling"][row])

    def route(self, start: Point, goal: Goal, partial: bool, is_body: bool = False) -> Route:
        """The path that it would take. `is_body` says that the goal is where a body stands."""
        kind, navigator = self.spec.archetype, self.world.navigator
        if not kind.clears or is_plain_way(
            navigator.grid.solid, navigator.cost, *start, *goal.at, kind.radius
        ):
            return self._walking_route(start, goal, partial, is_body)

        def walk(origin: Point, stop: Goal) -> Route:
            return self._walking_route(origin, stop, partial, is_body and stop is goal)

        navigator = self.world.planner.navigator_from(start, kind.radius, self.barred)
        return route_over(navigator, kind.clears, start, goal, walk)

    def _walking_route(self, start: Point, goal: Goal, partial: bool, is_body: bool) -> Route:
        radius, fixed = self.spec.archetype.radius, self.world.fixed
        if len(fixed):
            # It walks up to the body that it is after, or that stands on its goal; and it can leave one
            # that it has been put down in.
            from_goal, from_start = (lengths(*(fixed[:, :2] - at).T) for at in (goal.at, start))
            room = fixed[:, 2] + radius
            is_met = from_goal == 0 if is_body else from_goal + goal.within < room
            fixed = fixed[~is_met & (from_start > room / 2)]
        planner, barred = self.world.planner, self.barred
        route = planner.route(start, goal, radius, partial, fixed, barred)
        if barred and route.failure and not route.corners:
            with_keys = planner.route(start, goal, radius, partial, fixed)
            touch = (
                first_touch(sorted(barred), [start, *with_keys.corners], radius)
                if with_keys.corners
                else None
            )
            reasons = (traits.why_barred(self, touch[1]) for traits in self.world.features) if touch else ()
            failure = next(filter(None, reasons), route.failure)
            return route._replace(failure=failure, work=route.work + with_keys.work)
        return route

    def own_values(self) -> dict[str, Any]:
        """What its `self.` keys start with."""
        values = {
            "self": self.id,
            "self.team": self.spec.archetype.team,
            "self.home": self.placement.at,
            "self.home_facing": self.placement.facing % 360,
            "self.health": self.health,
            "self.max_health": self.max_health,
        }
        for traits in self.world.features:
            values |= traits.own_values(self)
        return values

    def fit(self, placement: Placement, spec: AgentSpec) -> None:
        """Sets all that comes from the assets and is no part of the state."""
        world, kind = self.world, spec.archetype
        self.placement, self.spec, self.team, self.tags = placement, spec, kind.team, kind.tags
        self.haste, self.burden, self.kind, self.out_of_play = 1.0, None, "agent", None
        world.bodies.set(
            self.row,
            collides=True,
            born_health=kind.health,
            max_health=0.0,
            hovers=kind.hovers,
            visibility=1.0,
            radius=kind.radius,
            turn_rate=kind.turn_rate,
            side=world.side_of(kind.team),
        )
        for traits in world.features:
            traits.fit(self, spec)
            self.out_of_play = self.out_of_play or traits.out_of_play(self.id)
        if self.out_of_play:
            self.kind, self.team, self.tags = self.out_of_play.kind, None, self.out_of_play.tags
            world.bodies.set(self.row, collides=False)
            for traits in world.features:
                traits.fit_thing(self)
        self.fit_speed()

    def fit_speed(self) -> None:
        kind = self.spec.archetype
        pace = {"walk": 1.0, "crouch": kind.crouch_pace, "sprint": kind.sprint_pace}[self.gait]
        self.world.bodies["speed"][self.row] = speed = (
            0.0
            if self.placement.mounted
            else kind.speed * pace * self.haste * self.stance_pace * (self.burden or 1.0)
        )
        self.world.has_had_fixed |= speed == 0


class StandInAgent(AgentView):
    """An agent that is not in the world, for asking which way one of its kind could go, as it starts."""

    def __init__(self, world: Snapshot, spec: AgentSpec) -> None:
        super().__init__(world, "", -1, "")
        self.spec, self.team, self.tags = spec, spec.archetype.team, spec.archetype.tags

    @property
    def is_possessed(self) -> bool:
        return False

    def value_of(self, label: str) -> Any:
        key = self.spec.plan.keys.get(label) if self.spec.plan else None
        return self.spec.keys.get(label, key.default if key else None)

    def own_values(self) -> dict[str, Any]:
        health = self.spec.archetype.health
        return {"self.team": self.team, "self.health": health, "self.max_health": health}


class ThingView(EntityView):
    """An entity that is not an agent, such as a marker or a pickup."""

    @property
    def is_copy(self) -> bool:
        """It was made in play. It has its original's fields, and a place of its own."""
        return NUMBER_SIGN in self.id.removeprefix(str(self.source))

    def fit(self, thing: Thing) -> None:
        """Sets all that comes from the level."""
        added = (tag for traits in self.world.features for tag in traits.tags_of(thing))
        self.kind, self.tags = thing.kind, (*thing.tags, *added)
        self.world.bodies.set(
            self.row, radius=thing.radius, speed=0.0, turn_rate=0.0, collides=False, visibility=1.0
        )
        for traits in self.world.features:
            traits.fit_thing(self)
