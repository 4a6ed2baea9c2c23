"""A finer mesh of a small part of the level, for paths between things that are not whole tiles."""

import math

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.kernels import searching
from runtime.kernels.discs import lattice_costs
from runtime.paths.mesh import NO_ENDS, Points, no_landmarks, scratch_for
from runtime.paths.regions import Regions


class Lattice:
    """A fine navigation mesh of a small part of the level.

    It has the points, `step` apart and up to `reach` from a middle, at which a body is clear of walls and
    discs. `cost` is empty if all ground is to cost the same.
    """

    def __init__(
        self,
        grid: Grid,
        cost: NDArray[np.float32],
        discs: Points,
        radius: float,
        middle: Point,
        reach: float,
        step: float,
    ) -> None:
        left, top = (max(0, math.floor(own - reach)) for own in middle)
        right = min(grid.columns, math.ceil(middle[0] + reach))
        bottom = min(grid.rows, math.ceil(middle[1] + reach))
        costs = np.zeros((round((bottom - top) / step) + 3, round((right - left) / step) + 3), np.int32)
        self._origin, self._step = np.array([left - step, top - step]), step
        lattice_costs(
            grid.solid, cost, discs, radius, left - step, top - step, step, costs, searching.FLOOR_COST
        )
        self._box = (left, top), (right, bottom)
        self._cost, self._width = costs.ravel(), costs.shape[1]
        self._connected = Regions(costs)
        self._regions = self._connected.whole().ravel()
        self._scratch = scratch_for(costs.size)
        self.work = costs.size // 4  # In the unit of a search: cells expanded.

    def holds(self, points: Points) -> NDArray[np.bool_]:
        return np.asarray(((points >= self._box[0]) & (points <= self._box[1])).all(axis=1))

    def nearest(self, point: Point, region: int = 0, reach: float = math.inf) -> int:
        """The nearest cell of a region (0: any), or -1."""
        x, y = ((np.array(point) - self._origin) / self._step).tolist()
        arrays, shape = self._connected.arrays, self._connected.shape
        return searching.nearest_cell(*arrays, *shape, x, y, region, reach / self._step)[0]

    def region_of(self, cell: int) -> int:
        return int(self._regions[cell]) if cell >= 0 else 0

    def is_enclosed(self, region: int) -> bool:
        """Whether the region stops short of the lattice's edge, so that a larger one would add nothing."""
        regions = self._regions.reshape(-1, self._width)
        return not ((regions[[1, -2]] == region).any() or (regions[:, [1, -2]] == region).any())

    def path(self, start: int, goal: int) -> Points:
        """Between two cells of one region."""
        self._search(start, goal)
        return np.asarray(
            searching.way_to(self._scratch[0], goal, self._width, 0.0) * self._step + self._origin
        )

    def walks_from(self, start: int) -> tuple[Points, NDArray[np.float64]]:
        """Each point that can be reached from a cell, and the metres of plain floor that the way costs."""
        self._search(start, -1)
        cells = (self._regions == self._regions[start]).nonzero()[0]
        unit = self._step / (2 * searching.STRAIGHT * searching.FLOOR_COST)
        return self._places_of(cells), self._scratch[0]["spent"][cells] * unit

    def places(self) -> tuple[Points, NDArray[np.int32]]:
        """Each point at which the body fits, and its region."""
        cells = self._regions.nonzero()[0]
        return self._places_of(cells), self._regions[cells]

    def _places_of(self, cells: NDArray[np.intp]) -> Points:
        return np.asarray(
            np.column_stack((cells % self._width, cells // self._width)) * self._step + self._origin
        )

    def _search(self, start: int, goal: int) -> None:
        marks, number = no_landmarks(len(self._cost)), self.work + 1  # That differs for each search.
        self.work += searching.search(
            self._cost, self._width, start, goal, marks, *self._scratch, number, NO_ENDS, 0.0
        )
