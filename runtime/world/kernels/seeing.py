"""One frame of sight for all bodies."""

import math

import numpy as np

from runtime.world.bodies import NOBODY
from runtime.world.kernels import Array, kernel
from runtime.world.kernels.geometry import line_is_clear
from runtime.world.kernels.neighbours import cells_near, sort_into_cells

_CELL = 8.0
_EDGE = 1e-9  # Something exactly on the edge of a cone is in it.


@kernel
def _in_view(body: Array, other: Array, reach: float, opaque: Array) -> bool:
    dx, dy = other.x - body.x, other.y - body.y
    if dx * dx + dy * dy > reach * reach + _EDGE:
        return False
    off_centre = abs((math.degrees(math.atan2(dy, dx)) - body.facing + 180) % 360 - 180)
    if off_centre > body.half_angle + _EDGE and (dx != 0 or dy != 0):
        return False
    return line_is_clear(opaque, body.x, body.y, other.x, other.y)


@kernel
def look_all(bodies: Array, opaque: Array, notices: Array, frame: int) -> Array:
    """Updates `seen`. Returns (row, whom it saw before) for each that looked and sees, or saw, someone.

    Bodies take turns to look, so that the work is spread over the frames of their interval.
    """
    first, following = sort_into_cells(bodies, opaque.shape[1], opaque.shape[0], _CELL)
    news = np.empty((len(bodies), 2), np.int32)
    count = 0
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
                notices[body.looks_for, other.looks_like] and _in_view(body, other, body.keep_range, opaque)
            ):
                body.seen = NOBODY
        if body.seen == NOBODY:
            nearest = math.inf
            for row in range(*cells_near(body.y, body.sight_range, _CELL, first.shape[0])):
                for column in range(*cells_near(body.x, body.sight_range, _CELL, first.shape[1])):
                    other_index = first[row, column]
                    while other_index >= 0:
                        other = bodies[other_index]
                        if other_index != index and notices[body.looks_for, other.looks_like]:
                            distance = (other.x - body.x) ** 2 + (other.y - body.y) ** 2
                            nearer = distance < nearest or (distance == nearest and other_index < body.seen)
                            if nearer and _in_view(body, other, body.sight_range, opaque):
                                nearest, body.seen = distance, other_index
                        other_index = following[other_index]
        if before != NOBODY or body.seen != NOBODY:
            news[count, 0], news[count, 1] = index, before
            count += 1
    return news[:count]
