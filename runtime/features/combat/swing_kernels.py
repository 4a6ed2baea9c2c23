"""One frame of a melee swing. It is cut into steps so small that a fast one misses nothing."""

import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import direction_of, length_of, line_is_clear

STEP = 0.01  # The most metres that the blade's tip, or a body, moves in one step.
_DT = 1 / 60


@kernel
def sweep(
    bodies: Array, index: int, first: float, last: float, reach: float, width: float, cover: Array
) -> Array:
    """The blade runs from a body's centre, and turns between two angles while the bodies move.

    Returns (fraction of the frame, row, x, y) of the first touch of each body of another side.
    """
    user, hits, count = bodies[index], np.empty((len(bodies), 4)), 0
    for row in range(len(bodies)):
        other = bodies[row]
        if not (other.present and other.collides) or other.side == user.side:
            continue
        # As the user sees it: where the other ends the frame, and how far it came.
        x, y = other.x - user.x, other.y - user.y
        dx, dy = (other.vx - user.vx) * _DT, (other.vy - user.vy) * _DT
        touch = other.radius + width
        if length_of(x, y) > reach + touch + length_of(dx, dy):
            continue
        steps = int((math.radians(abs(last - first)) * reach + length_of(dx, dy)) / STEP) + 1
        for step in range(steps + 1):
            part = step / steps
            own_x, own_y = x - dx * (1 - part), y - dy * (1 - part)
            across, down = direction_of(first + (last - first) * part)
            along = min(reach, max(0.0, own_x * across + own_y * down))
            off_x, off_y = along * across - own_x, along * down - own_y
            gap = length_of(off_x, off_y)
            if gap <= touch:
                if line_is_clear(cover, user.x, user.y, other.x, other.y):
                    edge = min(1.0, other.radius / gap) if gap > 0 else 0.0
                    hits[count, 0], hits[count, 1] = part, row
                    hits[count, 2] = other.x - other.vx * _DT * (1 - part) + off_x * edge
                    hits[count, 3] = other.y - other.vy * _DT * (1 - part) + off_y * edge
                    count += 1
                break
    return hits[:count]
