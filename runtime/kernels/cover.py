"""What low cover does to a line: it hides one who crouches, and stops a shot from afar."""

import math

from runtime.kernels.compiling import Array, inner
from runtime.kernels.geometry import cast_ray, length_of

SCREEN_REACH = 1.5  # Metres in front of one who crouches within which low cover or a bush hides it,
ARMS_LENGTH = 1.2  # unless the watcher is this near.
OVER_COVER = 1.5  # Metres from the shooter within which low cover is fired over.


@inner
def screened_at(screening: Array, x: float, y: float, to_x: float, to_y: float) -> float:
    """How far from one who crouches at (x, y) something hides it from a watcher, or infinity."""
    gap = length_of(to_x - x, to_y - y)
    if gap <= ARMS_LENGTH:
        return math.inf
    reach = min(SCREEN_REACH, gap)
    return cast_ray(screening, x, y, (to_x - x) * reach / gap, (to_y - y) * reach / gap) * reach


@inner
def stopped_at(tall: Array, low: Array, x: float, y: float, dx: float, dy: float, flown: float) -> float:
    """The fraction of a step at which a tile stops a shot that has flown so far, or infinity."""
    length = length_of(dx, dy)
    part = cast_ray(tall, x, y, dx, dy)
    if length > 0 and flown + length > OVER_COVER:
        over = max(0.0, OVER_COVER - flown) / length
        rest = cast_ray(low, x + dx * over, y + dy * over, dx * (1 - over), dy * (1 - over))
        if rest <= 1:
            part = min(part, over + rest * (1 - over))
    return part
