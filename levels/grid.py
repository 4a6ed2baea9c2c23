"""The tile grid, with a layer for each thing that a tile can do."""

import copy
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.originals import Original
from levels.terrain import Terrain
from levels.tiles import TileKind

LOW = 1.5  # The greatest height of cover that can be fired over from just behind it.
HIGHEST_HURDLE = 2.5  # Nothing higher can be jumped or mantled.
_HAIR = 1e-7
_COST_STEPS = 20  # Costs are whole numbers of twentieths, which is what searches count in.
# The layers that a tile's kind decides.
_LAYERS = (
    *("solid", "opaque", "shielding", "height", "low_cover", "tall_cover", "screening"),
    *("cost", "strength", "tops", "tiles"),
)
Indices = NDArray[np.intp]


def indices(rows: Sequence[str], symbols: Collection[str]) -> NDArray[np.uint16]:
    """Each character's place among the symbols. The rows are of equal length, and hold no others."""
    codes = np.frombuffer("".join(rows).encode("utf-32-le"), np.uint32)
    known = np.array([ord(symbol) for symbol in symbols])
    index_of = np.zeros(known.max() + 1, np.uint16)
    index_of[known] = np.arange(len(known))
    return index_of[codes].reshape(len(rows), -1)


class Obstacle(NamedTuple):
    """Something that stands on a tile and blocks it for now, such as a shut door."""

    blocks_movement: bool = True
    blocks_sight: bool = False
    blocks_shots: bool = False
    can_open: bool = False  # For some walkers, as they come up to it.


_NO_OBSTACLE = Obstacle(False)


class Grid:
    """A level's tiles, with an array for each of their properties.

    Layers are indexed [row, column]. A grid never changes; `changed` makes another, in time and memory
    that do not grow with the level.
    """

    _bare: "Grid | None" = None
    _first: "Grid | None" = None  # The one that it comes from by changes,
    _places: Indices = np.zeros(0, np.intp)  # and the tiles of those, counted row by row.

    def __init__(
        self, tiles: NDArray[np.uint16], legend: Mapping[str, TileKind], terrain: Terrain | None = None
    ) -> None:
        self.tiles = tiles  # Indices into the legend.
        self.legend, self.terrain = legend, terrain
        self.rows, self.columns = tiles.shape
        self.kinds = kinds = list(legend.values())
        self.solid = np.array([kind.blocks_movement for kind in kinds])[tiles]
        self.opaque = np.array([kind.blocks_sight for kind in kinds])[tiles]
        self.shielding = np.array([kind.blocks_shots for kind in kinds])[tiles]
        self.height = np.array([kind.height for kind in kinds], np.float32)[tiles]
        low = [kind.blocks_shots and not kind.blocks_sight and kind.height <= LOW for kind in kinds]
        self.low_cover = np.array(low)[tiles]
        self.tall_cover = self.shielding & ~self.low_cover
        self.screening = self.low_cover | np.array([kind.conceals for kind in kinds])[tiles]
        self.cost = np.array([kind.cost for kind in kinds], np.float32)[tiles]
        if terrain:
            self.cost = _cost_over(self.cost, terrain.cost)
        self.pace = terrain.pace if terrain else np.broadcast_to(np.float32(1), tiles.shape)
        # Empty, unless high ground counts.
        self.hills = terrain.elevation if terrain and terrain.high_ground else np.zeros((0, 0), np.float32)
        self.strength = np.array([kind.strength for kind in kinds], np.float32)[tiles]
        if not self.strength.any():
            self.strength = np.broadcast_to(np.float32(0), tiles.shape)  # Which takes no memory.
        self.tops = np.array([_top(kind) for kind in kinds], np.float32)[tiles]
        # All that come from it share these.
        self.original = Original({name: getattr(self, name) for name in _LAYERS})
        self._counts: dict[object, int] = {}
        self.has_breakables = self._has(_is_breakable)

    @classmethod
    def parse(
        cls, rows: Sequence[str], legend: Mapping[str, TileKind], terrain: Terrain | None = None
    ) -> "Grid":
        """The terrain puts its cliffs, trees and bushes on tiles of plain floor."""
        tiles, symbols = indices(rows, legend), list(legend)
        if terrain:
            is_bare = tiles == symbols.index(".")
            for symbol, where in (("^", terrain.cliffs), ("T", terrain.trees), ("%", terrain.bushes)):
                tiles[is_bare & where] = symbols.index(symbol)
        return cls(tiles, legend, terrain)

    def changed(self, changes: Mapping[tuple[int, int], str]) -> "Grid":
        """A copy with these characters at these (column, row) places. It shares the unchanged layers."""
        if not changes:
            return self
        symbols, (columns, rows) = list(self.legend), np.array(list(changes)).T
        tiles = np.array([[symbols.index(symbol) for symbol in changes.values()]], self.tiles.dtype)
        patch = Grid(tiles, self.legend)  # The new tiles, in one row.
        if self.terrain:
            patch.cost = _cost_over(patch.cost, self.terrain.cost[rows, columns])
        return self.bare._with(rows, columns, {name: getattr(patch, name)[0] for name in _LAYERS})

    def obstructed(self, obstacles: Mapping[tuple[int, int], Obstacle | None]) -> "Grid":
        """A copy with the same tiles, and with these obstacles, or none, at these (column, row) places."""
        inside = {place: one or _NO_OBSTACLE for place, one in obstacles.items() if self.holds(*place)}
        if not inside:
            return self
        columns, rows = np.array(list(inside)).T
        moves, sees, shoots, _ = np.array(list(inside.values())).T
        values = {
            name: np.where(where, value, getattr(self.bare, name)[rows, columns])
            for name, where, value in (
                ("solid", moves, True),
                ("tops", moves, math.inf),
                ("opaque", sees, True),
                ("shielding", shoots, True),
                ("tall_cover", shoots, True),
            )
        }
        grid = self._with(rows, columns, values)
        grid._bare = self.bare
        return grid

    def _with(self, rows: Indices, columns: Indices, values: Mapping[str, NDArray[Any]]) -> "Grid":
        grid, places = copy.copy(self), rows * self.columns + columns
        grid._first, grid._places = self._first or self, np.union1d(self._places, places)
        where, slots, patches = divmod(grid._places, self.columns), grid._places.searchsorted(places), {}
        for name, new in values.items():
            held = getattr(self, name)[where]
            if (held[slots] != new).any():
                held[slots] = new
                patches[name] = where, held
        if patches:
            vars(grid).update(self.original.patched(patches))
        if "strength" in patches:
            grid.has_breakables = grid._has(_is_breakable)
        return grid

    def _has(self, test: Callable[["Grid", Any], NDArray[np.bool_]]) -> bool:
        """Whether any tile passes. Only the first grid is read whole, and that once."""
        first, where = self._first or self, divmod(self._places, self.columns)
        if test not in self._counts:
            self._counts[test] = int(np.count_nonzero(test(first, ...)))
        return bool(self._counts[test] > np.count_nonzero(test(first, where)) or test(self, where).any())

    @property
    def has_costs(self) -> bool:
        """Whether any ground is dearer than plain floor."""
        return self._has(_is_costly)

    def places_unlike(self, other: "Grid") -> tuple[Indices, Indices] | None:
        """The rows and columns of all the tiles at which they may differ, if both come from one grid."""
        if self.original is not other.original:
            return None
        return np.divmod(np.union1d(self._places, other._places), self.columns)

    def tiles_unlike(self, other: "Grid") -> Indices:
        """The row and column of each tile that is of another kind in a grid of the same size and legend."""
        if (where := self.places_unlike(other)) is None:
            return np.argwhere(self.tiles != other.tiles)
        return np.column_stack(where).compress(self.tiles[where] != other.tiles[where], axis=0)

    @property
    def bare(self) -> "Grid":
        """The same with no obstacles."""
        return self._bare or self

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows

    def floor_at(self, x: float, y: float) -> tuple[float, float]:
        """The point itself; or if it lies on the edge of a solid tile, a hair into the floor beside it."""
        if x % 1 and y % 1:
            return x, y
        for near in ((x, y), (x - _HAIR, y), (x, y - _HAIR), (x - _HAIR, y - _HAIR)):
            if not self.blocker(*near):
                return near
        return x, y

    def blocker(self, x: float, y: float) -> str:
        """Why nothing can stand at a point, as a phrase, or "" if something can."""
        if not self.holds(x, y):
            return f"outside the level, which is {self.columns} × {self.rows}"
        kind = self.kinds[self.tiles[math.floor(y), math.floor(x)]]
        if self._bare and not kind.blocks_movement and self.solid[math.floor(y), math.floor(x)]:
            return "where something blocks the way"
        return f"in a {kind.name or 'solid'} tile" if kind.blocks_movement else ""


def _is_breakable(grid: Grid, where: Any) -> NDArray[np.bool_]:
    return np.asarray(grid.strength[where] != 0)


def _is_costly(grid: Grid, where: Any) -> NDArray[np.bool_]:
    return np.asarray((grid.cost[where] > 1) & ~grid.solid[where])


def _cost_over(tiles: NDArray[np.float32], ground: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.rint(np.minimum(tiles * ground, 1000) * _COST_STEPS) / _COST_STEPS)


def _top(kind: TileKind) -> float:
    """The height at which a body passes over it."""
    is_hurdle = 0 < kind.height <= HIGHEST_HURDLE and not kind.blocks_sight
    return 0.0 if not kind.blocks_movement else kind.height if is_hurdle else math.inf
