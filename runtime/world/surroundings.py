"""What an agent's expressions can ask of the world. An entity or an ability that is not there gives None."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from levels.vectors import lengths
from runtime.world.entities import ERRAND_WITHIN
from runtime.world.kernels.flying import stopped_at
from runtime.world.kernels.geometry import cast_ray, disc_can_pass, line_is_clear
from runtime.world.kernels.seeing import in_view
from runtime.world.paths.bounds import breach_of
from runtime.world.paths.goal import Goal
from runtime.world.retreating import retreat

if TYPE_CHECKING:
    from runtime.world.entities import Agent, Bounds


class Surroundings:
    """One agent's view of the world, through which its expressions ask about it."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._world = agent.world

    def position_of(self, entity: str) -> Point | None:
        found = self._world.entities.get(entity)
        return found.at if found else None

    def place_of(self, target: Point | str | None) -> Point | None:
        return self.position_of(target) if isinstance(target, str) else target

    def velocity_of(self, entity: str) -> Point | None:
        found, bodies = self._world.entities.get(entity), self._world.bodies
        return (bodies["vx"].item(found.row), bodies["vy"].item(found.row)) if found else None

    def place_after(self, entity: str, seconds: float) -> Point | None:
        """Where it will be if it keeps its velocity, short of any wall on the way."""
        at, velocity = self.position_of(entity), self.velocity_of(entity)
        if at is None or velocity is None:
            return None
        return self._short_of_walls(at, (velocity[0] * seconds, velocity[1] * seconds))

    def meeting_point(self, entity: str, speed: float, share: float) -> Point | None:
        """Where to aim something of this speed, to allow for a share of the entity's movement."""
        at = self.position_of(entity)
        for _ in range(3):
            at = at and self.place_after(entity, share * math.dist(self._agent.at, at) / speed)
        return at

    def light(self) -> float:
        return self._world.light

    def mission_is_done(self, mission: str) -> bool | None:
        return mission in self._world.game_state.done if mission in self._world.level.missions else None

    def can_slide_to(self, point: Point) -> bool:
        agent = self._agent
        return disc_can_pass(self._world.grid.solid, *agent.at, *point, agent.radius)

    def facing_of(self, entity: str) -> float | None:
        found = self._world.entities.get(entity)
        return found.facing if found else None

    def health_of(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return found.health if found else None

    def health_share(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return found.health / (found.max_health or 1) if found else None

    def mana_of(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return float(self._world.bodies["mana"][found.row]) if found else None

    def has_status(self, entity: str, status: str) -> bool | None:
        rpg, found = self._world.rpg, self._world.agents.get(entity)
        return status in rpg.statuses_of(found) if rpg and found else None

    def range_of(self, ability: str) -> float | None:
        found = self._agent.spec.abilities.get(ability)
        return float(found.range) if found else None

    def cost_of(self, ability: str) -> float | None:
        found = self._agent.spec.abilities.get(ability)
        return float(found.cost) if found else None

    def cooldown_left(self, ability: str) -> float | None:
        if ability not in self._agent.spec.abilities:
            return None
        return max(0, self._agent.supply(ability).ready - self._world.frame) / FRAMES_A_SECOND

    def minion_count(self) -> int:
        rpg = self._world.rpg
        return sum(minion.master == self._agent.id for minion in rpg.minions.values()) if rpg else 0

    def neediest_ally(self, reach: float) -> str | None:
        """Of its own team and within reach, itself included: whoever has the least share of its health."""
        world, bodies, (x, y) = self._world, self._world.bodies.rows, self._agent.at
        is_ally = bodies["present"] & bodies["collides"] & (bodies["side"] == bodies["side"][self._agent.row])
        is_near = (bodies["x"] - x) ** 2 + (bodies["y"] - y) ** 2 <= reach * reach
        whole = np.where(bodies["max_health"] > 0, bodies["max_health"], bodies["born_health"])
        rows = (is_ally & is_near & (bodies["health"] < whole)).nonzero()[0]
        return world.ids[rows[(bodies["health"][rows] / whole[rows]).argmin()]] if len(rows) else None

    def is_staggered(self, entity: str) -> bool | None:
        found = self._world.agents.get(entity)
        return found.is_staggered if found else None

    def floor_near(self, point: Point) -> Point:
        grid = self._world.grid
        inside = min(max(point[0], 0.0), grid.columns), min(max(point[1], 0.0), grid.rows)
        return self._world.navigator.free_place(inside, self._agent.radius)

    def floor_towards(self, start: Point, step: Point) -> Point:
        """The end of a step, or just short of the first solid tile on the way."""
        return self.floor_near(self._short_of_walls(start, step))

    def shot_is_clear(self, end: Point) -> bool:
        grid, (x, y) = self._world.grid, self._agent.at
        return stopped_at(grid.tall_cover, grid.low_cover, x, y, end[0] - x, end[1] - y, 0.0) > 1

    def sight_is_clear(self, start: Point, end: Point) -> bool:
        grid = self._world.grid
        return grid.holds(*start) and grid.holds(*end) and line_is_clear(grid.opaque, *start, *end)

    def can_reach(self, point: Point) -> bool:
        mesh = self._agent.navigator.mesh(self._agent.radius)
        return 0 != mesh.region_at(point) == mesh.region_at(self._agent.at)

    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]:
        """The start and the corners of the path that it would take, or nothing if it has none."""
        agent, start = self._agent, start or self._agent.at
        goal = Goal.on(self._world.grid, point, ERRAND_WITHIN, agent.radius)
        route = self._world.movement.route(agent, start, goal, partial)
        return [] if route.failure else [start, *route.corners]

    def keeps_within(self, bounds: Bounds, way: list[Point]) -> bool:
        return bool(way) and not breach_of(bounds, way)

    def retreat_from(
        self, threat: Point, walk: float, least: float, enough: float = math.inf
    ) -> Point | None:
        """The place furthest from a threat that it can walk to without passing nearer than `least`."""
        return retreat(self._agent, threat, walk, enough, least)

    def any_floor(self, luck: float) -> Point | None:
        """One of all the places that it can reach, chosen by a number from 0 up to 1."""
        mesh = self._agent.navigator.mesh(self._agent.radius)
        region = mesh.region_at(self._agent.at)
        rows, columns = (mesh.regions == region).nonzero()
        at = int(luck * len(rows))
        return (columns.item(at) + mesh.inset + 0.5, rows.item(at) + mesh.inset + 0.5) if region else None

    def in_zone(self, point: Point, zone: str) -> bool | None:
        found = self._world.level.zones.get(zone)
        return found.holds(*point) if found else None

    def has_patrol(self) -> bool:
        return self._agent.placement.patrol is not None

    def has_tag(self, entity: str, tag: str) -> bool | None:
        found = self._world.entities.get(entity)
        return tag in found.tags if found else None

    def number_of(self, entity: str, name: str) -> float | None:
        found = self._world.agents.get(entity)
        value = found.value_of(name) if found else None
        return float(value) if value is not None and type(value) in (int, float) else None

    def nearest_in_sight(self, tag: str) -> str | None:
        agent, world, sight = self._agent, self._world, self._agent.spec.archetype.sight
        if sight is None:
            return None
        (x, y), bodies = agent.at, world.bodies.rows
        gaps = lengths(bodies["x"] - x, bodies["y"] - y)
        for row in sorted((bodies["present"] & (gaps <= sight.range)).nonzero()[0].tolist(), key=gaps.item):
            other = world.entities[world.ids[row]]
            if other is not agent and tag in other.tags and self.can_see(other.id):
                return other.id
        return None

    def can_see(self, entity: str) -> bool:
        """Whether it is in view by the rules of the agent's sight, whoever that is looking for."""
        agent, grid, other = self._agent, self._world.grid, self._world.entities.get(entity)
        sight, rows = agent.spec.archetype.sight, self._world.bodies.rows
        reach = sight.range * self._world.sight_scale if sight else 0.0
        return bool(
            sight and other and in_view(rows[agent.row], rows[other.row], reach, grid.opaque, grid.screening)
        )

    def _short_of_walls(self, start: Point, step: Point) -> Point:
        part = min(1.0, 0.95 * cast_ray(self._world.grid.solid, *start, *step))
        return start[0] + step[0] * part, start[1] + step[1] * part
