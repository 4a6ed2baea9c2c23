"""One frame of jumping and mantling for all bodies. `tops` is the height that clears each tile."""

import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import TOUCH, length_of

GRAVITY = 20.0
LANDED, ON_TOP = 1, 2  # What the kernel reports.

_DT = 1 / 60
_CLIMB_SPEED, _CROSSING_SPEED = 4.0, 3.0


@kernel
def walls_round(tops: Array, x: float, y: float, reach: float, z: float) -> tuple[Array, int, int]:
    """The tiles near a point that block one at this height, with the column and row of the first."""
    left, top, side = math.floor(x - reach) - 1, math.floor(y - reach) - 1, int(2 * reach) + 4
    walls = np.ones((side, side), np.bool_)
    for row in range(max(0, top), min(tops.shape[0], top + side)):
        for column in range(max(0, left), min(tops.shape[1], left + side)):
            walls[row - top, column - left] = tops[row, column] > z
    return walls, left, top


@kernel
def _top_beneath(tops: Array, body: Array) -> float:
    highest, reach = 0.0, body.radius - TOUCH
    for row in range(max(0, math.floor(body.y - reach)), min(tops.shape[0], int(body.y + reach) + 1)):
        for column in range(max(0, math.floor(body.x - reach)), min(tops.shape[1], int(body.x + reach) + 1)):
            dx, dy = body.x - min(max(body.x, column), column + 1), body.y - min(max(body.y, row), row + 1)
            if dx * dx + dy * dy < reach * reach and tops[row, column] <= body.z:
                highest = max(highest, tops[row, column])
    return highest


@kernel
def _clamber(body: Array) -> None:
    body.z = min(body.mantle_top, body.z + _CLIMB_SPEED * _DT)
    dx, dy = body.mantle_x - body.x, body.mantle_y - body.y
    left = length_of(dx, dy)
    stride = min(left, _CROSSING_SPEED * _DT * body.z / body.mantle_top)
    if stride == left:
        body.x, body.y, body.mantling = body.mantle_x, body.mantle_y, False
        body.z = min(body.z, body.mantle_top - 0.01)  # Or it could walk straight back on.
    else:
        body.vx, body.vy = dx / left * stride / _DT, dy / left * stride / _DT
        body.x, body.y = body.x + body.vx * _DT, body.y + body.vy * _DT
    body.walked += stride


@kernel
def leap_all(bodies: Array, tops: Array) -> tuple[Array, Array]:
    """Returns the rows of those that came down, and whether on the ground or on an obstacle."""
    news = np.zeros(len(bodies), np.int32)
    for index in range(len(bodies)):
        body = bodies[index]
        if body.present and body.mantling:
            _clamber(body)
        elif body.present and (body.z > 0 or body.vz > 0):
            floor = _top_beneath(tops, body)
            body.z += (body.vz - GRAVITY * _DT / 2) * _DT
            body.vz -= GRAVITY * _DT
            if body.z <= floor:
                body.z, body.vz = floor, 0.0
                news[index] = ON_TOP if floor else LANDED
    rows = np.flatnonzero(news)
    return rows, news[rows]


def frames_to_mantle(metres: float, top: Array) -> tuple[Array, Array]:
    """About how many frames it takes to get so far over an obstacle, and then to drop to the ground."""
    return (metres / _CROSSING_SPEED + top / _CLIMB_SPEED / 2) / _DT, np.sqrt(2 * top / GRAVITY) / _DT
