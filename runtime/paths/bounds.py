"""Whether a path keeps inside its bounds."""

import math
from collections.abc import Sequence
from itertools import pairwise

from behaviours.bodies.interface import Bounds
from behaviours.keys.types import Point
from runtime.kernels.discs import distance_to_line


def breach_of(bounds: Bounds, way: Sequence[Point], leeway: float = 1e-6) -> str:
    """How the way leaves them, as a reason to give up; or "". A start that is outside them is let off."""
    middle, first = bounds.middle, math.dist(bounds.middle, way[0])
    if (
        bounds.most is not None
        and max(math.dist(middle, at) for at in way) > max(bounds.most, first) + leeway
    ):
        return f"the way there would take it more than {bounds.most:g} m from the middle"
    least = min(bounds.least, first) - leeway
    if least > 0 and any(distance_to_line(*middle, *start, *end) < least for start, end in pairwise(way)):
        return "the way there would take it nearer to the threat"
    return ""
