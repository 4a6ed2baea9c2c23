"""A spatial hash of the bodies."""

import math
from typing import NamedTuple

import numpy as np

from runtime.kernels.compiling import Array, helper, kernel

_CELLS_A_BODY = 8  # At most, so that a few bodies far apart cost little.
_HAIR = 1e-6


class Cells(NamedTuple):
    """The bodies that are present, in the order of the square cells that they are in."""

    left: float
    top: float
    scale: float  # Cells to a metre.
    columns: int
    rows: int
    starts: Array  # Where each cell's bodies start, and where the last one's end.
    order: Array  # Their rows.
    xs: Array
    ys: Array
    found: Array  # The result of the latest search.


@kernel
def sort_into_cells(bodies: Array, side: float) -> Cells:
    """All that are present."""
    present, count = np.empty(len(bodies), np.int32), 0
    for index in range(len(bodies)):
        present[count] = index
        count += bodies[index].present
    return cells_of(bodies, present[:count], side)


@kernel
def cells_of(bodies: Array, chosen: Array, side: float) -> Cells:
    """Only those rows, whose array it takes over as `found`."""
    count = len(chosen)
    loose = np.empty((count, 2))
    left = top = math.inf
    right = bottom = 0.0
    for one in range(count):
        x, y = bodies[chosen[one]].x, bodies[chosen[one]].y
        loose[one, 0], loose[one, 1] = x, y
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    left, top = min(left, right), min(top, bottom)
    scale = 1 / max(side, math.sqrt((right - left) * (bottom - top) / (_CELLS_A_BODY * count + 1)))
    columns, rows = int((right - left) * scale) + 1, int((bottom - top) * scale) + 1
    starts, homes = np.zeros(columns * rows + 1, np.uint32), np.empty(count, np.int32)
    for one in range(count):
        homes[one] = int((loose[one, 1] - top) * scale) * columns + int((loose[one, 0] - left) * scale)
        starts[homes[one]] += 1
    for cell in range(columns * rows):
        starts[cell + 1] += starts[cell]
    order, xs, ys = np.empty(count, np.int32), np.empty(count), np.empty(count)
    for one in range(count - 1, -1, -1):
        starts[homes[one]] -= 1
        slot = starts[homes[one]]
        order[slot], xs[slot], ys[slot] = chosen[one], loose[one, 0], loose[one, 1]
    return Cells(left, top, scale, columns, rows, starts, order, xs, ys, chosen)


@helper
def _block(cells: Cells, x: float, y: float, reach: float) -> tuple[int, int, int]:
    """The cells round a disc: the first of them, the first cell below them, and how many are in a row."""
    across, down, span = (x - cells.left) * cells.scale, (y - cells.top) * cells.scale, reach * cells.scale
    first, last = max(0, int(across - span)), min(cells.columns, int(across + span) + 1)
    top, bottom = max(0, int(down - span)), min(cells.rows, int(down + span) + 1) if first < last else 0
    return top * cells.columns + first, bottom * cells.columns, last - first


@helper
def find_near(cells: Cells, x: float, y: float, reach: float, but: int = -1) -> int:
    """Puts the rows of the bodies within reach of a point, or a hair more, in `found`. Returns how many.

    The row `but` is left out.
    """
    reach += _HAIR
    cell, end, wide = _block(cells, x, y, reach)
    count = np.uint64(0)  # numba checks a signed index for counting from the end.
    while cell < end:
        for slot in range(cells.starts[cell], cells.starts[cell + wide]):
            dx, dy, row = cells.xs[slot] - x, cells.ys[slot] - y, cells.order[slot]
            cells.found[count] = row
            count += np.uint64((dx * dx + dy * dy <= reach * reach) & (row != but))
        cell += cells.columns
    return int(np.int64(count))


@helper
def find_ahead(cells: Cells, x: float, y: float, dx: float, dy: float, length: float, side: float) -> int:
    """As `find_near`, for a lane that runs from a point in a direction and is `side` to either side."""
    cell, end, wide = _block(cells, x + dx * length / 2, y + dy * length / 2, length / 2 + side)
    count = np.uint64(0)
    while cell < end:
        for slot in range(cells.starts[cell], cells.starts[cell + wide]):
            to_x, to_y = cells.xs[slot] - x, cells.ys[slot] - y
            ahead, across = to_x * dx + to_y * dy, to_y * dx - to_x * dy
            cells.found[count] = cells.order[slot]
            count += np.uint64((ahead > 0) & (ahead < length) & (abs(across) < side))
        cell += cells.columns
    return int(np.int64(count))
