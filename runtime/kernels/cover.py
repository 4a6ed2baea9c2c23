"""What low cover does to a line: it hides one who crouches, and stops a shot from afar."""

import math

from runtime.kernels.compiling import Array, helper, inner
from runtime.kernels.geometry import cast_ray, length_of, line_is_clear
from runtime.kernels.hills import is_behind_hill, overlooks

SCREEN_REACH = 1.5  # Metres in front of one who crouches within which low cover or a bush hides it,
ARMS_LENGTH = 1.2  # unless the watcher is this near.
OVER_COVER = 1.5  # Metres from the shooter within which low cover is fired over.
_STRIDE = 0.1  # Metres between tries, across low cover that a shot is going over.


@inner
def is_in_sight(opaque: Array, hills: Array, x: float, y: float, to_x: float, to_y: float) -> bool:
    return line_is_clear(opaque, x, y, to_x, to_y) and not is_behind_hill(hills, x, y, to_x, to_y)


@inner
def screened_at(screening: Array, hills: Array, x: float, y: float, to_x: float, to_y: float) -> float:
    """How far from one who crouches at (x, y) something hides it from a watcher, or infinity."""
    gap = length_of(to_x - x, to_y - y)
    if gap <= ARMS_LENGTH or overlooks(hills, to_x, to_y, x, y):
        return math.inf
    reach = min(SCREEN_REACH, gap)
    return cast_ray(screening, x, y, (to_x - x) * reach / gap, (to_y - y) * reach / gap) * reach


@helper
def fired_from(x: float, y: float, dx: float, dy: float, flown: float) -> tuple[float, float]:
    back = flown / length_of(dx, dy) if dx != 0 or dy != 0 else 0.0
    return x - dx * back, y - dy * back


@inner
def stopped_at(
    tall: Array, low: Array, hills: Array, x: float, y: float, dx: float, dy: float, flown: float
) -> float:
    """The fraction of a step at which a tile stops a shot that has flown so far, or infinity."""
    length = length_of(dx, dy)
    part = cast_ray(tall, x, y, dx, dy)
    if length > 0 and flown + length > OVER_COVER:
        over = max(0.0, OVER_COVER - flown) / length
        from_x, from_y = fired_from(x, y, dx, dy, flown)
        while over <= 1:
            rest = cast_ray(low, x + dx * over, y + dy * over, dx * (1 - over), dy * (1 - over))
            met = over + rest * (1 - over) if rest <= 1 else math.inf
            if met >= part or not overlooks(hills, from_x, from_y, x + dx * met, y + dy * met):
                return min(part, met)
            over = met + _STRIDE / length
    return part


@inner
def is_clear_shot(
    tall: Array, low: Array, hills: Array, x: float, y: float, to_x: float, to_y: float
) -> bool:
    is_stopped = stopped_at(tall, low, hills, x, y, to_x - x, to_y - y, 0.0) <= 1
    return not (is_stopped or is_behind_hill(hills, x, y, to_x, to_y))
