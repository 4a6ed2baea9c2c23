"""A spatial hash of the bodies."""

import numpy as np

from runtime.world.kernels import Array, kernel


@kernel
def sort_into_cells(bodies: Array, columns: int, rows: int, side: float) -> tuple[Array, Array]:
    """The first body in each square cell, and for each body the next in its cell; -1 ends a list."""
    first = np.full((int(rows / side) + 1, int(columns / side) + 1), -1, np.int32)
    following = np.empty(len(bodies), np.int32)
    for index in range(len(bodies) - 1, -1, -1):
        body = bodies[index]
        if body.present:
            row, column = int(body.y / side), int(body.x / side)
            following[index] = first[row, column]
            first[row, column] = index
    return first, following


@kernel
def cells_near(centre: float, reach: float, side: float, count: int) -> tuple[int, int]:
    """The range of cells along one axis that lie within reach of a coordinate."""
    return max(0, int((centre - reach) / side)), min(count, int((centre + reach) / side) + 1)
