"""One frame of touch, and of suspicion, for all bodies."""

import math

import numpy as np

from runtime.features.senses.sight_kernels import eye_of, noticeable, rate_in
from runtime.kernels.arriving import gap_between
from runtime.kernels.bodies import NOBODY
from runtime.kernels.compiling import Array, helper, kernel
from runtime.kernels.geometry import line_is_clear
from runtime.kernels.neighbours import find_near

_DT = 1 / 60
_CELL = 4.0
_EDGE = 1e-9


@helper
def _gap_felt(body: Array, other: Array, solid: Array, notices: Array) -> float:
    """Infinite if it does not feel the other."""
    gap = gap_between(body, other)
    is_felt = other.present and gap <= body.touch_reach + _EDGE and notices[body.feels_for, other.looks_like]
    return (
        gap if is_felt and (gap <= 0 or line_is_clear(solid, body.x, body.y, other.x, other.y)) else math.inf
    )


@kernel
def touch_all(bodies: Array, solid: Array, notices: Array) -> Array:
    """Updates `touched`. Returns (row, whom it touched before) for each whose has changed."""
    cells, _ = noticeable(bodies, notices, _CELL)
    news = np.empty((len(bodies), 2), np.int32)
    count, widest = 0, 0.0
    for index in range(len(bodies)):
        widest = max(widest, bodies[index].radius)
    for index in range(len(bodies)):
        body = bodies[index]
        if not body.present or body.feels_for < 0:
            continue
        before, nearest, reach = body.touched, math.inf, body.radius + body.touch_reach + widest
        if before != NOBODY and _gap_felt(body, bodies[before], solid, notices) < math.inf:
            continue  # It keeps to one until they part.
        body.touched = NOBODY
        for slot in range(find_near(cells, body.x, body.y, reach, index)):
            other_index = cells.found[slot]
            gap = _gap_felt(body, bodies[other_index], solid, notices)
            if gap < nearest or (gap == nearest and other_index < body.touched):
                nearest, body.touched = gap, other_index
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
