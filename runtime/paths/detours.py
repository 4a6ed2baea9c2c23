"""Takes a path round agents that cannot be moved. A mesh of whole tiles knows nothing of them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.kernels.discs import first_leg_blocked, misses_discs, subdivided
from runtime.paths.goal import Goal
from runtime.paths.lattice import Lattice
from runtime.paths.mesh import Points

_STEP = 0.125
_REACHES = (3, 8, 24, 64)  # How far from the place where it is blocked a way round is looked for, in turn.


class Detour(NamedTuple):
    """A path that has been taken round fixed agents, and the work that the search took."""

    points: Points
    work: int
    is_blocked: bool = False  # There is no way round, and it ends as near as it can.


def detour(
    grid: Grid, cost: NDArray[np.float32], points: Points, goal: Goal, discs: Points, radius: float
) -> Detour:
    """`points` is a path that is clear of walls."""
    points, done, work = subdivided(points, 1.0), 0, 0
    while (hit := first_leg_blocked(points, discs, radius, done)) >= 0:
        if any(goal.is_met_at((x, y), grid) for x, y in points[done : hit + 1].tolist()):
            return Detour(points[: hit + 1], work)
        for reach in _REACHES:
            lattice = Lattice(grid, cost, discs, radius, _point(points, hit), reach + 2 * radius, _STEP)
            first, last = _stretch_in(lattice, points, hit, discs, radius)
            start = lattice.nearest(_point(points, first), reach=1 + radius)
            if start < 0:
                return Detour(points[: hit + 1], work + lattice.work, is_blocked=True)
            region, is_end = lattice.region_of(start), last == len(points) - 1
            wanted = lattice.region_of(lattice.nearest(_point(points, last)))
            is_through = wanted == region and (is_end or last > hit)
            if is_through or _is_hopeless(lattice, region, wanted, is_end):
                break
            work += lattice.work
        way = lattice.path(start, lattice.nearest(_point(points, last if is_through else -1), region))
        work += lattice.work
        before = np.vstack((points[: first + 1], way))
        if not is_through or (is_end and not _is_clear(points, last, discs, radius)):
            return Detour(before, work, is_blocked=not goal.is_met_at(_point(before, -1), grid))
        points, done = np.vstack((before, points[last:])), len(before)
    return Detour(points, work)


def _is_hopeless(lattice: Lattice, region: int, wanted: int, is_end: bool) -> bool:
    """Whether a larger lattice would find no way either. A pocket short of the end may yet be gone round."""
    if lattice.is_enclosed(wanted):
        return is_end
    return lattice.is_enclosed(region)


def _stretch_in(lattice: Lattice, points: Points, hit: int, discs: Points, radius: float) -> tuple[int, int]:
    """The first and last points round `hit` that are in the lattice. The last is clear, or ends the path."""
    outside = (~lattice.holds(points)).nonzero()[0]
    first = int(outside[outside < hit].max(initial=-1)) + 1
    last = int(outside[outside > hit].min(initial=len(points))) - 1
    while hit < last < len(points) - 1 and not _is_clear(points, last, discs, radius):
        last -= 1
    return first, last


def _is_clear(points: Points, index: int, discs: Points, radius: float) -> bool:
    at = _point(points, index)
    return misses_discs(discs, *at, *at, radius)


def _point(points: Points, index: int) -> Point:
    return points.item(index, 0), points.item(index, 1)
