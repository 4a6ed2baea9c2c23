"""Nodes that count in milliseconds."""

from py_trees.common import Status

from behaviours.engine.clock import NEVER, frames
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.skipping import Wrapper
from behaviours.engine.task import Task


def _frames(msec: float) -> int:
    """Any time at all takes a frame."""
    return max(frames(msec / 1000), msec > 0)


class Timeout(Wrapper):
    """Aborts its child and fails when the time is up. Unlike a Time Limit, it does that first."""

    icon = "timer-alert-outline"
    label = "at most {msec}"
    is_steady = False

    msec: float = param(
        doc="How long the child may run; 0 for no limit.",
        unit="ms",
        minimum=0,
        suggest=5000,
        title="Time limit",
    )
    until: int = state(0)

    def initialise(self) -> None:
        self.until = self.frame + _frames(self.msec) if self.msec else NEVER

    def decide(self) -> Status:
        if self.frame >= self.until:
            return self.finish_commitment() or FAILURE
        status = self.run_child()
        if status is RUNNING:
            self.mind.wake_at(self.until)
        return status


class Delay(Wrapper):
    """Waits, for a frame at least, and then runs its child."""

    icon = "timer-play-outline"
    label = "after {msec}"

    msec: float = param(doc="How long to wait.", unit="ms", minimum=0, suggest=1000, title="Waits for")
    until: int = state(0)

    def initialise(self) -> None:
        self.until = self.frame + max(1, _frames(self.msec))

    def decide(self) -> Status:
        if self.frame >= self.until:
            return self.run_child()
        self.mind.wake_at(self.until)
        return RUNNING


class Sleep(Task):
    """Like Wait, but in milliseconds."""

    icon = "timer-sand"
    label = "{msec}"

    msec: float = param(doc="How long to wait.", unit="ms", minimum=0, suggest=1000, title="Waits for")
    until: int = state(0)

    def initialise(self) -> None:
        self.until = self.frame + _frames(self.msec)

    def update(self) -> Status:
        return SUCCESS if self.frame >= self.until else self.sleep(self.until)
