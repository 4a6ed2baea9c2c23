"""Lines and discs against a layer of the grid. Outside the grid is wall."""

import math

import numpy as np

from behaviours.angles import bearing, direction
from runtime.kernels.compiling import Array, helper, inner, kernel

# Slack for a body that rests exactly against a wall.
TOUCH = 1e-6

bearing_of, direction_of = helper(bearing), helper(direction)


@helper
def length_of(dx: float, dy: float) -> float:
    """Several times quicker than `hypot`, and the same on every platform."""
    return math.sqrt(dx * dx + dy * dy)


@helper
def turn_between(facing: float, wanted: float) -> float:
    """In degrees, from -180 up to 180."""
    return wanted - facing - 360 * math.floor((wanted - facing + 180) / 360)


@helper
def blocked(layer: Array, column: int, row: int) -> bool:
    return column < 0 or row < 0 or row >= layer.shape[0] or column >= layer.shape[1] or layer[row, column]


@inner
def cast_ray(layer: Array, x: float, y: float, dx: float, dy: float) -> float:
    """The fraction of (dx, dy) at which a line first enters a blocked tile, or infinity.

    A line may graze one corner, but cannot slip between two tiles that meet at a corner.
    """
    column, row = math.floor(x), math.floor(y)
    if blocked(layer, column, row):
        return 0.0
    step_x, step_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
    while True:
        across = (column + (dx > 0) - x) / dx if dx != 0 else math.inf
        down = (row + (dy > 0) - y) / dy if dy != 0 else math.inf
        reached = min(across, down)
        if reached >= 1:
            return math.inf
        if abs(across - down) < 1e-12:
            if blocked(layer, column + step_x, row) and blocked(layer, column, row + step_y):
                return reached
            column += step_x
            row += step_y
        elif across < down:
            column += step_x
        else:
            row += step_y
        if blocked(layer, column, row):
            return reached


@inner
def line_is_clear(layer: Array, x0: float, y0: float, x1: float, y1: float) -> bool:
    if blocked(layer, math.floor(x1), math.floor(y1)):
        return False
    return cast_ray(layer, x0, y0, x1 - x0, y1 - y0) > 1


@kernel
def cone_outline(
    layer: Array, x: float, y: float, first: float, last: float, reach: float, rays: int
) -> Array:
    """Where each of a fan of rays, between two angles, meets a blocked tile or its reach."""
    points = np.empty((rays, 2))
    for index in range(rays):
        across, down = direction_of(first + (last - first) * index / (rays - 1))
        dx, dy = reach * across, reach * down
        part = min(1.0, cast_ray(layer, x, y, dx, dy))
        points[index, 0] = x + dx * part
        points[index, 1] = y + dy * part
    return points


@helper
def _from_tile(x: float, y: float, column: int, row: int) -> tuple[float, float]:
    """The vector to a point from the nearest point of a tile."""
    return x - min(max(x, column), column + 1.0), y - min(max(y, row), row + 1.0)


@inner
def disc_can_pass(solid: Array, x0: float, y0: float, x1: float, y1: float, radius: float) -> bool:
    """Whether a disc can slide along a line without overlapping a solid tile."""
    if not line_is_clear(solid, x0, y0, x1, y1):
        return False
    dx, dy = x1 - x0, y1 - y0
    length_squared, least = dx * dx + dy * dy, (radius - TOUCH) ** 2
    for row in range(math.floor(min(y0, y1) - radius), math.floor(max(y0, y1) + radius) + 1):
        # The part of the line that comes within a radius of this row.
        t0, t1 = 0.0, 1.0
        if dy != 0:
            t0 = min(1.0, max(0.0, (row - radius - y0) / dy))
            t1 = min(1.0, max(0.0, (row + 1 + radius - y0) / dy))
        left, right = x0 + min(dx * t0, dx * t1), x0 + max(dx * t0, dx * t1)
        for column in range(math.floor(left - radius), math.floor(right + radius) + 1):
            if not blocked(solid, column, row):
                continue
            # The line misses the tile, so they are nearest at one of its ends or one of the tile's corners.
            ax, ay = _from_tile(x0, y0, column, row)
            bx, by = _from_tile(x1, y1, column, row)
            if ax * ax + ay * ay < least or bx * bx + by * by < least:
                return False
            for corner in range(4 if length_squared > 0 else 0):
                cx, cy = column + (corner & 1) - x0, row + (corner >> 1) - y0
                along = min(1.0, max(0.0, (cx * dx + cy * dy) / length_squared))
                if (cx - along * dx) ** 2 + (cy - along * dy) ** 2 < least:
                    return False
    return True


@helper
def _is_in_the_open(solid: Array, x: float, y: float, radius: float) -> bool:
    """A quick test for a disc that is less than a tile wide. Loops of one or two turns cost far more."""
    if not (radius < 0.49 and radius <= x < solid.shape[1] - 1 and radius <= y < solid.shape[0] - 1):
        return False
    left, right, top, bottom = int(x - radius), int(x + radius), int(y - radius), int(y + radius)
    return not (solid[top, left] | solid[top, right] | solid[bottom, left] | solid[bottom, right])


@inner
def push_out(solid: Array, x: float, y: float, radius: float) -> tuple[float, float, bool]:
    """Moves a disc clear of the solid tiles that it overlaps, and says whether it then fits."""
    if _is_in_the_open(solid, x, y, radius):
        return x, y, True
    if blocked(solid, math.floor(x), math.floor(y)):
        return x, y, False
    for _ in range(6):
        nearest, away_x, away_y = radius - TOUCH / 2, 0.0, 0.0
        overlaps = False
        for row in range(math.floor(y - radius), math.floor(y + radius) + 1):
            for column in range(math.floor(x - radius), math.floor(x + radius) + 1):
                if blocked(solid, column, row):
                    dx, dy = _from_tile(x, y, column, row)
                    distance = math.sqrt(dx * dx + dy * dy)
                    if distance < nearest:
                        overlaps, nearest, away_x, away_y = True, distance, dx, dy
                        if distance == 0:  # On the tile's very edge.
                            away_x = 1.0 if x >= column + 1 else 0.0
                            away_y = 1.0 if y >= row + 1 else 0.0
        if not overlaps:
            return x, y, True
        length = math.sqrt(away_x * away_x + away_y * away_y)
        if length == 0:
            break
        x += away_x / length * (radius - nearest)
        y += away_y / length * (radius - nearest)
    return x, y, False


@helper
def line_cost(cost: Array, x0: float, y0: float, x1: float, y1: float) -> float:
    """The length of a line inside the grid, weighted by the cost of the tiles that it crosses."""
    length = length_of(x1 - x0, y1 - y0)
    samples = int(length * 8) + 1
    total = 0.0
    for sample in range(samples):
        along = (sample + 0.5) / samples
        total += cost[int(y0 + (y1 - y0) * along), int(x0 + (x1 - x0) * along)]
    return length * total / samples


@inner
def is_plain_way(
    solid: Array, cost: Array, x0: float, y0: float, x1: float, y1: float, radius: float
) -> bool:
    """Whether the straight line is surely the cheapest path. `cost` is empty if all ground costs the same."""
    if not disc_can_pass(solid, x0, y0, x1, y1, radius):
        return False
    return not len(cost) or line_cost(cost, x0, y0, x1, y1) <= length_of(x1 - x0, y1 - y0) + 1e-6
