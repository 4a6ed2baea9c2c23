"""Lengths that come out the same, to the bit, on every machine."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from behaviours.keys.types import Point


def lengths(across: ArrayLike, down: ArrayLike) -> NDArray[np.float64]:
    """`np.hypot` is the system's, which rounds in its own way. `math.hypot` and `math.dist` are Python's."""
    return np.asarray(np.sqrt(np.square(across, dtype=float) + np.square(down, dtype=float)))


def length_along(points: Sequence[Point]) -> float:
    """Of the line through them. `sum` would round differently from one Python to the next."""
    return math.fsum(map(math.dist, points, points[1:]))
