"""Draws one small picture in many places. It is only for drawing."""

import numpy as np

from runtime.kernels.compiling import Array, kernel

_PAIRS = np.uint32(0x00FF00FF)  # Two channels are blended at a time.
_HALVES = np.uint32(0x00800080)


@kernel
def stamp_all(pixels: Array, stamp: Array, lefts: Array, tops: Array) -> None:
    """Lays it over the pixels at each place in turn, where it must fit. Both are premultiplied ARGB."""
    height, width = stamp.shape
    for index in range(len(lefts)):
        for row in range(height):
            line = pixels[tops[index] + row, lefts[index] : lefts[index] + width]
            for column in range(width):
                over, under = stamp[row, column], line[column]
                rest = np.uint32(255 - (over >> 24))
                low = np.uint32((under & _PAIRS) * rest)
                high = np.uint32(((under >> 8) & _PAIRS) * rest)
                low = np.uint32(low + ((low >> 8) & _PAIRS) + _HALVES) >> 8
                high = np.uint32(high + ((high >> 8) & _PAIRS) + _HALVES) >> 8
                line[column] = over + (low & _PAIRS) + ((high & _PAIRS) << 8)
