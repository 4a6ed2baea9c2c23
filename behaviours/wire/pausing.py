"""Decides when a game waits for its studio. Every wait has an end that does not depend on the studio."""

import math
from time import monotonic

SILENCE = 5.0  # Seconds after which a studio that has said nothing loses its hold on the game.
# Waits for the studio to work out a condition take at most this many seconds at once,
ASKING = 0.25
ASKING_SHARE = 0.1  # and this share of the time in the long run.


class Pausing:
    """The state of a game's pause, and of its wait at a trigger."""

    def __init__(self) -> None:
        self._stop: int | None = None  # The frame that must not run.
        self._waiting: int | None = None  # The frame before which it waits at a trigger,
        self._until = math.inf  # and when it gives that up.
        self._heard = self._counted = monotonic()
        self._spare = ASKING  # Seconds that it may yet spend in asking.

    def note_contact(self) -> None:
        self._heard = monotonic()

    def holds(self, frame: int) -> bool:
        return self._waiting is not None or (self._stop is not None and frame >= self._stop)

    def pause_at(self, frame: int) -> None:
        self._end_wait()
        self._stop = frame if self._stop is None else self._stop  # Steps that were asked for still run.

    def step(self, frame: int) -> None:
        self._end_wait()
        self._stop = max(frame, self._stop or 0) + 1

    def resume(self) -> None:
        self._end_wait()
        self._stop = None

    def begin_run(self, frame: int) -> None:
        """The game has been restored, and counts its frames anew."""
        self._end_wait()
        self._stop = None if self._stop is None else frame

    def wait_at(self, frame: int, is_sure: bool) -> bool:
        """Returns whether it does."""
        now = monotonic()
        if self.holds(frame) or now - self._heard > SILENCE:
            return False
        self._spare = min(ASKING, self._spare + ASKING_SHARE * (now - self._counted))
        self._counted = now
        if not is_sure and self._spare < ASKING / 5:  # Too little for an answer.
            return False
        self._waiting, self._until = frame, math.inf if is_sure else now + self._spare
        return True

    def pass_over(self, frame: int) -> None:
        if frame == self._waiting:
            self._end_wait()

    def expire(self) -> str:
        """Ends whatever has lasted too long. Returns why, if the studio must be told."""
        if self._waiting is None and self._stop is None:
            return ""
        now = monotonic()
        if now - self._heard > SILENCE:
            self.resume()
            return f"it heard nothing from the studio for {SILENCE:g} s"
        if now > self._until:
            self._end_wait()
        return ""

    def _end_wait(self) -> None:
        if self._until != math.inf:
            self._spare = self._until - monotonic()
        self._waiting, self._until = None, math.inf
