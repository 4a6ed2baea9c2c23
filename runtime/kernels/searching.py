"""A* on a flat mesh whose border cells are blocked. A cell's cost is 0 if it is blocked."""

import numpy as np

from runtime.kernels.compiling import Array, helper, inner, kernel
from runtime.kernels.discs import misses_discs
from runtime.kernels.geometry import disc_can_pass, length_of, line_cost
from runtime.kernels.labelling import region_in

# Whole-number steps make equal paths tie exactly, which lets the search run straight at the goal.
# 1393/985 is the square root of 2 to seven figures.
STRAIGHT = 985
DIAGONAL = 1393
FLOOR_COST = 20
_TIE_BITS = 16
_SETTLED = -1

# One cell's working values, kept together so that a visit touches one cache line.
NOTES = np.dtype(
    [("spent", np.int64), ("search", np.int32), ("slot", np.int32), ("via", np.int32), ("ahead", np.int32)]
)


@helper
def _lift(keys: Array, cells: Array, notes: Array, slot: int, key: int, cell: int) -> None:
    """Puts a cell into the heap at a slot, or as far above it as its key belongs."""
    while slot > 0:
        above = (slot - 1) >> 1
        if keys[above] <= key:
            break
        keys[slot] = keys[above]
        cells[slot] = cells[above]
        notes[cells[slot]].slot = slot
        slot = above
    keys[slot] = key
    cells[slot] = cell
    notes[cell].slot = slot


@inner
def search(
    cost: Array,
    width: int,
    start: int,
    goal: int,
    marks: Array,
    notes: Array,
    keys: Array,
    cells: Array,
    number: int,
    ends: Array,
    reach: float,
) -> int:
    """Finds the cheapest way to the goal, or to everywhere if it is -1. Returns the cells expanded.

    `marks` has each cell's distance from some landmarks, which bound the distance left far better than a
    straight line does. `number` must differ from that of every earlier search with these notes.

    Unless `ends` is empty, any cell that it marks will do. Those are within `reach` cells of the goal, and
    the one that was found is left in `cells[0]`.
    """
    goal_x, goal_y = goal % width, goal // width
    landmarks = marks.shape[1] if goal >= 0 else 0
    slack = int((1.09 * reach + 2) * STRAIGHT) if len(ends) else 0  # An 8-way path is up to 8% longer.
    first = notes[start]
    first.spent, first.search, first.via, first.ahead = 0, number, -1, 0
    _lift(keys, cells, notes, 0, 0, start)
    size, expanded = 1, 0
    while size:
        cell = cells[0]
        notes[cell].slot = _SETTLED
        expanded += 1
        if ends[cell] if len(ends) else cell == goal:
            break
        size -= 1
        if size:
            slot = 0
            while 2 * slot + 1 < size:
                below = 2 * slot + 1
                below += below + 1 < size and keys[below + 1] < keys[below]
                keys[slot] = keys[below]
                cells[slot] = cells[below]
                notes[cells[slot]].slot = slot
                slot = below
            _lift(keys, cells, notes, slot, keys[size], cells[size])
        x, y, spent_here = cell % width, cell // width, notes[cell].spent
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                other = cell + dy * width + dx
                if other == cell or not (cost[other] and cost[cell + dx] and cost[cell + dy * width]):
                    continue
                spent = spent_here + (DIAGONAL if dx and dy else STRAIGHT) * (cost[cell] + cost[other])
                note = notes[other]
                if note.search != number:
                    ahead = 0
                    if goal >= 0:
                        across, down = abs(x + dx - goal_x), abs(y + dy - goal_y)
                        ahead = STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down)
                        ahead = max(0, ahead - slack) * 2 * FLOOR_COST
                    bound = np.int32(0)
                    for mark in range(landmarks):
                        bound = max(bound, np.int32(abs(np.int32(marks[other, mark] - marks[goal, mark]))))
                    note.search, note.ahead, note.slot = number, max(ahead, bound), size
                    size += 1
                elif note.slot == _SETTLED or spent >= note.spent:
                    continue
                note.spent, note.via = spent, cell
                # Among equally good cells, the one nearest the goal comes first.
                key = (spent + note.ahead) << _TIE_BITS | note.ahead >> (31 - _TIE_BITS)
                _lift(keys, cells, notes, note.slot, key, other)
    return expanded


@kernel
def way_to(notes: Array, goal: int, width: int, offset: float) -> Array:
    """The middles of the cells on the way that the latest search found, from its start."""
    count, cell = 0, goal
    while cell >= 0:
        count += 1
        cell = notes[cell].via
    middles, cell = np.empty((count, 2)), goal
    for index in range(count - 1, -1, -1):
        middles[index, 0], middles[index, 1] = cell % width + offset, cell // width + offset
        cell = notes[cell].via
    return middles


@inner
def nearest_cell(
    pieces: Array, regions: Array, height: int, width: int, x: float, y: float, region: int, reach: float
) -> tuple[int, int]:
    """The cell of a region (0: any) nearest to mesh coordinates, or -1; and how many were looked at."""
    column, row = min(max(round(x), 0), width - 1), min(max(round(y), 0), height - 1)
    best, least, looked = -1, reach, 0
    for ring in range(max(width, height)):
        if ring - 1 > least:
            break
        for other_row in range(max(0, row - ring), min(height, row + ring + 1)):
            stride = 1 if abs(other_row - row) == ring else 2 * ring
            for other_column in range(column - ring, column + ring + 1, stride):
                looked += 1
                found = (
                    region_in(pieces, regions, other_row, other_column) if 0 <= other_column < width else 0
                )
                if found and (region == 0 or found == region):
                    distance = length_of(other_column - x, other_row - y)
                    if distance < least:
                        best, least = other_row * width + other_column, distance
    return best, looked


@helper
def _is_short_cut(
    points: Array, spent: Array, here: int, there: int, solid: Array, cost: Array, discs: Array, radius: float
) -> bool:
    x, y, far_x, far_y = points[here, 0], points[here, 1], points[there, 0], points[there, 1]
    if not (
        disc_can_pass(solid, x, y, far_x, far_y, radius) and misses_discs(discs, x, y, far_x, far_y, radius)
    ):
        return False
    return not len(cost) or bool(line_cost(cost, x, y, far_x, far_y) <= spent[there] - spent[here] + 1e-6)


@kernel
def smooth(points: Array, solid: Array, cost: Array, discs: Array, radius: float) -> Array:
    """Drops each point that a body can go straight past at no greater cost. The first is not returned."""
    count, has_costs = len(points), len(cost) > 0
    spent = np.zeros(count)
    turns = np.empty(count, np.int64)
    kept = 0
    for index in range(count):
        x, y = points[index, 0], points[index, 1]
        if has_costs and index:
            spent[index] = spent[index - 1] + line_cost(
                cost, points[index - 1, 0], points[index - 1, 1], x, y
            )
        straight_on = (
            0 < index < count - 1
            and x - points[index - 1, 0] == points[index + 1, 0] - x
            and y - points[index - 1, 1] == points[index + 1, 1] - y
        )
        # A few points along a straight run give the pull something to catch on.
        if not straight_on or index - turns[kept - 1] >= 4:
            turns[kept] = index
            kept += 1
    corners = np.empty((kept, 2))
    made, anchor = 0, 0
    while anchor < kept - 1:
        here, reach = turns[anchor], anchor + 1
        while reach < kept - 1 and _is_short_cut(
            points, spent, here, turns[reach + 1], solid, cost, discs, radius
        ):
            reach += 1
        # It catches as late as it can, so that those who make for one doorway aim at the doorway.
        while reach < kept - 1 and turns[reach] + 1 < turns[reach + 1]:
            if not _is_short_cut(points, spent, here, turns[reach] + 1, solid, cost, discs, radius):
                break
            turns[reach] += 1
        corners[made, 0], corners[made, 1] = points[turns[reach], 0], points[turns[reach], 1]
        made, anchor = made + 1, reach
    return corners[:made]
