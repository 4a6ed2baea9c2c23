"""Lines against discs that are in the way, which are rows of (x, y, radius)."""

import math

import numpy as np

from runtime.kernels.compiling import Array, inner, kernel
from runtime.kernels.geometry import length_of, push_out

NO_DISCS = np.zeros((0, 3))
_GRAZE = 0.01


@inner
def distance_to_line(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """From a point to the nearest point between two others."""
    dx, dy = x1 - x0, y1 - y0
    length_squared = dx * dx + dy * dy
    along = min(1.0, max(0.0, ((x - x0) * dx + (y - y0) * dy) / length_squared)) if length_squared else 0.0
    return length_of(x0 + along * dx - x, y0 + along * dy - y)


@inner
def misses_discs(discs: Array, x0: float, y0: float, x1: float, y1: float, radius: float) -> bool:
    """Whether a body can slide along a line without overlapping one."""
    for index in range(len(discs)):
        x, y, room = discs[index, 0], discs[index, 1], discs[index, 2] + radius - _GRAZE
        is_near = min(x0, x1) - room < x < max(x0, x1) + room and min(y0, y1) - room < y < max(y0, y1) + room
        if is_near and distance_to_line(x, y, x0, y0, x1, y1) < room:
            return False
    return True


@inner
def first_leg_blocked(points: Array, discs: Array, radius: float, start: int) -> int:
    """The first point, from `start` on, whose line to the next meets a disc; or -1."""
    for index in range(start, len(points) - 1):
        x, y, next_x, next_y = points[index, 0], points[index, 1], points[index + 1, 0], points[index + 1, 1]
        if not misses_discs(discs, x, y, next_x, next_y, radius):
            return index
    return -1


@kernel
def fixed_discs(bodies: Array) -> Array:
    """The agents that cannot be moved."""
    discs, count = np.empty((len(bodies), 3)), 0
    for index in range(len(bodies)):
        body = bodies[index]
        if body.speed == 0 and body.collides and body.present:
            discs[count, 0], discs[count, 1], discs[count, 2] = body.x, body.y, body.radius
            count += 1
    return discs[:count]


@kernel
def lattice_costs(
    solid: Array,
    cost: Array,
    discs: Array,
    radius: float,
    left: float,
    top: float,
    step: float,
    costs: Array,
    unit: int,
) -> None:
    """Fills in the cost of each point of a lattice at which a body fits, in `unit`s. The border is left 0.

    `cost` is empty if all ground costs the same.
    """
    rows, columns = costs.shape
    for row in range(1, rows - 1):
        for column in range(1, columns - 1):
            x, y = left + column * step, top + row * step
            clear_x, clear_y, fits = push_out(solid, x, y, radius)
            if fits and clear_x == x and clear_y == y:
                costs[row, column] = round(unit * cost[int(y), int(x)]) if len(cost) else unit
    for index in range(len(discs)):
        x, y = (discs[index, 0] - left) / step, (discs[index, 1] - top) / step
        room = (discs[index, 2] + radius) / step
        for row in range(max(0, math.ceil(y - room)), min(rows, math.floor(y + room) + 1)):
            for column in range(max(0, math.ceil(x - room)), min(columns, math.floor(x + room) + 1)):
                if length_of(column - x, row - y) < room:
                    costs[row, column] = 0


@kernel
def subdivided(points: Array, step: float) -> Array:
    """The same line, with more points wherever two were further apart than `step`."""
    parts, total = np.empty(len(points), np.int64), 1
    parts[-1] = 1
    for index in range(len(points) - 1):
        dx, dy = points[index + 1, 0] - points[index, 0], points[index + 1, 1] - points[index, 1]
        parts[index] = math.ceil(length_of(dx, dy) / step)
        total += parts[index]
    more, count = np.empty((total, 2)), 0
    for index in range(len(points)):
        after = min(index + 1, len(points) - 1)
        for part in range(parts[index]):
            for axis in range(2):
                along = (points[after, axis] - points[index, axis]) * part / parts[index]
                more[count, axis] = points[index, axis] + along
            count += 1
    return more
