"""The kinds of decorator, and services: what a shell asks of each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from py_trees.common import Status

from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind

Abort = Literal["none", "self", "lower_priority", "both"]
ABORTS_SELF = ("self", "both")
ABORTS_LOWER = ("lower_priority", "both")


class Attachment(Part):
    """A decorator or a service."""

    # A node can have only one attachment of each non-empty `slot`.
    slot: ClassVar[str] = ""

    @property
    def has_lifetime(self) -> bool:
        """Whether `begin` or `end` does anything."""
        return True

    def begin(self) -> None:
        """Called when its node is entered, or when a live edit adds it to a running node."""

    def end(self) -> None:
        """Called when its node is left, however that happens."""


class Condition(Attachment):
    """Refuses its node while `check` is false. It is tested again when a key that it uses changes."""

    kind = "condition"
    # Whether its answer can change with no key changing. If so it must ask for its own wake-ups.
    timed: ClassVar[bool] = False

    abort: Abort = param("none", doc="What a change in its answer interrupts.", fixed=True)

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        super().__init__(plan, mind)
        self.answer: Callable[[], bool] = self._check_with_keys if plan.bound else self.check
        self.admits = self.answer  # The test on entry.
        self.holds = self.recheck if self.timed else self.answer  # Every later one.

    def check(self) -> bool:
        raise NotImplementedError

    def recheck(self) -> bool:
        """A timed condition's answer after entry. It also asks for its next wake-up."""
        raise NotImplementedError

    @property
    def notifies(self) -> bool:
        """Whether a new value of what it `observes` counts as a change, though the answer stays true."""
        return False

    def observes(self) -> Any:
        return None

    def moved_since_entry(self) -> bool:
        return False

    def wake_on_change(self) -> None:
        """Asks for a wake-up at the frame when the passing of time will change its answer."""

    def _check_with_keys(self) -> bool:
        return not self.read_bound() and self.check()


class PolledCondition(Condition):
    """A condition on something that no write announces. Between tests it keeps its last answer."""

    timed = True

    interval: float = param(0.2, doc="Time between tests after entry.", unit="s", minimum=0, fixed=True)
    last_answer: bool = state(False)
    next_test: int = state(0)

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        super().__init__(plan, mind)
        self.admits = self._afresh

    def _afresh(self) -> bool:
        mind = self.mind
        mind.effects += 1
        self.last_answer = self.answer()
        self.next_test = mind.frame + max(1, frames(self.interval))
        return self.last_answer

    def recheck(self) -> bool:
        if self.mind.frame >= self.next_test:
            self._afresh()
        self.mind.wake_at(self.next_test)
        return self.last_answer


class Limit(Attachment):
    """Aborts its node at a deadline."""

    kind = "limit"
    slot = "time limit"

    def deadline(self) -> int:
        raise NotImplementedError


class Repeater(Attachment):
    """Runs its node's body again, on the next frame."""

    kind = "loop"
    slot = "loop"

    between_passes: bool = state(False)
    idling: bool = state(False)

    @property
    def counts_passes(self) -> bool:
        """If so, even a pass that does nothing must really be made."""
        return False

    def again(self, result: Status) -> bool:
        raise NotImplementedError

    def end(self) -> None:
        self.between_passes = self.idling = False


class Modifier(Attachment):
    """Changes the result that its node hands its parent."""

    kind = "modifier"

    def modify(self, result: Status) -> Status:
        raise NotImplementedError


class Service(Attachment):
    """Calls `run` when its node is entered, and then at an interval while it runs."""

    kind = "service"

    interval: float = param(doc="Time between runs.", unit="s", minimum=0, suggest=0.5)
    last_run: int | None = state(None)

    def run(self) -> None:
        raise NotImplementedError

    def run_if_due(self) -> None:
        mind = self.mind
        period = max(1, frames(self.interval))
        if self.last_run is None or mind.frame >= self.last_run + period:
            self.last_run = mind.frame
            mind.effects += 1
            mind.log.add("tick", self.plan.address)
            self.run()
        mind.wake_at(self.last_run + period)
