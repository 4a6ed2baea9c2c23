"""One frame of sight for all bodies."""

import math

import numpy as np

from runtime.kernels.bodies import CROUCHING, NOBODY
from runtime.kernels.compiling import Array, inner, kernel
from runtime.kernels.cover import screened_at
from runtime.kernels.geometry import (
    bearing_of,
    line_is_clear,
    turn_between,
)
from runtime.kernels.neighbours import find_near, sort_into_cells

_CELL = 8.0
_EDGE = 1e-9  # Something exactly on the edge of a cone is in it.


@inner
def in_view(body: Array, other: Array, reach: float, opaque: Array, screening: Array) -> bool:
    """It indexes its records, since their fields are attributes only when it is compiled."""
    dx, dy = other["x"] - body["x"], other["y"] - body["y"]
    reach *= 1 - other["range_cut"]
    if dx * dx + dy * dy > reach * reach + _EDGE or other["range_cut"] >= 1:
        return False
    off_centre = abs(turn_between(body["facing"], bearing_of(dx, dy)))
    if off_centre > body["half_angle"] + _EDGE and (dx != 0 or dy != 0):
        return False
    if other["gait"] == CROUCHING and (
        dx * dx + dy * dy > body["crouch_range"] ** 2 + _EDGE
        or screened_at(screening, other["x"], other["y"], body["x"], body["y"]) < math.inf
    ):
        return False
    return line_is_clear(opaque, body["x"], body["y"], other["x"], other["y"])


@kernel
def look_all(
    bodies: Array, opaque: Array, screening: Array, notices: Array, scale: float, frame: int
) -> Array:
    """Updates `seen`. Returns (row, whom it saw before) for each that looked and sees, or saw, someone.

    Bodies take turns to look, so that the work is spread over the frames of their interval. `scale`
    multiplies their ranges.
    """
    cells = sort_into_cells(bodies, _CELL)
    news = np.empty((len(bodies), 2), np.int32)
    count, boost = 0, 1.0
    for index in range(len(bodies)):
        boost = max(boost, 1 - bodies[index].range_cut)
    for index in range(len(bodies)):
        body = bodies[index]
        if (
            not body.present
            or body.look_period == 0
            or (body.has_looked and (frame + index) % body.look_period)
        ):
            continue
        body.has_looked = True
        before = body.seen
        if before != NOBODY:
            other = bodies[before]
            if not (
                notices[body.looks_for, other.looks_like]
                and in_view(body, other, body.keep_range * scale, opaque, screening)
            ):
                body.seen = NOBODY
        if body.seen == NOBODY:
            nearest, reach = math.inf, body.sight_range * scale
            for slot in range(find_near(cells, body.x, body.y, reach * boost, index)):
                other_index = cells.found[slot]
                other = bodies[other_index]
                if notices[body.looks_for, other.looks_like]:
                    distance = (other.x - body.x) ** 2 + (other.y - body.y) ** 2
                    nearer = distance < nearest or (distance == nearest and other_index < body.seen)
                    if nearer and in_view(body, other, reach, opaque, screening):
                        nearest, body.seen = distance, other_index
        if before != NOBODY or body.seen != NOBODY:
            news[count, 0], news[count, 1] = index, before
            count += 1
    return news[:count]


@kernel
def hold_points(bodies: Array, watchers: Array, points: Array, scales: Array, opaque: Array) -> Array:
    """Returns (row, a point's index) for each point that is in the cone of a row that `watchers` marks."""
    cells, widest = sort_into_cells(bodies, _CELL), 0.0
    for index in range(len(bodies)):
        if watchers[index]:
            widest = max(widest, bodies[index].sight_range)
    pairs = []
    for point in range(len(points)):
        x, y, scale = points[point, 0], points[point, 1], scales[point]
        for slot in range(find_near(cells, x, y, widest * scale, -1) if scale > 0 else 0):
            body = bodies[cells.found[slot]]
            dx, dy = x - body.x, y - body.y
            if not watchers[cells.found[slot]] or dx * dx + dy * dy > (body.sight_range * scale) ** 2 + _EDGE:
                continue
            is_ahead = abs(turn_between(body.facing, bearing_of(dx, dy))) <= body.half_angle + _EDGE
            if (is_ahead or dx == dy == 0) and line_is_clear(opaque, body.x, body.y, x, y):
                pairs.append(cells.found[slot] * len(points) + point)
    found = np.empty((len(pairs), 2), np.int64)
    for index in range(len(pairs)):
        found[index, 0], found[index, 1] = divmod(pairs[index], len(points))
    return found
