"""The kinds of decorator, and services: what a `DecoratedNode` asks of each."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from py_trees.common import Status

from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state
from behaviours.engine.inputs import Inputs, calls_of, evaluate, log_test
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import frozen

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind
    from behaviours.engine.node import Node
    from behaviours.expressions.compiling import Expression

Abort = Literal["none", "self", "lower_priority", "both"]
ABORT_LABELS = {
    "none": "nothing",
    "self": "its own branch",
    "lower_priority": "lower priorities",
    "both": "both: own, lower",
}
ABORTS_SELF = ("self", "both")
ABORTS_LOWER = ("lower_priority", "both")
# The kinds that are false while a key gives them a value that they cannot use. Any other fails its node.
TESTING = ("condition", "transition")


class Attachment(Part):
    """A decorator or a service."""

    # A node can have only one attachment of each non-empty `slot`.
    slot: ClassVar[str] = ""

    @property
    def has_lifetime(self) -> bool:
        """Whether `begin` or `end` does anything."""
        return True

    def attach(self, node: Node) -> None:
        """Called once, when the tree is built."""

    def begin(self) -> None:
        """Called when its node is entered, or when a live edit adds it to a running node."""

    def end(self) -> None:
        """Called when its node is left, however that happens."""

    def restart(self) -> None:
        """Called in place of `end` when its node is aborted only to be entered again at once."""
        self.end()

    def detach(self) -> None:
        """Called in place of `end` when a live edit takes it off a node that goes on running."""
        self.end()


class Condition(Attachment):
    """A decorator that refuses its node while `check` is false.

    It is tested again when a key that it uses changes.
    """

    kind = "condition"

    abort: Abort = param(
        "none",
        doc="What it interrupts: its own branch when it turns false, or later ones when it turns true.",
        fixed=True,
        title="Aborts",
        choices=ABORT_LABELS,
    )
    _engine_fields = (("_last_test", "_last_test", None),)
    _last_test: tuple[bool, int | None] | None = None  # Its latest logged answer, and the write before that.

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        super().__init__(plan, mind)
        if self._is_logged:
            self._test_expression = None if self.is_own else plan.values.get("condition")
            self._test_inputs: Inputs = (), ()
            self._last_test = None
            self.admits = self._logged_test
            self.answer = self._logged_test if isinstance(self, PolledCondition) else self._logged_retest
            self.holds = self.answer
        if self.timed:
            self.holds = self.recheck

    def _plain_test(self) -> bool:
        return not (self.plan.bound and self.read_bound()) and self.check()

    # Most conditions keep these, and so need no bound methods of their own.
    answer: Callable[..., bool] = _plain_test
    admits: Callable[..., bool] = _plain_test  # The test on entry.
    holds: Callable[..., bool] = _plain_test  # Every later one.

    @property
    def _is_logged(self) -> bool:
        if self.is_own or isinstance(self, PolledCondition):
            return True
        expression = self.plan.values.get("condition")
        return bool(expression and expression.asks and not self.timed)

    @property
    def timed(self) -> bool:
        """Whether its answer can change with no key changing. If so it must ask for its own wake-ups."""
        return False

    @property
    def tests_only_keys(self) -> bool:
        """If so, testing it again tells nothing until one of them has changed."""
        return not (self.timed or self._is_logged) and self.plan.mask == self.plan.entry_mask

    def check(self) -> bool:
        raise NotImplementedError

    def would_admit(self) -> bool:
        """For the debugger: as `check`, reading only `mind_view` and changing nothing."""
        return self.check()

    def note_blocking(self) -> None:
        """It has kept its branch from taking over. That is no event, but coverage counts it."""
        self.mind.engine.blocking.add((self.plan.file, self.plan.address))

    def objection(self) -> str:
        """For the debugger: what stands in its way, if its keys do not show that."""
        return ""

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

    def _logged_test(self, only_news: bool = False) -> bool:
        self.mind.log.writer = self.plan.address
        self._test_inputs = (), (() if self.is_own else ("world",))
        answer = bool(self._plain_test())
        if not isinstance(self, PolledCondition):
            before, self._last_test = self._last_test, (answer, self.last_write())
            if only_news and before == self._last_test:
                return answer
        log_test(
            self, answer, calls_of(self._test_expression) if self._test_expression else self._test_inputs
        )
        return answer

    def _logged_retest(self) -> bool:
        """A restored agent tests everything once more, which must add nothing to the log."""
        return self._logged_test(only_news=True)

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        if self._last_test or "_last_test" in data:
            self._last_test = frozen(data.get("_last_test"))


class PolledCondition(Condition):
    """A condition on something that no write announces. Between tests it keeps its last answer."""

    interval: float = param(
        0.2, doc="Time between tests after entry.", unit="s", minimum=0, fixed=True, title="Tests every"
    )
    last_answer: bool = state(False)
    next_test: int = state(0)

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        super().__init__(plan, mind)
        self.admits = self._afresh

    @property
    def timed(self) -> bool:
        return True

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
    """A decorator that aborts its node at a deadline."""

    kind = "limit"
    slot = "time limit"

    def deadline(self) -> int:
        raise NotImplementedError


class Repeater(Attachment):
    """A decorator that runs its node's body again, on the next frame."""

    kind = "loop"
    slot = "loop"

    between_passes: bool = state(False)
    idling: bool = state(False)

    @property
    def counts_passes(self) -> bool:
        """If so, even a pass that does nothing must really be made."""
        return False

    def prepare(self) -> Status | None:
        """Called before each pass. A result ends the loop with no pass made."""
        return None

    def again(self, result: Status) -> bool:
        raise NotImplementedError

    def end(self) -> None:
        self.between_passes = self.idling = False


class Modifier(Attachment):
    """A decorator that changes the result that its node hands its parent."""

    kind = "modifier"

    def modify(self, result: Status) -> Status:
        raise NotImplementedError


class Scope(Attachment):
    """A decorator that does something in `begin` and undoes it in `end`."""

    kind = "scope"


class Commitment(Attachment):
    """A decorator that shields its node from aborts. See `commitment.put_off`."""

    kind = "scope"
    slot = "commit"

    awaited: int = state(-1)  # The latest frame in which an abort was put off for it.
    kept_back: bool | None = state(None)  # Whether its node succeeded, while that waits a frame to be told.


class Rating(Attachment):
    """A decorator that gives a number by which the selector above its node orders its children."""

    kind = "rating"

    latest: float | None = state(None)

    @property
    def has_lifetime(self) -> bool:
        return False

    def rate(self) -> float | None:
        raise NotImplementedError

    def measure(self) -> float:
        rating = max(0.0, self.rate() or 0.0)
        if rating != self.latest:
            self.latest = rating
            self.log_state("latest")
        return rating

    def value_of(self, expression: Expression) -> float | None:
        self.mind.effects += expression.polled or expression.random
        value: float | None = evaluate(self, expression)
        return value

    def progress(self) -> str:
        return "" if self.latest is None else f"{self.latest:.2f}".removesuffix(".00")


class Service(Attachment):
    """An attachment that calls `run` when its node is entered, and then at an interval while it runs."""

    kind = "service"

    interval: float = param(doc="Time between runs.", unit="s", minimum=0, suggest=0.5, title="Runs every")
    deviation: float = param(
        0.0, doc="The most by which chance changes each interval.", unit="s", minimum=0, title="Varies by"
    )
    last_run: int | None = state(None)  # With the deviation that was rolled then.

    def on_enter(self) -> None:
        """Called once for each entry, just before the first `run`."""

    def run(self) -> None:
        raise NotImplementedError

    def on_exit(self) -> None:
        """Called once for each entry, when the node has ended or been aborted."""

    @property
    def period(self) -> int:
        return max(1, frames(self.interval))

    def run_if_due(self) -> None:
        mind, period = self.mind, self.period
        if self.last_run is None or mind.frame >= self.last_run + period:
            entering, self.last_run = self.last_run is None, mind.frame
            if self.deviation:
                self.last_run += max(1 - period, frames(self.dice.uniform(-1, 1) * self.deviation))
            mind.effects += 1
            mind.log.writer = self.plan.address
            mind.log.add("tick", self.plan.address)
            if entering:
                self.on_enter()
            self.run()
        mind.wake_at(self.last_run + period)

    def end(self) -> None:
        if self.last_run is not None:
            self.last_run = None
            self.on_exit()
