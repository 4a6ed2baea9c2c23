"""The lengths of paths."""

import math
from collections.abc import Sequence

from behaviours.keys.types import Point


def length_along(points: Sequence[Point]) -> float:
    """Of the line through them. `sum` would round differently from one Python to the next."""
    return math.fsum(map(math.dist, points, points[1:]))
