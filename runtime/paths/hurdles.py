"""Paths over hurdles: obstacles one tile thick that a body can jump or mantle."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.paths.goal import Goal
from runtime.paths.mesh import Marks, Mesh
from runtime.paths.navigator import Navigator, Route

Leap = tuple[Point, Point]  # Where it takes off, and where it lands.
_HURDLE_COST = 1.0  # The metres of walking that getting over one is worth.
_ROUND = np.arange(-1, 2)
_meshes: WeakKeyDictionary[Navigator, dict[float, Mesh]] = WeakKeyDictionary()


def hurdles_of(grid: Grid, clears: float, where: Any = ...) -> Marks:
    """Whether each tile is solid, up to so high, and lies straight between two of floor.

    One that could also be left sideways into a pocket is no hurdle, since a leap cannot bend.
    """
    if where is ...:
        floor = np.pad(~grid.solid, 1)
    else:  # Each with the eight round it.
        rows, columns = (own[..., None, None] for own in where)
        rows, columns = rows + _ROUND[:, None], columns + _ROUND
        inside = rows.clip(0, grid.rows - 1), columns.clip(0, grid.columns - 1)
        floor = ~grid.solid[inside] & (inside[0] == rows) & (inside[1] == columns)
    is_crossed = _crossed_down(floor) | _crossed_down(floor.swapaxes(-1, -2)).swapaxes(-1, -2)
    is_low = grid.solid[where] & (grid.tops[where] <= clears)
    return np.asarray(is_low & is_crossed.reshape(is_low.shape))


def _crossed_down(floor: Marks) -> Marks:
    is_between, is_floor = floor[..., :-2, :] & floor[..., 2:, :], floor[..., 1:-1, :]
    is_no_pocket = is_between | ~is_floor
    return np.asarray(is_between[..., 1:-1] & is_no_pocket[..., :-2] & is_no_pocket[..., 2:])


class HurdlingMesh(Mesh):
    """A mesh for bodies up to a tile wide, in which hurdles are costly floor."""

    _SPREAD = 1

    def __init__(self, grid: Grid, clears: float, base: Mesh | None = None) -> None:
        self._clears = clears
        super().__init__(grid, 1, base)

    def _ground(self, where: Any) -> tuple[Marks, NDArray[np.float32]]:
        (solid, cost), hurdles = super()._ground(where), hurdles_of(self.grid, self._clears, where)
        return solid & ~hurdles, np.where(hurdles, cost + _HURDLE_COST, cost)


def hurdling_mesh(navigator: Navigator, clears: float) -> Mesh:
    meshes = _meshes.setdefault(navigator, {})
    if clears not in meshes:
        base = hurdling_mesh(navigator.base, clears) if navigator.base else None
        meshes[clears] = HurdlingMesh(navigator.grid, clears, base)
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
