"""Lengths that come out the same, to the bit, on every machine."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def lengths(across: ArrayLike, down: ArrayLike) -> NDArray[np.float64]:
    """`np.hypot` is the system's, which rounds in its own way. `math.hypot` and `math.dist` are Python's."""
    return np.asarray(np.sqrt(np.square(across, dtype=float) + np.square(down, dtype=float)))
