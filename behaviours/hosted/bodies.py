"""A game's agents and things, and what their trees can ask of it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import msgspec

from behaviours.bodies.body import Body, Entity
from behaviours.bodies.interface import ERRAND_WITHIN
from behaviours.bodies.questions import Questions
from behaviours.keys.types import Point, checked_point
from behaviours.projects.attitudes import attitude_among
from behaviours.senses.perception import Perception

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

TOUCHING = 0.02  # Metres.


class Walk(msgspec.Struct):
    """A move that is under way, or the goal at which a body lingers."""

    target: Point | str
    within: float
    line: int
    partial: bool = False
    corners: list[Point] = []  # Those that are left, the last first.
    planned_for: Point | None = None  # Where the target then was.
    ends_there: bool = False  # The end of the path counts as arriving, though it is not within reach.
    was_at: Point | None = None  # Where it last got to,
    stalled: int = 0  # and how many frames ago.


class Turn(msgspec.Struct):
    """A turn that is under way. One that is held has a negative `within`."""

    target: Point | str | float
    within: float


class GameThing(Entity):
    """Something in a game that has a place and no mind, which agents can see and walk to."""

    world: GameWorld

    def __init__(self, world: GameWorld, own_id: str, row: int) -> None:
        super().__init__(world, own_id, row)
        self._xs, self._ys = world.bodies.cells["x"], world.bodies.cells["y"]

    @property
    def at(self) -> Point:
        return self._xs[self.row], self._ys[self.row]

    def is_enemy_of(self, team: str) -> bool:
        return attitude_among(self.world.project.attitudes, team, self.team) == "hostile"


class GameBody(GameThing, Body):
    """An agent whose body is the game's."""

    world: GameWorld
    state: Perception

    def __init__(self, world: GameWorld, own_id: str, row: int) -> None:
        super().__init__(world, own_id, row)
        self.kind = "agent"
        self.state = Perception()
        self.overrides: dict[str, Any] = {}
        self.walk: Walk | None = None
        self.heading: Point | None = None  # While it is steered, with no path.
        self.turn: Turn | None = None
        self.lingers_at: Walk | None = None
        self.course: tuple[float, float, float] | None = (
            None  # An angle that it has faced, and a vector along it.
        )
        self._surroundings = GameSurroundings(self)

    @property
    def surroundings(self) -> GameSurroundings:
        return self._surroundings

    @property
    def path(self) -> list[Point]:
        return self.walk.corners[::-1] if self.walk else []

    @property
    def health(self) -> float:
        return float(self.world.bodies.cells["health"][self.row])

    @property
    def keys(self) -> dict[str, Any]:
        """The value of each declared key."""
        keys = self.mind.keys.items() if self.mind else ()
        return {label: key.value for label, key in keys if key.spec.is_declared}

    def own_values(self) -> dict[str, Any]:
        """What its `self.` keys start with."""
        return {
            "self": self.id,
            "self.team": self.team,
            "self.home": self.placement.at,
            "self.home_facing": self.placement.facing % 360,
            "self.health": self.health,
            "self.max_health": self.spec.archetype.health,
        }


class GameSurroundings(Questions):
    """One agent's view of the game. An entity that is not there gives None."""

    _agent: GameBody
    _world: GameWorld

    def __init__(self, agent: GameBody) -> None:
        self._agent, self._world, self._game = agent, agent.world, agent.world.game

    def tile_at(self, target: Point | str | None) -> None:
        raise NotImplementedError("only Skulk's world has tiles; ask your game, through `host_of`")

    def light_at(self, target: Point | str | None) -> float | None:
        """A game's light is the same everywhere."""
        return None if self._point(target) is None else self.light()

    def agents_near(self, reach: float, point: Point | None = None) -> list[GameBody]:
        """The others within so many metres of the agent, or of a point, the nearest first."""
        at = self._agent.at if point is None else checked_point(point)
        others = (other for other in self._world.agents_near(at, reach) if other is not self._agent)
        return sorted(others, key=lambda other: math.dist(other.at, at))

    def velocity_of(self, entity: str) -> Point | None:
        found, cells = self._world.entities.get(entity), self._world.bodies.cells
        return (cells["vx"][found.row], cells["vy"][found.row]) if found else None

    def health_share(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return found.health / (found.spec.archetype.health or 1) if found else None

    def light(self) -> float:
        return self._game.number("light", 1.0)

    def floor_near(self, point: Point) -> Point:
        return self._game.nearest_floor(self._agent.id, point)

    def any_floor(self, luck: float) -> Point | None:
        return self._game.any_floor(self._agent.id, luck)

    def sight_is_clear(self, start: Point, end: Point) -> bool:
        return self._game.line_is_clear(start, end)

    def shot_is_clear(self, end: Point) -> bool:
        return self._game.shot_is_clear(self._agent.at, end)

    def corners_to(self, point: Point, start: Point) -> list[Point] | None:
        """As the game finds them. They may end short of the point."""
        if (corners := self._game.find_path(self._agent.id, start, point)) is None:
            return None
        return corners[1:] if len(corners) > 1 and corners[0] == start else corners or [start]

    def is_beside(self, end: Point, point: Point) -> bool:
        """Whether a path ends as near to a point as a body could, if that is by a wall."""
        return math.dist(end, point) <= max(ERRAND_WITHIN, 1.5 * self._agent.radius + TOUCHING)

    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]:
        start = start or self._agent.at
        corners = self.corners_to(point, start)
        return [start, *corners] if corners and (partial or self.is_beside(corners[-1], point)) else []

    def can_reach(self, point: Point) -> bool:
        return bool(self.way_to(point))

    def can_slide_to(self, point: Point) -> bool:
        corners = self.corners_to(point, self._agent.at)
        return corners is not None and len(corners) == 1 and math.dist(corners[0], point) <= TOUCHING

    def in_zone(self, point: Point, zone: str) -> bool | None:
        found = self._world.zones.get(zone)
        return found.holds(*point) if found else None

    def _short_of_walls(self, start: Point, step: Point) -> Point:
        """The game says only whether a line is clear, so the wall is found by halving."""

        def after(part: float) -> Point:
            return start[0] + step[0] * part, start[1] + step[1] * part

        if self.sight_is_clear(start, after(1.0)):
            return after(1.0)
        clear, blocked = 0.0, 1.0
        for _ in range(12):
            middle = (clear + blocked) / 2
            clear, blocked = (
                (middle, blocked) if self.sight_is_clear(start, after(middle)) else (clear, middle)
            )
        return after(0.95 * clear)
