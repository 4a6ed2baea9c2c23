"""Keeps Python's full garbage collections from stalling the window."""

import gc
import sys
from time import thread_time

import psutil
from PySide6.QtCore import QObject, QTimer

from runtime.world.garbage import set_aside_garbage, stop_full_collections

_LOOK_MS = 3000
_IDLE = 0.02  # Seconds of work between two looks, below which no one is using the window.
_MUCH = 256 << 20  # Bytes.


class Sweeper(QObject):
    """What decides when to make a full collection, which takes a quarter of a second or more.

    Python would make one every few edits of a large tree. This waits until the window is idle, unless
    memory has grown too much for that.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._blocks = self._bytes = 0  # As many as were in use after the last collection.
        self._has_old_run = False
        self._worked = thread_time()
        allow = stop_full_collections()
        self.destroyed.connect(lambda: allow())
        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(self.look)
        timer.start()

    def note_new_run(self) -> None:
        """Most of what the old one leaves is in arrays, which Python's count of blocks does not show."""
        self._has_old_run = True
        if not self._bytes or _bytes_in_use() > self._bytes + _MUCH:
            self._sweep()

    def look(self) -> None:
        is_idle, growth = thread_time() - self._worked < _IDLE, sys.getallocatedblocks() / (self._blocks or 1)
        if gc.isenabled() and (growth > 2 or (is_idle and (self._has_old_run or growth > 1.1))):
            self._sweep()
        self._worked = thread_time()

    def _sweep(self) -> None:
        set_aside_garbage()
        self._blocks, self._bytes, self._has_old_run = sys.getallocatedblocks(), _bytes_in_use(), False


def _bytes_in_use() -> int:
    return int(psutil.Process().memory_info().rss)
