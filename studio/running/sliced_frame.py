"""Runs a frame of the game in short slices, between which the window answers."""

from collections.abc import Callable
from time import perf_counter

from greenlet import getcurrent, greenlet

from behaviours.engine.pausing import PAUSES, Pauses

SLICE = 0.003  # Seconds. A kernel's call, or the recorder's work, can run past the end of one.


class SlicedFrame(Pauses):
    """One call of `run_frame`, on a greenlet of the window's own thread.

    The two take turns and never run at once, so nothing is locked, and the watchdog can still stop a hang.
    """

    def __init__(self, run_frame: Callable[[], None]) -> None:
        self._run_frame = run_frame
        self._greenlet = greenlet(self._run)
        self._until = 0.0
        self.slices = 0  # So far.

    def work(self, slices: int = 1) -> bool:
        """Returns whether the frame is complete. Raises whatever it raises."""
        for _ in range(slices):
            self._until = perf_counter() + SLICE
            self.slices += 1
            self._greenlet.switch()
            if self._greenlet.dead:
                return True
        return False

    def abandon(self) -> None:
        """For a run that is thrown away."""
        self._greenlet.throw()

    def offer(self) -> None:
        if (left := perf_counter()) >= self._until and (window := getcurrent().parent):
            window.switch()
            self.waited += perf_counter() - left

    def _run(self) -> None:
        PAUSES.set(self)
        self._run_frame()
