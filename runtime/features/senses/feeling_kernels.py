"""One frame of touch, and of suspicion, for all bodies."""

import math

import numpy as np

from runtime.features.senses.columns import ALERT, IDLE, SUSPICIOUS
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
def stir_all(bodies: Array) -> Array:
    """Updates `suspicion` and `alertness`. Returns (row, its alertness before) for each with news."""
    news = np.empty((len(bodies), 2), np.int32)
    count = 0
    for index in range(len(bodies)):
        body = bodies[index]
        if not body.present or body.alert_at == 0:
            continue
        was, level = body.alertness, body.suspicion
        if body.seen != NOBODY:
            other = bodies[body.seen]
            is_near = length_of(other.x - body.x, other.y - body.y) <= body.near_range
            gain = body.rise * other.visibility * (1.0 if is_near else body.far_rate) * _DT
            gain *= 1 - other.rate_cut
            body.suspicion = (
                body.alert_at if was == ALERT or level + gain >= body.alert_at - _EDGE else level + gain
            )
        else:
            loss = (body.calming if was == ALERT else body.decay) * _DT
            body.suspicion = 0.0 if level - loss <= _EDGE else level - loss
        if body.suspicion == 0:
            body.alertness = IDLE
        elif was == ALERT or body.suspicion >= body.alert_at:
            body.alertness = ALERT
        else:
            body.alertness = SUSPICIOUS
        if body.alertness != was or int(10 * body.suspicion + _EDGE) != int(10 * level + _EDGE):
            news[count, 0], news[count, 1] = index, was
            count += 1
    return news[:count]
