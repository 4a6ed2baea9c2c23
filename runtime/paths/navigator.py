"""Turns a start and a goal into corners to walk, or into the reason why there are none."""

import copy
from typing import NamedTuple

import numpy as np

from behaviours.keys.types import Point, shown
from levels.grid import Grid
from runtime.kernels.bodies import TO_REACH, TO_SHOOT
from runtime.kernels.discs import NO_DISCS, first_leg_blocked
from runtime.kernels.geometry import is_plain_way, push_out
from runtime.kernels.searching import smooth
from runtime.paths.detours import detour
from runtime.paths.goal import Goal
from runtime.paths.mesh import Mesh, Points, size_for

# What any request costs, in the unit of work: cells expanded.
_OVERHEAD = 100
_NO_POINTS = np.zeros((0, 2))
BLOCKED = "agents that cannot be moved are in the way"


class Route(NamedTuple):
    """The result of a path search: the corners to walk, or the reason why it failed."""

    corners: list[Point]
    work: int
    falls_short: bool = False  # It ends as near to the goal as it can.
    failure: str = ""  # With `BLOCKED`, the corners lead as near as it can get.
    detours: bool = False  # It goes round fixed bodies.


class Navigator:
    """The pathfinder for one grid, with a mesh for each size of body.

    `base` is one of the same level whose landmarks it may use.
    """

    def __init__(self, grid: Grid, base: "Navigator | None" = None) -> None:
        self.grid = grid
        self.base = base
        # As kernels take it: empty if all ground costs the same.
        self.cost = grid.cost if grid.has_costs else grid.cost[:0]
        self._meshes: dict[int, Mesh] = {}

    def on(self, grid: Grid) -> "Navigator":
        """One for a grid that differs from its own only in its obstacles."""
        other = copy.copy(self)
        other.grid, other.base, other._meshes = grid, self.base or self, {}
        return other

    def mesh(self, radius: float) -> Mesh:
        size = size_for(radius)
        if size not in self._meshes:
            self._meshes[size] = Mesh(self.grid, size, self.base.mesh(radius) if self.base else None)
        return self._meshes[size]

    def free_place(self, point: Point, radius: float) -> Point:
        """The nearest place where a body fits; the point itself if it fits nowhere."""
        x, y, fits = push_out(self.grid.solid, *point, radius)
        if fits:
            return x, y
        mesh = self.mesh(radius)
        cell, _ = mesh.nearest(point)
        if cell >= 0:
            return mesh.middle(cell)
        return min(max(point[0], 0.0), self.grid.columns - 0.01), min(
            max(point[1], 0.0), self.grid.rows - 0.01
        )

    def route(
        self, start: Point, goal: Goal, radius: float, partial: bool = False, fixed: Points = NO_DISCS
    ) -> Route:
        """`fixed` has the discs of agents that cannot be moved."""
        route = self._between_walls(start, goal, radius, partial, fixed)
        if not (route.corners and len(fixed)):
            return route
        points = np.array([start, *route.corners], float)
        if first_leg_blocked(points, fixed, radius, 0) < 0:
            return route
        way, work, is_blocked = detour(self.grid, self.cost, points, goal, fixed, radius)
        corners = self._straightened(way, radius, fixed) or [start]
        failure = (
            f"the goal {_shown(goal)} cannot be reached: {BLOCKED}" if is_blocked and not partial else ""
        )
        return Route(corners, route.work + work, route.falls_short or is_blocked, failure, detours=True)

    def _between_walls(self, start: Point, goal: Goal, radius: float, partial: bool, fixed: Points) -> Route:
        solid = self.grid.solid
        x, y, fits = push_out(solid, *goal.at, radius)
        end, work = (x, y), _OVERHEAD
        fits = fits and ((end == goal.at and goal.line == TO_REACH) or goal.is_met_at(end, self.grid))
        if fits and is_plain_way(solid, self.cost, *start, *end, radius):
            return Route([end], work)
        mesh = self.mesh(radius)
        first, last = mesh.cell_at(start), mesh.cell_at(end) if fits else -1
        if first < 0:
            return Route([], work, failure=f"a body of radius {radius:g} m has no room to move here")
        region, falls_short = mesh.region_of(first), False
        is_connected, middles = mesh.region_of(last) == region, _NO_POINTS
        if not is_connected or goal.line != TO_REACH:
            middles, looked = mesh.path_to_any(first, goal, fixed, radius)
            work += looked
        if len(middles):
            end = middles.item(-1, 0), middles.item(-1, 1)
        else:
            if falls_short := not is_connected:
                if not partial:
                    return Route([], work, failure=self._why_not(start, goal, radius))
                last, looked = mesh.nearest(goal.at, region)
                end, work = mesh.middle(last), work + looked // 8
            middles, expanded = mesh.path(first, last)
            work += expanded
        points = np.empty((len(middles) + 2, 2))
        points[0], points[1:-1], points[-1] = start, middles, end
        return Route(self._straightened(points, radius, NO_DISCS), work + len(middles), falls_short)

    def _straightened(self, points: Points, radius: float, fixed: Points) -> list[Point]:
        return [(x, y) for x, y in smooth(points, self.grid.solid, self.cost, fixed, radius).tolist()]

    def _why_not(self, start: Point, goal: Goal, radius: float) -> str:
        if goal.line != TO_REACH and self.grid.holds(*goal.at):
            use = "shoot" if goal.line == TO_SHOOT else "see"
            return f"it can get to no place within {goal.within:g} m from which to {use} {_shown(goal)}"
        cause = "it is cut off from here"
        if blocker := self.grid.blocker(*goal.at):
            cause = f"it is {blocker}"
        elif size_for(radius) > 1 and (thin := self.mesh(0.5)).region_at(start) == thin.region_at(goal.at):
            cause = f"no path fits a body of radius {radius:g} m"
        return f"the goal {_shown(goal)} cannot be reached: {cause}"


def _shown(goal: Goal) -> str:
    return shown([round(own, 6) for own in goal.at])
