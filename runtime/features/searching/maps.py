"""A search's map as trees, queries and drawing read it, and its compact form in the event log."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from runtime.features.searching.occupancy import WEIGHTS, Box, Levels, box_round

HIDING_TILES = 12  # A hiding place is as likely as this many tiles.


@dataclass(frozen=True, eq=False)
class SearchMap:
    """How likely each tile and hiding place is, at one moment of a search. It never changes."""

    origin: Point
    began: int  # A frame.
    left: int
    top: int
    levels: Levels
    hidden: dict[str, int]  # The level of each hiding place that the intruder could be in.
    unsearched: int  # What `total` would be if no one had looked.

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return WEIGHTS[self.levels]

    @cached_property
    def hidden_weights(self) -> dict[str, int]:
        return {thing: HIDING_TILES * WEIGHTS.item(level) for thing, level in self.hidden.items()}

    @cached_property
    def total(self) -> int:
        return int(self.weights.sum()) + sum(self.hidden_weights.values())

    @property
    def share_left(self) -> float:
        return min(1.0, self.total / max(1, self.unsearched))

    @property
    def box(self) -> Box:
        """In the level."""
        rows, columns = self.levels.shape
        return slice(self.top, self.top + rows), slice(self.left, self.left + columns)

    def is_like(self, other: "SearchMap") -> bool:
        is_alike = (self.hidden, self.unsearched) == (other.hidden, other.unsearched)
        return is_alike and np.array_equal(self.levels, other.levels)

    def level_at(self, at: Point) -> int:
        (rows, columns), x, y = self.levels.shape, at[0] - self.left, at[1] - self.top
        return self.levels.item(math.floor(y), math.floor(x)) if 0 <= x < columns and 0 <= y < rows else 0

    def middles(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.column_stack((columns + self.left + 0.5, rows + self.top + 0.5))

    def packed(self, before: "SearchMap | None") -> tuple[Any, ...]:
        """An event's detail: a byte for each tile that differs from `before`, and a bit for those between."""
        differs = self.levels != (before.levels if before else 0)
        down, across = box = box_round(differs)
        head = None if before else (self.origin, self.began, self.left, self.top, self.levels.shape)
        hidden = None if before and before.hidden == self.hidden else tuple(self.hidden.items())
        corners = down.start, down.stop, across.start, across.stop
        changes = np.packbits(differs[box]).tobytes(), self.levels[differs].tobytes()
        return head, hidden, self.unsearched, corners, *changes

    @classmethod
    def unpacked(cls, details: list[Any]) -> "SearchMap":
        """From one that was packed whole, and those that followed it."""
        (x, y), began, left, top, shape = details[0][0]
        levels, hiding = np.zeros(shape, np.uint8), dict[str, int]()
        for _, hidden, _, (first, last, start, end), mask, values, *_ in details:
            part = levels[first:last, start:end]
            differs = np.unpackbits(np.frombuffer(mask, np.uint8), count=part.size).astype(bool)
            part[differs.reshape(part.shape)] = np.frombuffer(values, np.uint8)
            hiding = hiding if hidden is None else dict(hidden)
        return cls((x, y), began, left, top, levels, hiding, details[-1][2])
