"""Where a move is to."""

import math
from typing import NamedTuple

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.kernels.arriving import Layers, is_near_enough
from runtime.kernels.bodies import TO_REACH
from runtime.kernels.geometry import line_is_clear, push_out

TOUCHING = 0.02  # Metres.


class Goal(NamedTuple):
    """A point, how near to it is near enough, and the line that must then be clear."""

    at: Point
    within: float
    line: int = TO_REACH

    @classmethod
    def on(cls, grid: Grid, at: Point, within: float, radius: float, line: int = TO_REACH) -> "Goal":
        return cls(*reach_on(grid, at, within, radius), line)

    @property
    def flat(self) -> tuple[float, float, float, int]:
        """As kernels take it."""
        return float(self.at[0]), float(self.at[1]), float(self.within), self.line

    def is_met_at(self, point: Point, grid: Grid) -> bool:
        (goal_x, goal_y), within, line = self
        x, y = point
        # As the kernel has it, to the last bit. Passing it all the layers is slow.
        if math.sqrt((goal_x - x) * (goal_x - x) + (goal_y - y) * (goal_y - y)) > within + 1e-9:
            return False
        if line == TO_REACH:
            return line_is_clear(grid.solid, x, y, goal_x, goal_y)
        return is_near_enough(layers_of(grid), x, y, *self.flat)


def reach_on(grid: Grid, at: Point, within: float, radius: float) -> tuple[Point, float]:
    """A point so near a wall that a body cannot stand on it is reached by coming up against the wall."""
    at = x, y = grid.floor_at(*at)
    if within < 1.5 * radius:
        clear_x, clear_y, fits = push_out(grid.solid, x, y, radius)
        if fits and (clear_x != x or clear_y != y):
            within = max(within, math.dist(at, (clear_x, clear_y)) + TOUCHING)
    return at, within


def layers_of(grid: Grid) -> Layers:
    return Layers(grid.solid, grid.opaque, grid.screening, grid.tall_cover, grid.low_cover, grid.hills)
