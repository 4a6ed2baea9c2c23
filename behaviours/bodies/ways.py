"""The lengths of paths, and whether they keep inside their bounds."""

import math
from collections.abc import Sequence
from itertools import pairwise

from behaviours.bodies.interface import Bounds
from behaviours.keys.types import Point


def length_along(points: Sequence[Point]) -> float:
    """Of the line through them. `sum` would round differently from one Python to the next."""
    return math.fsum(map(math.dist, points, points[1:]))


def breach_of(bounds: Bounds, way: Sequence[Point], leeway: float = 1e-6) -> str:
    """How the way leaves them, as a reason to give up; or "". A start that is outside them is let off."""
    middle, first = bounds.middle, math.dist(bounds.middle, way[0])
    if (
        bounds.most is not None
        and max(math.dist(middle, at) for at in way) > max(bounds.most, first) + leeway
    ):
        return f"the way there would take it more than {bounds.most:g} m from the middle"
    least = min(bounds.least, first) - leeway
    if least > 0 and any(_gap_to_leg(middle, start, end) < least for start, end in pairwise(way)):
        return "the way there would take it nearer to the threat"
    return ""


def _gap_to_leg(point: Point, start: Point, end: Point) -> float:
    (x, y), (x0, y0) = point, start
    dx, dy = end[0] - x0, end[1] - y0
    square = dx * dx + dy * dy
    along = min(1.0, max(0.0, ((x - x0) * dx + (y - y0) * dy) / square)) if square else 0.0
    dx, dy = x0 + along * dx - x, y0 + along * dy - y
    return math.sqrt(dx * dx + dy * dy)
