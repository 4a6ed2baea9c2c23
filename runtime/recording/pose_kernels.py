"""Copies what a recording keeps of each body."""

import numpy as np

from runtime.kernels.compiling import Array, helper, inner


@helper
def _copy(
    numbers: Array, layout: Array, poses: Array, row: int, places: Array, values: Array, count: int
) -> int:
    own, pose = numbers[row], poses[row]
    for index in range(len(layout)):
        column, value = layout[index, 0], np.float32(own[layout[index, 1]])
        if value != pose[column]:
            pose[column] = value
            places[2 * count], values[2 * count + 1] = row * len(pose) + column, value
            count += 1
    return count


@inner
def copy_poses(
    reals: Array, wholes: Array, flags: Array, layout: Array, poses: Array, places: Array, values: Array
) -> int:
    """Brings a row of `poses` for each body up to date. Notes each change as a `MOVE`, and returns how many.

    The first three are the bodies' memory as numbers of each size, and the last two are that of the moves.
    """
    count = 0
    for row in range(len(poses)):
        count = _copy(reals, layout[0], poses, row, places, values, count)
        count = _copy(wholes, layout[1], poses, row, places, values, count)
        count = _copy(flags, layout[2], poses, row, places, values, count)
    return count
