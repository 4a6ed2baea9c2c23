"""Marks the points at which the guards, as they now stand, would notice an intruder.

`marks` is (the bits by point, who set one by point, the first tick at which each row set one by
point, this tick).
"""

import numpy as np

from runtime.features.senses.columns import RANGE
from runtime.features.senses.sight_kernels import cone_seeing, holds_point, reach_of
from runtime.features.sneak.flags import (
    BUMPED,
    HEARD_SPRINTING,
    HEARD_WALKING,
    SEEN,
    SEEN_CROUCHING,
    SMELT,
    USE_NOTICED,
)
from runtime.kernels.bodies import CROUCHING, NOBODY
from runtime.kernels.compiling import Array, helper, kernel
from runtime.kernels.geometry import length_of, line_is_clear

Marks = tuple[Array, Array, Array, int]


@helper
def _gravity(bits: int) -> int:
    """The more gaits that they rule out, the higher."""
    return 2 if bits & (SEEN_CROUCHING | BUMPED) else 1 if bits & (SEEN | HEARD_WALKING | SMELT) else 0


@helper
def _mark(marks: Marks, point: int, bit: int, row: int) -> None:
    bits, who, first, tick = marks
    if _gravity(bit) >= _gravity(bits[point]):
        who[point] = row
    bits[point] |= bit
    first[row, point] = min(first[row, point], tick)


@helper
def _span(middle: float, reach: float, size: int) -> range:
    """In half metres."""
    return range(max(0, int(2 * (middle - reach))), min(size, int(2 * (middle + reach)) + 2))


@helper
def _is_heard(body: Array, x: float, y: float, earshot: Array, index: int, noise: int, opaque: Array) -> bool:
    gap = length_of(x - body.x, y - body.y)
    if gap >= earshot[index, noise, 0]:
        return False
    return bool(gap < earshot[index, noise, 1] or line_is_clear(opaque, body.x, body.y, x, y))


@kernel
def mark_near(
    bodies: Array,
    rows: Array,
    reaches: Array,
    earshot: Array,
    layout: tuple[Array, Array, Array, int],
    opaque: Array,
    marks: Marks,
) -> None:
    """Hearing, smell and touch. For each row, `reaches` has the metres within which it bumps into the
    intruder, smells it and hears anything; and `earshot`, by noise, those in the open and past a wall."""
    point_at, points, noise_at, first_site = layout
    for index in range(len(rows)):
        row, body = rows[index], bodies[rows[index]]
        bump, smell, hearing = reaches[index, 0], reaches[index, 1], reaches[index, 2]
        reach = max(bump, smell, hearing)
        for down in _span(body.y, reach, point_at.shape[0]):
            for across in _span(body.x, reach, point_at.shape[1]):
                point, x, y = point_at[down, across], across / 2, down / 2
                if point < 0:
                    continue
                if _is_heard(body, x, y, earshot, index, noise_at[point, 1], opaque):
                    _mark(marks, point, HEARD_SPRINTING, row)
                    if _is_heard(body, x, y, earshot, index, noise_at[point, 0], opaque):
                        _mark(marks, point, HEARD_WALKING, row)
                gap = length_of(x - body.x, y - body.y)
                if gap < smell and line_is_clear(opaque, body.x, body.y, x, y):
                    _mark(marks, point, SMELT, row)
                if gap < bump:
                    _mark(marks, point, BUMPED, row)
        for point in range(first_site, len(points)):
            if _is_heard(
                body, points[point, 0], points[point, 1], earshot, index, noise_at[point, 0], opaque
            ):
                _mark(marks, point, USE_NOTICED, row)


@kernel
def in_cones(
    bodies: Array, cones: Array, rows: Array, point_at: Array, doorways: Array, opaque: Array, hills: Array
) -> Array:
    """(A row, a point, -1) for each point in a cone by day; and (a row, a point, a door) for each point of
    a doorway that would be in one if its door were open. `doorways` are their tiles."""
    found = []
    for row in rows:
        body = bodies[row]
        reach = reach_of(body, cones, body.cone_row, RANGE, 1.0)
        for down in _span(body.y, reach, point_at.shape[0]):
            for across in _span(body.x, reach, point_at.shape[1]):
                point = np.int64(point_at[down, across])
                if point >= 0 and holds_point(
                    body, cones, body.cone_row, across / 2, down / 2, 1.0, opaque, hills
                ):
                    found.append((row, point, -1))
        for door in range(len(doorways)):
            x, y = doorways[door, 0], doorways[door, 1]
            if length_of(x - body.x, y - body.y) > reach + 2:
                continue
            was, opaque[y, x] = opaque[y, x], False
            for step in range(10):
                across, down = 2 * x + 1, 2 * y + 1
                across, down = (across + step - 2, down) if step < 5 else (across, down + step - 7)
                if 0 <= down < point_at.shape[0] and 0 <= across < point_at.shape[1]:
                    point = np.int64(point_at[down, across])
                    if point >= 0 and holds_point(
                        body, cones, body.cone_row, across / 2, down / 2, 1.0, opaque, hills
                    ):
                        found.append((row, point, door))
            opaque[y, x] = was
    pairs = np.empty((len(found), 3), np.int64)
    for index in range(len(found)):
        pairs[index, 0], pairs[index, 1], pairs[index, 2] = found[index]
    return pairs


@kernel
def seen_as(
    bodies: Array,
    cones: Array,
    pairs: Array,
    scales: Array,
    stand_in: Array,
    points: Array,
    doorways: Array,
    layers: tuple[Array, Array, Array],
) -> Array:
    """The bits for each of `pairs`. It asks sight itself, of a body put there, at the scale of its light."""
    (opaque, screening, hills), other, bits = layers, stand_in[0], np.zeros(len(pairs), np.uint8)
    other.gait = CROUCHING
    for index in range(len(pairs)):
        row, point, door = pairs[index, 0], pairs[index, 1], pairs[index, 2]
        body, scale, other.x, other.y = bodies[row], scales[index], points[point, 0], points[point, 1]
        if door >= 0:
            x, y = doorways[door, 0], doorways[door, 1]
            was, opaque[y, x] = opaque[y, x], False
            if holds_point(body, cones, body.cone_row, other.x, other.y, scale, opaque, hills):
                bits[index] = USE_NOTICED
            opaque[y, x] = was
        elif scale >= 1 or holds_point(body, cones, body.cone_row, other.x, other.y, scale, opaque, hills):
            cone = cone_seeing(body, other, cones, body.cone_row, RANGE, scale, opaque, screening, hills)
            bits[index] = SEEN if cone == NOBODY else SEEN | SEEN_CROUCHING
    return bits


@kernel
def mark_seen(pairs: Array, bits: Array, first_site: int, marks: Marks) -> None:
    for index in range(len(pairs)):
        if bits[index]:
            door = pairs[index, 2]
            _mark(marks, pairs[index, 1] if door < 0 else first_site + door, bits[index], pairs[index, 0])
