"""The light that a table of sources casts on points."""

import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import line_is_clear

# The columns of a table of sources. They are sorted by `PLACE`: in bands down the level, and along each by x.
PLACE, X, Y, REACH, BRIGHTNESS, RED, GREEN, BLUE = range(8)
BAND = 8.0  # Metres.
BAND_LENGTH = 1e5  # More than any level's width.


@kernel
def cast_light(sources: Array, opaque: Array, points: Array) -> Array:
    """For each point, the light that reaches it, and then the red, green and blue of that."""
    found, places, most = np.zeros((len(points), 4)), np.empty(len(sources)), 0.0
    for index in range(len(sources)):
        places[index], most = sources[index, PLACE], max(most, sources[index, REACH])
    for point in range(len(points) if len(sources) else 0):
        x, y = points[point, 0], points[point, 1]
        if not (0 <= x < opaque.shape[1] and 0 <= y < opaque.shape[0]):
            continue
        for band in range(math.floor((y - most) / BAND), math.floor((y + most) / BAND) + 1):
            middle, index, end = band * BAND_LENGTH + x, 0, len(places)
            while index < end:  # numba takes seconds to compile `searchsorted`.
                half = (index + end) // 2
                index, end = (half + 1, end) if places[half] < middle - most else (index, half)
            while index < len(places) and places[index] <= middle + most:
                dx, dy, reach = x - sources[index, X], y - sources[index, Y], sources[index, REACH]
                left = 1 - (dx * dx + dy * dy) / (reach * reach)
                if left > 0 and line_is_clear(opaque, sources[index, X], sources[index, Y], x, y):
                    light = sources[index, BRIGHTNESS] * left * left
                    found[point, 0] += light
                    for part in range(3):
                        found[point, 1 + part] += light * sources[index, RED + part]
                index += 1
    return found
