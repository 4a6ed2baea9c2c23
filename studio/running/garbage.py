"""Keeps a large world's full garbage collections from stalling the window."""

import gc
import sys

from runtime.world.garbage import set_aside_garbage

_EVERY = 60  # Slices.


class Sweeper:
    """What sets aside the objects that slow frames have left, so that no collection visits them twice.

    A few of them later become garbage, so it starts afresh whenever Python's memory has doubled.
    """

    def __init__(self) -> None:
        self._slices = 0
        self._blocks = 0  # As many as were in use when it last started afresh.

    def start_afresh(self) -> None:
        set_aside_garbage()
        self._blocks = sys.getallocatedblocks()

    def take_turn(self) -> bool:
        """Call it between slices. Returns whether it has worked."""
        self._slices += 1
        if self._slices % _EVERY or not gc.isenabled():
            return False
        if sys.getallocatedblocks() > 2 * self._blocks:
            self.start_afresh()
        else:
            gc.collect()
            gc.freeze()
        return True
