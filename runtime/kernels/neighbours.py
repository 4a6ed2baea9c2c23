"""A spatial hash of the bodies."""

import math
from typing import NamedTuple

import numpy as np

from runtime.kernels.compiling import Array, helper, inner, kernel

_CELLS_A_BODY = 8  # At most, so that a few bodies far apart cost little.
_HAIR = 1e-6
_FULL = 64  # A cell with no more bodies than this holds no heap.
_HEAPED = 8  # A body is in a heap if so many others have their middles inside it.
_AT_A_TIME = 24  # The size of each sample that is taken of a heap.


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
def has_a_full_cell(cells: Cells) -> bool:
    fullest = 0
    for cell in range(cells.columns * cells.rows):
        fullest = max(fullest, int(np.int64(cells.starts[cell + 1] - cells.starts[cell])))
    return fullest > _FULL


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


@inner
def find_near_in(fields: tuple[Array, ...], x: float, y: float, reach: float) -> int:
    """`find_near` for Python. It takes the fields of `Cells`, which numba takes sooner so."""
    return find_near(Cells(*fields), x, y, reach)


@helper
def find_in_wedge(
    cells: Cells, x: float, y: float, dx: float, dy: float, cosine: float, reach: float, but: int
) -> int:
    """As `find_near`, for those whose angle from a direction has at least that cosine."""
    reach += _HAIR
    ahead = reach / (2 * cosine) if cosine > 0.5 else 0.0  # The middle of a smaller disc that holds it.
    cell, end, wide = _block(cells, x + dx * ahead, y + dy * ahead, (ahead or reach) + _HAIR)
    count, least = np.uint64(0), cosine * abs(cosine)
    while cell < end:
        for slot in range(cells.starts[cell], cells.starts[cell + wide]):
            to_x, to_y, row = cells.xs[slot] - x, cells.ys[slot] - y, cells.order[slot]
            along, apart = to_x * dx + to_y * dy, to_x * to_x + to_y * to_y
            cells.found[count] = row
            count += np.uint64(
                (apart <= reach * reach) & (along * abs(along) >= least * apart) & (row != but)
            )
        cell += cells.columns
    return int(np.int64(count))


@helper
def is_in_a_full_cell(cells: Cells, x: float, y: float) -> bool:
    home = int((y - cells.top) * cells.scale) * cells.columns + int((x - cells.left) * cells.scale)
    return bool(cells.starts[home + 1] - cells.starts[home] > _FULL)


@helper
def sample_heap(cells: Cells, x: float, y: float, radius: float, reach: float, but: int, found: Array) -> int:
    """As `find_near` for a body in a heap, but it gives only an even sample. 0 if the body is in none.

    It takes every nth of those round it, from one start after another, until enough are inside the body.
    """
    first, end, wide = _block(cells, x, y, reach)
    total = count = inside = 0
    for cell in range(first, end, cells.columns):
        total += int(np.int64(cells.starts[cell + wide] - cells.starts[cell]))
    stride = total // _AT_A_TIME + 1
    start = but % stride
    for _ in range(stride):
        cell, start = first, (start + 1 if start + 1 < stride else 0)
        while cell < end:
            slot, last = np.int64(cells.starts[cell]) + start, np.int64(cells.starts[cell + wide])
            while slot < last:
                dx, dy, row = cells.xs[slot] - x, cells.ys[slot] - y, cells.order[slot]
                found[count] = row
                count += (dx * dx + dy * dy <= reach * reach) & (row != but)
                inside += (dx * dx + dy * dy < radius * radius) & (row != but)
                slot += stride
            cell += cells.columns
        if inside >= _HEAPED:
            return count
    return 0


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
