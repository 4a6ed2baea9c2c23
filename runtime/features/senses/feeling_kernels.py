"""One frame of touch, and of suspicion, for all bodies."""

import math

import numpy as np

from runtime.features.senses.sight_kernels import eye_of, rate_in
from runtime.kernels.bodies import NOBODY
from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import length_of, line_is_clear
from runtime.kernels.neighbours import find_near, sort_into_cells

_DT = 1 / 60
_CELL = 4.0
_EDGE = 1e-9


@kernel
def touch_all(bodies: Array, solid: Array, notices: Array) -> Array:
    """Updates `touched`. Returns (row, whom it touched before) for each whose has changed."""
    cells = sort_into_cells(bodies, _CELL)
    news = np.empty((len(bodies), 2), np.int32)
    count, widest = 0, 0.0
    for index in range(len(bodies)):
        widest = max(widest, bodies[index].radius)
    for index in range(len(bodies)):
        body = bodies[index]
        if not body.present or body.feels_for < 0:
            continue
        before, nearest, reach = body.touched, math.inf, body.radius + body.touch_reach + widest
        body.touched = NOBODY
        for slot in range(find_near(cells, body.x, body.y, reach, index)):
            other_index = cells.found[slot]
            other = bodies[other_index]
            gap = length_of(other.x - body.x, other.y - body.y) - body.radius - other.radius
            is_felt = gap <= body.touch_reach + _EDGE and notices[body.feels_for, other.looks_like]
            if is_felt and (gap <= 0 or line_is_clear(solid, body.x, body.y, other.x, other.y)):
                rank = -math.inf if other_index == before else gap  # It keeps to one until they part.
                if rank < nearest or (rank == nearest and other_index < body.touched):
                    nearest, body.touched = rank, other_index
        if body.touched != before:
            news[count, 0], news[count, 1] = index, before
            count += 1
    return news[:count]


@kernel
def stir_all(bodies: Array, cones: Array, opaque: Array) -> Array:
    """Updates `suspicion`. Returns (row, whether it has left its level) for each with news."""
    news = np.empty((len(bodies), 2), np.int32)
    count = 0
    for index in range(len(bodies)):
        body = bodies[index]
        if not body.present or body.alert_at == 0:
            continue
        before, has_fallen = body.suspicion, False
        if body.seen != NOBODY:
            other, cone = bodies[body.seen], max(0, min(body.seen_cone, body.cones - 1))
            x, y = eye_of(body, cones, body.cone_row, cone, opaque)
            gain = (
                body.rise
                * other.visibility
                * rate_in(body, cones, body.cone_row, cone, other.x - x, other.y - y)
                * _DT
            )
            now = max(before, body.level_at) + gain * (1 - other.rate_cut)
            if now >= body.next_at - _EDGE > 0:
                now = max(now, body.next_at)
            now = min(now, body.alert_at)
        else:
            is_above = body.level_at < min(before, body.alert_at)
            now = before - (body.decay if is_above else body.calming) * _DT
            if now - body.falls_at <= _EDGE:
                now, has_fallen = body.falls_at, body.falls_at < body.level_at
        body.suspicion, is_crossing = now, has_fallen or now >= body.next_at
        if is_crossing or int(10 * now + _EDGE) != int(10 * before + _EDGE):
            news[count, 0], news[count, 1] = index, is_crossing
            count += 1
    return news[:count]
