"""Turns real time into frames of the simulation."""

from collections.abc import Iterator
from time import perf_counter

from behaviours.engine.clock import FRAMES_A_SECOND

_STEP_BUDGET = 0.012  # Seconds of stepping in one turn. Past this the game slows and the window stays live.
_LONGEST_GAP = 0.1  # Seconds. The game does not make up for a longer stall.


class FrameClock:
    """The fixed time step by which a world is run in real time."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """It also ends a loop over `frames_due`."""
        self._last_tick = perf_counter()
        self.owed = 0.0  # Frames. Between ticks it is less than one.

    def tick(self) -> float:
        """The seconds since the last tick."""
        before, self._last_tick = self._last_tick, perf_counter()
        return min(self._last_tick - before, _LONGEST_GAP)

    def frames_due(self, seconds: float) -> Iterator[None]:
        """Yields for each frame in this much game time. Those that the tick has no time for are dropped."""
        self.owed += seconds * FRAMES_A_SECOND
        while self.owed >= 1:
            self.owed -= 1
            yield
            if perf_counter() - self._last_tick > _STEP_BUDGET:
                break
        self.owed %= 1
