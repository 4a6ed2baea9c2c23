"""The places from which a walker would be near enough to a goal that it cannot, or need not, stand on."""

import math

from runtime.kernels.arriving import Layers, is_near_enough
from runtime.kernels.compiling import Array, helper, inner
from runtime.kernels.discs import misses_discs
from runtime.kernels.geometry import length_of, push_out
from runtime.kernels.labelling import region_in

_FURTHEST = 64.0  # From the goal. A walker that needs to come no nearer than more arrives on its way.
_STEP = 0.05


@helper
def _cells_round(at: float, reach: float, side: int) -> tuple[int, int]:
    return max(0, math.ceil(at - reach)), min(side, math.floor(at + reach) + 1)


@inner
def mark_ends(
    pieces: Array,
    regions: Array,
    region: int,
    offset: float,
    layers: Layers,
    goal: tuple[float, float, float, int],
    discs: Array,
    radius: float,
    ends: Array,
) -> tuple[int, int]:
    """Marks each cell of a region whose middle is near enough. Returns how many, and how many it looked at.

    `goal` is x, y, `within` and the line that must be clear.
    """
    goal_x, goal_y, within, line = goal
    top, bottom = _cells_round(goal_y - offset, min(within, _FURTHEST), ends.shape[0])
    left, right = _cells_round(goal_x - offset, min(within, _FURTHEST), ends.shape[1])
    count = 0
    for row in range(top, bottom):
        for column in range(left, right):
            x, y = column + offset, row + offset
            is_in_region = region_in(pieces, regions, row, column) == region
            if is_in_region and is_near_enough(layers, x, y, goal_x, goal_y, within, line):
                ends[row, column] = misses_discs(discs, x, y, x, y, radius)
                count += ends[row, column]
    return count, max(0, bottom - top) * max(0, right - left)


@inner
def edge_nearer(
    pieces: Array,
    regions: Array,
    region: int,
    offset: float,
    layers: Layers,
    goal: tuple[float, float, float, int],
    radius: float,
) -> tuple[int, float, float]:
    """A cell from which a body can slide towards the goal until it is near enough, or -1; and where it stops.

    That is how a large one reaches into a doorway, or an archer comes to the edge of a moat.
    """
    goal_x, goal_y, within, line = goal
    slide = radius + 1.5
    reach = min(within, _FURTHEST) + slide
    height, width = layers.solid.shape[0] + 2, layers.solid.shape[1] + 2
    top, bottom = _cells_round(goal_y - offset, reach, height)
    left, right = _cells_round(goal_x - offset, reach, width)
    best, least, best_x, best_y = -1, math.inf, 0.0, 0.0
    for row in range(top, bottom):
        for column in range(left, right):
            x, y = column + offset, row + offset
            first = length_of(goal_x - x, goal_y - y)
            if region_in(pieces, regions, row, column) != region or not within - slide < first < min(
                least, reach
            ):
                continue
            for _ in range(int(2 * slide / _STEP)):
                part = min(1.0, _STEP / max(length_of(goal_x - x, goal_y - y), 1e-9))
                x, y, fits = push_out(layers.solid, x + (goal_x - x) * part, y + (goal_y - y) * part, radius)
                if not fits:
                    break
                if is_near_enough(layers, x, y, goal_x, goal_y, within, line):
                    best, least, best_x, best_y = row * width + column, first, x, y
                    break
    return best, best_x, best_y
