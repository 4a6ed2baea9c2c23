"""What an agent's nodes and expressions can ask of the world. An entity that is not there gives None."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from behaviours.bodies.interface import ERRAND_WITHIN
from behaviours.bodies.questions import Questions
from behaviours.keys.types import Point, checked_point
from levels.tiles import TileKind
from runtime.kernels.cover import is_clear_shot, is_in_sight
from runtime.kernels.geometry import cast_ray, disc_can_pass
from runtime.kernels.hills import is_behind_hill
from runtime.paths.goal import Goal
from runtime.paths.hurdles import hurdling_mesh
from runtime.paths.mesh import Mesh

if TYPE_CHECKING:
    from runtime.snapshots.entities import AgentView
    from runtime.snapshots.snapshot import Snapshot


class Surroundings(Questions):
    """One agent's view of the world, through which its nodes and expressions ask about it."""

    _agent: AgentView
    _world: Snapshot

    def __init__(self, agent: AgentView) -> None:
        self._agent = agent
        self._world = agent.world

    def tile_at(self, target: Point | str | None) -> TileKind | None:
        """None outside the level."""
        grid, at = self._world.grid, self._point(target)
        return grid.kinds[grid.tiles[int(at[1]), int(at[0])]] if at and grid.holds(*at) else None

    def light_at(self, target: Point | str | None) -> float | None:
        """From 0 in the dark to 1 in full light."""
        if (at := self._point(target)) is None:
            return None
        found = (traits.light_at(at) for traits in self._world.features)
        return next((light for light in found if light is not None), self._world.light)

    def agents_near(self, reach: float, point: Point | None = None) -> list[AgentView]:
        """The others within so many metres of the agent, or of a point, the nearest first."""
        world, at = self._world, checked_point(point or self._agent.at)
        others = (world.agent_in(row) for row in world.rows_near(at, reach) if row != self._agent.row)
        return sorted(others, key=lambda other: math.dist(other.at, at))

    # The rest is for Skulk's own nodes and functions, whose arguments are checked already.

    def velocity_of(self, entity: str) -> Point | None:
        found, bodies = self._world.entities.get(entity), self._world.bodies
        return (bodies["vx"].item(found.row), bodies["vy"].item(found.row)) if found else None

    def meeting_point(self, entity: str, speed: float, share: float) -> Point | None:
        """Where to aim something of this speed, to allow for a share of the entity's movement."""
        at = self.position_of(entity)
        for _ in range(3):
            at = at and self.place_after(entity, share * math.dist(self._agent.at, at) / speed)
        return at

    def light(self) -> float:
        return self._world.light

    def can_slide_to(self, point: Point) -> bool:
        agent = self._agent
        return disc_can_pass(self._world.grid.solid, *agent.at, *point, agent.radius)

    def health_share(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return found.health / (found.max_health or 1) if found else None

    def floor_near(self, point: Point) -> Point:
        grid = self._world.grid
        inside = min(max(point[0], 0.0), grid.columns), min(max(point[1], 0.0), grid.rows)
        return self._world.navigator.free_place(inside, self._agent.radius)

    def shot_is_clear(self, end: Point) -> bool:
        grid = self._world.grid
        return is_clear_shot(grid.tall_cover, grid.low_cover, grid.hills, *self._agent.at, *end)

    def sight_is_clear(self, start: Point, end: Point) -> bool:
        grid = self._world.grid
        return grid.holds(*start) and grid.holds(*end) and is_in_sight(grid.opaque, grid.hills, *start, *end)

    def hill_before(self, end: Point) -> bool:
        return is_behind_hill(self._world.grid.hills, *self._agent.at, *end)

    def can_reach(self, point: Point) -> bool:
        navigator, clears = self._agent.navigator, self._agent.spec.archetype.clears
        is_on_floor = clears and not navigator.grid.blocker(*point)
        mesh = hurdling_mesh(navigator, clears) if is_on_floor else navigator.mesh(self._agent.radius)
        return 0 != mesh.region_at(point) == self.region_in(mesh)

    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]:
        """The start and the corners of the path that it would take, or nothing if it has none."""
        agent, start = self._agent, start or self._agent.at
        goal = Goal.on(self._world.grid, point, ERRAND_WITHIN, agent.radius)
        route = agent.route(start, goal, partial)
        return [] if route.failure else [start, *route.corners]

    def any_floor(self, luck: float) -> Point | None:
        """One of all the places that it can reach, chosen by a number from 0 up to 1."""
        mesh = self._agent.navigator.mesh(self._agent.radius)
        region = self.region_in(mesh)
        rows, columns = (mesh.regions == region).nonzero()
        at = int(luck * len(rows))
        return (columns.item(at) + mesh.inset + 0.5, rows.item(at) + mesh.inset + 0.5) if region else None

    def in_zone(self, point: Point, zone: str) -> bool | None:
        found = self._world.level.zones.get(zone)
        return found.holds(*point) if found else None

    def region_in(self, mesh: Mesh) -> int:
        """The region that it is in; over an obstacle, in a leap, that of the nearest floor."""
        agent = self._agent
        region = mesh.region_at(agent.at)
        return mesh.region_at(self.floor_near(agent.at)) if agent.is_aloft and not region else region

    def _short_of_walls(self, start: Point, step: Point) -> Point:
        part = min(1.0, 0.95 * cast_ray(self._world.grid.solid, *start, *step))
        return start[0] + step[0] * part, start[1] + step[1] * part
