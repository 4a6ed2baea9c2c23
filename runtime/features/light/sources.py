"""Tables of the lamps or torches that are shining."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.angles import direction
from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.features.light.kernels import BAND, BAND_LENGTH, REACH, X, Y, cast_light
from runtime.features.light.shining import Shine

Numbers = NDArray[np.float64]
_OFF_WALL = 0.05  # Metres.


class Sources(NamedTuple):
    """Some sources of light, as the kernel's table. `names[order[row]]` is what Why calls one."""

    table: Numbers
    names: Sequence[str]
    order: NDArray[np.intp]

    @classmethod
    def of(cls, names: Sequence[str], places: Numbers, numbers: Numbers) -> "Sources":
        """`numbers` are from `numbers_of`."""
        keys = np.floor(places[:, 1] / BAND) * BAND_LENGTH + places[:, 0]
        order = keys.argsort(kind="stable")
        return cls(np.concatenate((keys[:, None], places, numbers), axis=1)[order], names, order)

    def cast(self, grid: Grid, points: Numbers) -> Numbers:
        """For each point, the light that reaches it, and then the red, green and blue of that."""
        found: Numbers = cast_light(self.table, grid.opaque, points)
        return found

    def near(self, left: float, top: float, right: float, bottom: float) -> "Sources":
        """Those that could reach a rectangle."""
        if not len(self.table):
            return self
        places = self.table[:, X : Y + 1]
        gaps = places - np.minimum(np.maximum(places, (left, top)), (right, bottom))
        reaches = (gaps * gaps).sum(axis=1) < self.table[:, REACH] ** 2
        return Sources(self.table[reaches], self.names, self.order[reaches])

    def unshaded_at(self, grid: Grid, point: Point) -> float:
        """The light that would reach a point if nothing cast a shadow."""
        return float(
            cast_light(self.table, np.zeros_like(grid.opaque), np.array([point], np.float64)).item(0)
        )

    def each_at(self, grid: Grid, point: Point) -> list[tuple[float, str]]:
        """The light that each one near a point casts on it."""
        near, points = self.near(*point, *point), np.array([point], np.float64)
        return [
            (cast_light(near.table[row : row + 1], grid.opaque, points).item(0), self.names[index])
            for row, index in enumerate(near.order.tolist())
        ]


def numbers_of(shines: Sequence[Shine]) -> Numbers:
    return np.array([_numbers(shine) for shine in shines], np.float64).reshape(-1, 5)


@lru_cache(maxsize=256)
def _numbers(shine: Shine) -> tuple[float, ...]:
    return shine.reach, shine.brightness, *(part / 255 for part in bytes.fromhex(shine.colour[1:]))


def flame_of(grid: Grid, at: Point, facing: float) -> Point:
    """Where light starts. From inside a wall, that is on whichever open side faces most nearly its way."""
    column, row = math.floor(at[0]), math.floor(at[1])
    if not (grid.holds(*at) and grid.opaque[row, column]):
        return at
    sides = [
        (dx, dy)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if grid.holds(column + dx, row + dy) and not grid.opaque[row + dy, column + dx]
    ]
    across, down = direction(facing)
    dx, dy = max(sides, key=lambda side: side[0] * across + side[1] * down, default=(0, 0))
    return column + 0.5 + dx * (0.5 + _OFF_WALL), row + 0.5 + dy * (0.5 + _OFF_WALL)


NO_SOURCES = Sources.of((), np.zeros((0, 2)), numbers_of(()))
