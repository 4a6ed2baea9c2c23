"""The places where a body of one size can stand, and the cheapest way between two of them."""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.pausing import give_way
from behaviours.keys.types import Point
from levels.grid import Grid, Indices
from levels.originals import Original
from runtime.kernels import searching
from runtime.kernels.approaching import edge_nearer, mark_ends
from runtime.kernels.geometry import line_is_clear
from runtime.paths.goal import Goal, layers_of
from runtime.paths.regions import Regions

# Below this many free cells a plain search is quick enough.
_LANDMARKS_FROM = 2000
_LANDMARKS = 16
_LANDMARK_BYTES = 64 << 20


Points = NDArray[np.float64]
Marks = NDArray[np.bool_]
Scratch = tuple[NDArray[np.void], NDArray[np.int64], NDArray[np.int32]]
NO_ENDS = np.zeros(0, np.bool_)


def scratch_for(cells: int) -> Scratch:
    """What a search works in."""
    return np.zeros(cells, searching.NOTES), np.empty(cells, np.int64), np.empty(cells, np.int32)


def no_landmarks(cells: int) -> NDArray[np.int32]:
    return np.zeros((cells, 0), np.int32)


@lru_cache(maxsize=256)
def size_for(radius: float) -> int:
    """The side, in tiles, of the square that a body needs."""
    return max(1, math.ceil(2 * radius - 1e-9))


class Mesh:
    """The navigation grid for bodies of one size, and the search for paths on it.

    A cell is a square of `size` free tiles, and a body stands at its middle.

    `base` is the mesh of the level as it was drawn, with its doors open, and this is a patched copy of it.
    Its landmarks still give lower bounds when walls or costs have been added since; while anything is easier
    than it was, searches do without.
    """

    _SPREAD = 0  # How far from a tile its kind can change the `_ground`.

    def __init__(self, grid: Grid, size: int, base: "Mesh | None" = None) -> None:
        self.grid = grid
        self._offset = size / 2 - 1  # From mesh coordinates to metres.
        self._width = grid.columns + 2
        self._base, self._is_eased = base, False
        # Meshes with one base search in its memory, which a new one would be slow to clear.
        self._searches: Iterator[int] = base._searches if base else itertools.count(1)
        if base:
            self.costs, self.connected = self._mended(base, size)
        else:
            # By [row, column], with a blocked border.
            self.costs = self._cell_costs(size)
            self.connected = Regions(self.costs)
            self._original = Original({"costs": self.costs})
        self._cost = self.costs.ravel()

    def _mended(self, base: "Mesh", size: int) -> tuple[NDArray[np.int32], Regions]:
        """The base's costs and regions, worked out again only where the grids differ."""
        tiles = self.grid.places_unlike(base.grid)
        assert tiles is not None
        rows, columns, new = self._costs_round(size, *tiles)
        old = base.costs[rows, columns]
        if not (differs := old != new).any():
            return base.costs, base.connected
        self._is_eased = bool(((new > 0) & ((old == 0) | (new < old))).any())
        costs = base._original.patched({"costs": ((rows[differs], columns[differs]), new[differs])})["costs"]
        if not (flips := (old == 0) != (new == 0)).any():
            return costs, base.connected
        return costs, base.connected.mended(costs, rows[flips], columns[flips])

    def prepare(self) -> None:
        """Does now what would hold up the first search, or the first change of a tile."""
        base = self._base or self
        for original in (self.grid.original, base._original, base.connected.original):
            original.prepare()
        _ = self.landmarks

    def cell_at(self, point: Point) -> int:
        """The nearest cell that is in plain view of a point, or -1."""
        x, y = self.grid.floor_at(*point)
        if not self.grid.holds(x, y):
            return -1
        if self._offset < 0:
            cell = (int(y) + 1) * self._width + int(x) + 1
            return cell if self._cost.item(cell) else -1
        column, row = round(x - self._offset), round(y - self._offset)
        around = [(row + dy) * self._width + column + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        free = [cell for cell in around if 0 <= cell < len(self._cost) and self._cost[cell]]
        in_view = [cell for cell in free if line_is_clear(self.grid.solid, x, y, *self.middle(cell))]
        return min(in_view, key=lambda cell: math.dist(self.middle(cell), point), default=-1)

    def middle(self, cell: int) -> Point:
        return cell % self._width + self._offset, cell // self._width + self._offset

    @cached_property
    def regions(self) -> NDArray[np.int32]:
        """Each cell's region, or 0, by [row, column]. Its square of 1 m starts `inset` into that tile."""
        return self.connected.whole()[1:-1, 1:-1]

    @property
    def inset(self) -> float:
        return self._offset + 0.5

    def region_of(self, cell: int) -> int:
        return self.connected.of(cell)

    def region_at(self, point: Point) -> int:
        return self.region_of(self.cell_at(point))

    def nearest(self, point: Point, region: int = 0, reach: float = math.inf) -> tuple[int, int]:
        """The nearest cell of a region (0: any), or -1; and the work that it took."""
        x, y = point[0] - self._offset, point[1] - self._offset
        return searching.nearest_cell(*self.connected.arrays, *self.connected.shape, x, y, region, reach)

    def path(self, start: int, goal: int) -> tuple[Points, int]:
        """The middles of the cells on the cheapest way between two of one region, and the work it took."""
        work = self._search(start, goal, self.landmarks)
        return searching.way_to(self._scratch[0], goal, self._width, self._offset), work

    def path_to_any(self, start: int, goal: Goal, discs: Points, radius: float) -> tuple[Points, int]:
        """As `path`, to the nearest place that is near enough to a goal, which is its last point.

        There are no points if the region has no such place.
        """
        regions, region = self.connected.arrays, self.region_of(start)
        ends, layers, flat = np.zeros(self.costs.shape, np.bool_), layers_of(self.grid), goal.flat
        count, looked = mark_ends(*regions, region, self._offset, layers, flat, discs, radius, ends)
        if count:
            column, row = (max(0, round(own - self._offset)) for own in goal.at)
            near = min(row, len(ends) - 1) * self._width + min(column, self._width - 1)
            work = self._search(start, near, no_landmarks(len(self._cost)), ends.ravel(), goal.within)
            end = self._scratch[2].item(0)
            return searching.way_to(self._scratch[0], end, self._width, self._offset), work + looked
        last, x, y = edge_nearer(*regions, region, self._offset, layers, flat, radius)
        if last < 0:
            return np.zeros((0, 2)), looked
        middles, work = self.path(start, last)
        return np.vstack((middles, (x, y))), work + looked

    @cached_property
    def landmarks(self) -> NDArray[np.int32]:
        """Each cell's distance from a few that lie far apart in the largest region."""
        none = no_landmarks(len(self._cost))
        if base := self._base:
            return none if self._is_eased else base.landmarks
        regions = self.connected.whole().ravel()
        sizes = np.bincount(regions)
        sizes[0] = 0
        if sizes.max() < _LANDMARKS_FROM:
            return none
        inside = regions == regions[(sizes == sizes.max())[regions].argmax()]
        count = max(4, min(_LANDMARKS, _LANDMARK_BYTES // (4 * len(self._cost))))
        marks = np.zeros((len(self._cost), count), np.int32)
        from_nearest = np.zeros(len(self._cost), np.int32)
        self._measure(int(inside.argmax()), inside, from_nearest)
        for index in range(count):
            self._measure(int(from_nearest.argmax()), inside, distances := marks[:, index])
            np.minimum(from_nearest if index else distances, distances, out=from_nearest)
        return marks

    def _measure(self, start: int, inside: Marks, distances: NDArray[np.int32]) -> None:
        """In place, since a process seldom gives back the memory of large arrays that it has done with."""
        give_way()
        self._search(start, -1, no_landmarks(len(self._cost)))
        spent, most = self._scratch[0]["spent"], np.iinfo(np.int32).max
        np.minimum(spent, most, out=distances, where=inside, casting="unsafe")

    @cached_property
    def _scratch(self) -> Scratch:
        return self._base._scratch if self._base else scratch_for(len(self._cost))

    def _search(
        self, start: int, goal: int, marks: NDArray[np.int32], ends: Marks = NO_ENDS, reach: float = 0.0
    ) -> int:
        cost, reach = self._cost, min(reach, float(self.grid.columns + self.grid.rows))
        return searching.search(
            cost, self._width, start, goal, marks, *self._scratch, next(self._searches), ends, reach
        )

    def _cell_costs(self, size: int) -> NDArray[np.int32]:
        """The dearest tile of each square, or 0 if it holds a solid one."""
        grid, cost = self.grid, self._tile_costs(...)
        padded = np.zeros((grid.rows + 2, grid.columns + 2), np.int32)
        if size <= min(grid.rows, grid.columns):
            if size > 1:
                for axis in (0, 1):
                    cost = np.lib.stride_tricks.sliding_window_view(cost, size, axis).max(axis=-1)
            cost[np.isinf(cost)] = 0
            padded[1 : 1 + cost.shape[0], 1 : 1 + cost.shape[1]] = cost
        return padded

    def _costs_round(self, size: int, rows: Indices, columns: Indices) -> tuple[Indices, Indices, Indices]:
        """The rows, columns and costs of the cells that these tiles have a part in."""
        grid, span = self.grid, size + 2 * self._SPREAD
        up, back = np.array(divmod(np.arange(span * span), span)) - self._SPREAD
        top, left = (rows[:, None] - up).ravel(), (columns[:, None] - back).ravel()
        fits = (top >= 0) & (left >= 0) & (top <= grid.rows - size) & (left <= grid.columns - size)
        top, left = divmod(np.unique((top * grid.columns + left)[fits]), grid.columns)
        down, across = divmod(np.arange(size * size), size)
        cost = self._tile_costs((top[:, None] + down, left[:, None] + across)).max(axis=1)
        return top + 1, left + 1, np.where(np.isinf(cost), 0, cost).astype(np.intp)

    def _tile_costs(self, where: Any) -> NDArray[np.float32]:
        solid, ground = self._ground(where)
        cost = ground * searching.FLOOR_COST
        np.rint(cost, out=cost)  # In place, since on a large level new memory costs more than the sums do.
        cost[solid] = np.inf
        return cost

    def _ground(self, where: Any) -> tuple[Marks, NDArray[np.float32]]:
        """Whether each tile is solid, and its cost. `where` is their rows and columns, or `...` for all."""
        return self.grid.solid[where], self.grid.cost[where]
