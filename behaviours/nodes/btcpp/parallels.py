"""Children side by side, where a skipped one is tried again on every frame."""

from py_trees.common import Status

from behaviours.engine.commitment import wind_down
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.skipping import SKIPPED, Control

_FROM_THE_END = "-1 is all, -2 all but one."


class SkippingParallel(Control):
    """A parallel that tries a skipped child again on every frame.

    If `successes` is negative, a skipped child counts towards it.
    """

    icon = "format-columns"
    label = "{successes} succeed, or {failures} fail"
    is_steady = False

    successes: int = param(
        -1, doc=f"Succeed once this many have. {_FROM_THE_END}", follows=True, title="Successes needed"
    )
    failures: int = param(
        1, doc=f"Fail once this many have. {_FROM_THE_END}", follows=True, title="Failures to fail"
    )
    ended: dict[str, bool] = state({})  # Whether each child that has ended succeeded, by address.
    succeeded: bool | None = state(None)  # Its verdict, which may have to wait for a committed child.

    def initialise(self) -> None:
        self.ended, self.succeeded = {}, None

    def decide(self) -> Status:
        unvisited = self.steps
        if self.succeeded is None:
            skipped = 0
            for index, step in enumerate(self.steps):
                address = step.node.plan.address
                if address not in self.ended and not self.holds_still(step):
                    status = self.rerun_step(step)
                    skipped += status is SKIPPED
                    if status is SUCCESS or status is FAILURE:
                        self.ended = self.ended | {address: status is SUCCESS}
                if (verdict := self._verdict(skipped)) is not None:
                    self.succeeded, unvisited = verdict, self.steps[index + 1 :]
                    break
            else:
                return SKIPPED if skipped == len(self.steps) else RUNNING
        return RUNNING if wind_down(self, unvisited) else SUCCESS if self.succeeded else FAILURE

    def _verdict(self, skipped: int) -> bool | None:
        total, succeeded = len(self.steps), sum(self.ended.values())
        needed, failed = counted(self.successes, total), len(self.ended) - succeeded
        if succeeded + skipped * (self.successes < 0) >= needed:
            return True
        return False if total - failed < needed or failed == counted(self.failures, total) else None


class ParallelAll(Control):
    """Runs all its children at once, and lets every one of them end."""

    icon = "view-column-outline"
    label = "fails if {failures} do"
    is_steady = False

    failures: int = param(
        1, doc=f"It fails if this many did. {_FROM_THE_END}", follows=True, title="Failures to fail"
    )
    ended: dict[str, bool] = state({})

    def initialise(self) -> None:
        self.ended = {}

    def decide(self) -> Status:
        results = []
        for step in self.steps:
            address = step.node.plan.address
            if address in self.ended:
                results.append(SUCCESS if self.ended[address] else FAILURE)
                continue
            results.append(status := RUNNING if self.holds_still(step) else self.rerun_step(step))
            if status is SUCCESS or status is FAILURE:
                self.ended = self.ended | {address: status is SUCCESS}
        if RUNNING in results:
            return RUNNING
        if results.count(SKIPPED) == len(results):
            return SKIPPED
        return FAILURE if results.count(FAILURE) >= counted(self.failures, len(results)) else SUCCESS


def counted(threshold: int, children: int) -> int:
    """A negative threshold counts from the end."""
    return threshold if threshold >= 0 else max(children + threshold + 1, 0)
