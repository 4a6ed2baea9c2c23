"""The places where a body of one size can stand, and the cheapest way between two of them."""

import math
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.pausing import give_way
from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.kernels import searching
from runtime.kernels.approaching import edge_nearer, mark_ends
from runtime.kernels.geometry import line_is_clear
from runtime.paths.goal import Goal, layers_of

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

    `base` is the mesh of the level as it was drawn, with its doors open. Its landmarks still give lower
    bounds when walls or costs have been added since; while anything is easier than it was, searches do
    without.
    """

    def __init__(self, grid: Grid, size: int, base: "Mesh | None" = None) -> None:
        self.grid = grid
        self._offset = size / 2 - 1  # From mesh coordinates to metres.
        self._width = grid.columns + 2
        self._cost = _cell_costs(grid, size)
        self._regions = searching.label_regions(self._cost, self._width)
        self._base = base
        self._searches = 0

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

    @property
    def regions(self) -> NDArray[np.int32]:
        """Each cell's region, or 0, by [row, column]. Its square of 1 m starts `inset` into that tile."""
        return np.asarray(self._regions).reshape(-1, self._width)[1:-1, 1:-1]

    @property
    def inset(self) -> float:
        return self._offset + 0.5

    def region_of(self, cell: int) -> int:
        region: int = self._regions.item(cell) if cell >= 0 else 0
        return region

    def region_at(self, point: Point) -> int:
        return self.region_of(self.cell_at(point))

    def nearest(self, point: Point, region: int = 0, reach: float = math.inf) -> tuple[int, int]:
        """The nearest cell of a region (0: any), or -1; and the work that it took."""
        x, y = point[0] - self._offset, point[1] - self._offset
        return searching.nearest_cell(self._regions, self._width, x, y, region, reach)

    def path(self, start: int, goal: int) -> tuple[Points, int]:
        """The middles of the cells on the cheapest way between two of one region, and the work it took."""
        work = self._search(start, goal, self.landmarks)
        return searching.way_to(self._scratch[0], goal, self._width, self._offset), work

    def path_to_any(self, start: int, goal: Goal, discs: Points, radius: float) -> tuple[Points, int]:
        """As `path`, to the nearest place that is near enough to a goal, which is its last point.

        There are no points if the region has no such place.
        """
        regions, region = self._regions.reshape(-1, self._width), self.region_of(start)
        ends, layers, flat = np.zeros(regions.shape, np.bool_), layers_of(self.grid), goal.flat
        count, looked = mark_ends(regions, region, self._offset, layers, flat, discs, radius, ends)
        if count:
            column, row = (max(0, round(own - self._offset)) for own in goal.at)
            near = min(row, len(regions) - 1) * self._width + min(column, self._width - 1)
            work = self._search(start, near, no_landmarks(len(self._cost)), ends.ravel(), goal.within)
            end = self._scratch[2].item(0)
            return searching.way_to(self._scratch[0], end, self._width, self._offset), work + looked
        last, x, y = edge_nearer(regions, region, self._offset, layers, flat, radius)
        if last < 0:
            return np.zeros((0, 2)), looked
        middles, work = self.path(start, last)
        return np.vstack((middles, (x, y))), work + looked

    @cached_property
    def landmarks(self) -> NDArray[np.int32]:
        """Each cell's distance from a few that lie far apart in the largest region."""
        none = no_landmarks(len(self._cost))
        if base := self._base:
            eased = (self._cost > 0) & ((base._cost == 0) | (self._cost < base._cost))
            return none if eased.any() else base.landmarks
        sizes = np.bincount(self._regions)[1:]
        if sizes.max(initial=0) < _LANDMARKS_FROM:
            return none
        inside = self._regions == sizes.argmax() + 1
        count = max(4, min(_LANDMARKS, _LANDMARK_BYTES // (4 * len(self._cost))))
        marks = np.zeros((len(self._cost), count), np.int32)
        from_nearest = self._distances(int(inside.argmax()), inside, none)
        for index in range(count):
            marks[:, index] = distances = self._distances(int(from_nearest.argmax()), inside, none)
            from_nearest = np.minimum(from_nearest, distances) if index else distances
        return marks

    def _distances(self, start: int, inside: NDArray[np.bool_], none: NDArray[np.int32]) -> NDArray[np.int64]:
        give_way()
        self._search(start, -1, none)
        return np.where(inside, np.minimum(self._scratch[0]["spent"], np.iinfo(np.int32).max), 0)

    @cached_property
    def _scratch(self) -> Scratch:
        return scratch_for(len(self._cost))

    def _search(
        self, start: int, goal: int, marks: NDArray[np.int32], ends: Marks = NO_ENDS, reach: float = 0.0
    ) -> int:
        self._searches += 1
        cost, reach = self._cost, min(reach, float(self.grid.columns + self.grid.rows))
        return searching.search(
            cost, self._width, start, goal, marks, *self._scratch, self._searches, ends, reach
        )


def _cell_costs(grid: Grid, size: int) -> NDArray[np.int32]:
    """The dearest tile of each square, or 0 if it holds a solid one; flat, with a blocked border."""
    cost = grid.cost * searching.FLOOR_COST
    np.rint(cost, out=cost)  # In place, since on a large level new memory costs more than the sums do.
    cost[grid.solid] = np.inf
    padded = np.zeros((grid.rows + 2, grid.columns + 2), np.int32)
    if size <= min(grid.rows, grid.columns):
        if size > 1:
            for axis in (0, 1):
                cost = np.lib.stride_tricks.sliding_window_view(cost, size, axis).max(axis=-1)
        cost[np.isinf(cost)] = 0
        padded[1 : 1 + cost.shape[0], 1 : 1 + cost.shape[1]] = cost
    return padded.ravel()
