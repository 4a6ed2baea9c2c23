"""Paths over hurdles: obstacles one tile thick that a body can jump or mantle."""

import copy
from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.paths.goal import Goal
from runtime.paths.mesh import Mesh
from runtime.paths.navigator import Navigator, Route

Leap = tuple[Point, Point]  # Where it takes off, and where it lands.
_HURDLE_COST = 1.0  # The metres of walking that getting over one is worth.
_meshes: WeakKeyDictionary[Navigator, dict[float, Mesh]] = WeakKeyDictionary()


def hurdles_of(grid: Grid, clears: float) -> NDArray[np.bool_]:
    """The solid tiles up to so high that lie straight between two of floor.

    One that could also be left sideways into a pocket is not among them, since a leap cannot bend.
    """
    floor = np.pad(~grid.solid, 1)
    return np.asarray(grid.solid & (grid.tops <= clears) & (_crossed_down(floor) | _crossed_down(floor.T).T))


def _crossed_down(floor: NDArray[np.bool_]) -> NDArray[np.bool_]:
    is_between, is_floor = floor[:-2] & floor[2:], floor[1:-1]
    is_no_pocket = is_between | ~is_floor
    return np.asarray(is_between[:, 1:-1] & is_no_pocket[:, :-2] & is_no_pocket[:, 2:])


def hurdling_mesh(navigator: Navigator, clears: float) -> Mesh:
    """A mesh for bodies up to a tile wide, in which hurdles are costly floor."""
    meshes = _meshes.setdefault(navigator, {})
    if clears not in meshes:
        grid, hurdles = copy.copy(navigator.grid), hurdles_of(navigator.grid, clears)
        grid.solid, grid.cost = grid.solid & ~hurdles, np.where(hurdles, grid.cost + _HURDLE_COST, grid.cost)
        meshes[clears] = Mesh(grid, 1)
    return meshes[clears]


def route_over(
    navigator: Navigator, clears: float, start: Point, goal: Goal, walk: Callable[[Point, Goal], Route]
) -> Route:
    """The cheapest way, with a corner at each end of each leap. `walk` plans the stretches between them."""
    leaps, work = _leaps(navigator, clears, start, goal.at)
    stops = [*(Goal(take_off, 0.0) for take_off, _ in leaps), goal]
    corners: list[Point] = []
    detours = False
    for origin, stop in zip([start, *(landing for _, landing in leaps)], stops, strict=True):
        leg = walk(origin, stop)
        work += leg.work
        if leaps and (leg.failure or (leg.falls_short and stop is not goal)):
            leg = walk(start, goal)  # Such as when an agent that cannot be moved stands by the hurdle.
            return leg._replace(work=work + leg.work)
        corners += [origin, *leg.corners]
        detours |= leg.detours
    return leg._replace(corners=corners[1:], work=work, detours=detours)


def _leaps(navigator: Navigator, clears: float, start: Point, end: Point) -> tuple[list[Leap], int]:
    """With the work that it took to find them."""
    grid, mesh = navigator.grid, hurdling_mesh(navigator, clears)
    if grid.blocker(*end):
        end = navigator.free_place(end, 0.5)
    first, last = mesh.cell_at(start), mesh.cell_at(end)
    if grid.blocker(*start) or not 0 != mesh.region_of(first) == mesh.region_of(last):
        return [], 0
    middles, work = mesh.path(first, last)
    columns, rows = middles.astype(int).T
    (on_floor,) = (~grid.solid[rows, columns]).nonzero()
    points = [(x, y) for x, y in middles[on_floor].tolist()]
    return [(points[index], points[index + 1]) for index in (np.diff(on_floor) > 1).nonzero()[0]], work
