"""Children side by side."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours.engine.commitment import Concurrent, wind_down
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS, Step


class Parallel(Concurrent):
    """Runs all its children at once, until enough of them have succeeded or failed."""

    icon = "format-columns"
    search_words = "together, at once, simultaneously, meanwhile, concurrent, both"

    successes: int | None = param(
        None, doc="Succeed once this many have; all, if unset.", minimum=1, title="Successes needed"
    )
    failures: int = param(1, doc="Fail once this many have.", minimum=1, title="Failures to fail")
    # Whether each child that has ended succeeded, by address.
    ended: dict[str, bool] = state({})
    succeeded: bool | None = state(None)  # Its verdict, which may have to wait for a committed child.

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return f"until {'all' if text['successes'] == 'none' else text['successes']} succeed"

    def initialise(self) -> None:
        self.ended, self.succeeded = {}, None

    def update(self) -> Status:
        if self.succeeded is not None:
            return self._close(unvisited=self.steps)
        for step in self.steps:
            node = step.node
            if node.plan.address in self.ended or self.holds_still(step):
                continue
            status = step.resume() if node.status is RUNNING else step.enter()
            if status is not RUNNING:
                self.ended = self.ended | {node.plan.address: status is SUCCESS}
                if (verdict := self._verdict()) is not RUNNING:
                    self.succeeded = verdict is SUCCESS
                    return self._close(unvisited=self.steps[self.steps.index(step) + 1 :])
        # With no child left to give a result: it has none, or a live edit removed the last.
        return RUNNING if len(self.ended) < len(self.steps) else self._verdict()

    def _close(self, unvisited: tuple[Step, ...]) -> Status:
        if wind_down(self, unvisited):
            return RUNNING
        return SUCCESS if self.succeeded else FAILURE

    def _verdict(self) -> Status:
        needed = len(self.steps) if self.successes is None else self.successes
        succeeded = sum(self.ended.values())
        failed = len(self.ended) - succeeded
        if succeeded >= needed:
            return SUCCESS
        return FAILURE if failed >= self.failures or len(self.steps) - failed < needed else RUNNING

    def load(self, data: Mapping[str, object]) -> None:
        super().load(data)
        children = {child.address for child in self.plan.children}
        self.ended = {address: result for address, result in self.ended.items() if address in children}
