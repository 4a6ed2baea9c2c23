"""Where a move is to."""

import math
from typing import NamedTuple

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.world.bodies import TO_REACH
from runtime.world.kernels.arriving import Layers, is_near_enough
from runtime.world.kernels.geometry import push_out

TOUCHING = 0.02  # Metres.


class Goal(NamedTuple):
    """A point, how near to it is near enough, and the line that must then be clear."""

    at: Point
    within: float
    line: int = TO_REACH

    @classmethod
    def on(cls, grid: Grid, at: Point, within: float, radius: float, line: int = TO_REACH) -> "Goal":
        """A point so near a wall that a body cannot stand on it is reached by coming up against the wall."""
        at = grid.floor_at(*at)
        if within < 1.5 * radius:
            x, y, fits = push_out(grid.solid, *at, radius)
            if fits and (x, y) != at:
                within = max(within, math.dist(at, (x, y)) + TOUCHING)
        return cls(at, within, line)

    @property
    def flat(self) -> tuple[float, float, float, int]:
        """As kernels take it."""
        return float(self.at[0]), float(self.at[1]), float(self.within), self.line

    def is_met_at(self, point: Point, grid: Grid) -> bool:
        is_near = math.dist(point, self.at) < self.within + TOUCHING  # Far quicker than the call.
        return is_near and is_near_enough(layers_of(grid), point[0], point[1], *self.flat)


def layers_of(grid: Grid) -> Layers:
    return Layers(grid.solid, grid.opaque, grid.screening, grid.tall_cover, grid.low_cover)
