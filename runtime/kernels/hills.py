"""What hills do to a line, in a level where high ground counts.

`hills` has the height of each tile's middle, and is empty in any other level.
"""

import math

from runtime.kernels.compiling import Array, helper, inner, kernel
from runtime.kernels.geometry import length_of

EYE = 1.6  # Metres above the ground, at both ends of a line.
OVERLOOK = 1.5  # One who stands this many metres above low cover sees and fires over it.
_STRIDE = 0.5  # Metres between the places at which a line is tried against the ground.


@inner
def ground_at(hills: Array, x: float, y: float) -> float:
    rows, columns = hills.shape
    x, y = min(max(x - 0.5, 0.0), columns - 1.0), min(max(y - 0.5, 0.0), rows - 1.0)
    left, top = int(x), int(y)
    right, bottom, across = min(left + 1, columns - 1), min(top + 1, rows - 1), x - left
    upper = hills[top, left] * (1 - across) + hills[top, right] * across
    lower = hills[bottom, left] * (1 - across) + hills[bottom, right] * across
    return float(upper + (lower - upper) * (y - top))


@inner
def crest_between(hills: Array, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float]:
    """The most that the ground rises above the line from eye to eye, or 0; and at what fraction of it."""
    most, where, length = 0.0, 0.0, length_of(to_x - x, to_y - y)
    if not len(hills):
        return most, where
    start, end = ground_at(hills, x, y) + EYE, ground_at(hills, to_x, to_y) + EYE
    for step in range(1, math.ceil(min(length, hills.shape[0] + hills.shape[1]) / _STRIDE)):
        part = step * _STRIDE / length
        rise = ground_at(hills, x + (to_x - x) * part, y + (to_y - y) * part) - start - (end - start) * part
        if rise > most:
            most, where = rise, part
    return most, where


@inner
def is_behind_hill(hills: Array, x: float, y: float, to_x: float, to_y: float) -> bool:
    return len(hills) > 0 and crest_between(hills, x, y, to_x, to_y)[0] > 0


@helper
def overlooks(hills: Array, x: float, y: float, to_x: float, to_y: float) -> bool:
    return len(hills) > 0 and ground_at(hills, x, y) - ground_at(hills, to_x, to_y) >= OVERLOOK


@kernel
def cut_at_skyline(hills: Array, x: float, y: float, ends: Array) -> Array:
    """The ends of lines from a point, each brought back to just past the last place on it that is in view."""
    cut, eye = ends.copy(), ground_at(hills, x, y) + EYE
    for index in range(len(ends)):
        dx, dy = ends[index, 0] - x, ends[index, 1] - y
        length, skyline, last = length_of(dx, dy), -math.inf, 0.0
        for step in range(1, math.ceil(length / _STRIDE)):
            far = step * _STRIDE
            rise = ground_at(hills, x + dx * far / length, y + dy * far / length) - eye
            if (rise + EYE) / far >= skyline:
                last = far
            skyline = max(skyline, rise / far)
        if last + _STRIDE < length:
            cut[index, 0] = x + dx * (last + _STRIDE) / length
            cut[index, 1] = y + dy * (last + _STRIDE) / length
    return cut
