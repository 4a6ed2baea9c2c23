"""The loops over a search's tiles, compiled by numba."""

import math

import numpy as np

from runtime.features.senses.columns import RANGE
from runtime.features.senses.sight_kernels import cone_seeing
from runtime.kernels.bodies import CROUCHING, NOBODY
from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import line_is_clear


@kernel
def would_see(
    bodies: Array,
    row: int,
    cones: Array,
    points: Array,
    scales: Array,
    opaque: Array,
    screening: Array,
    hills: Array,
) -> Array:
    """For each point, whether a body would notice someone who crouched there."""
    body, other = bodies[row], bodies[row : row + 1].copy()
    other[0].gait, other[0].range_cut = CROUCHING, 0.0
    seen = np.zeros(len(points), np.bool_)
    for index in range(len(points)):
        other[0].x, other[0].y, scale = points[index, 0], points[index, 1], scales[index]
        cone = cone_seeing(body, other[0], cones, body.cone_row, RANGE, scale, opaque, screening, hills)
        seen[index] = scale > 0 and cone != NOBODY
    return seen


@kernel
def sum_round(weights: Array, left: int, top: int, walls: Array, points: Array, radius: float) -> Array:
    """For each point, the weight of its own tile, and of those within the radius with no wall between."""
    sums = np.zeros(len(points), np.int64)
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        for row in range(
            max(top, math.floor(y - radius)), min(top + len(weights), math.floor(y + radius) + 1)
        ):
            last = min(left + weights.shape[1], math.floor(x + radius) + 1)
            for column in range(max(left, math.floor(x - radius)), last):
                weight, dx, dy = weights[row - top, column - left], column + 0.5 - x, row + 0.5 - y
                if weight and (
                    (column == math.floor(x) and row == math.floor(y))
                    or (dx * dx + dy * dy <= radius * radius and line_is_clear(walls, x, y, x + dx, y + dy))
                ):
                    sums[index] += weight
    return sums
