"""Follows the bodies' poses from frame to frame, and says what has changed."""

import numpy as np

from behaviours.trace.chunks import MOVE
from runtime.kernels.body_table import BODY, POSE, Bodies
from runtime.recording.pose_kernels import copy_poses

# For the numbers of each size: their columns, and their places in a body, counted in that size.
_LAYOUT = tuple(
    np.array(
        [
            (column, BODY.fields[name][1] // size)
            for column, name in enumerate(POSE)
            if BODY.fields and BODY[name].itemsize == size
        ],
        np.uint32,
    )
    for size in (8, 4, 1)
)


class Poses:
    """A copy of the bodies' latest poses, for finding what changes from frame to frame."""

    def __init__(self, bodies: Bodies) -> None:
        self.table = np.zeros((0, len(POSE)), "<f4")  # A row for each body.
        self._bodies = bodies
        self._widen()
        self.moves()

    def moves(self) -> memoryview:
        """Since the last call, as `MOVE`s. They hold good until the next."""
        if len(self._bodies) != len(self.table):
            self._widen()
        reals, wholes, flags = self._bodies.raw
        count = copy_poses(reals, wholes, flags, _LAYOUT, self.table, self._places, self._values)
        return self._memory[: count * MOVE.itemsize]

    def _widen(self) -> None:
        self.table = np.pad(self.table, ((0, len(self._bodies) - len(self.table)), (0, 0)))
        room = np.empty(self.table.size * MOVE.itemsize, np.uint8)
        self._memory, self._places, self._values = room.data, room.view("<i4"), room.view("<f4")
