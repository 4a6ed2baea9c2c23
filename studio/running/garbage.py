"""Keeps a large world's full garbage collections from stalling the window."""

import gc
import sys

from runtime.world.garbage import set_aside_garbage

_EVERY = 20  # Frames.


class Sweeper:
    """What sets aside the objects that slow frames have left, so that no collection visits them twice.

    A few of them later become garbage, so it starts afresh whenever Python's memory has doubled.
    """

    def __init__(self) -> None:
        self._frames = 0
        self._blocks = 0  # As many as were in use when it last started afresh.

    def start_afresh(self) -> None:
        set_aside_garbage()
        self._blocks = sys.getallocatedblocks()

    def note_slow_frame(self) -> None:
        self._frames += 1
        if self._frames % _EVERY or not gc.isenabled():
            return
        if sys.getallocatedblocks() > 2 * self._blocks:
            self.start_afresh()
        else:
            gc.collect()
            gc.freeze()
