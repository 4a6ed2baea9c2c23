"""Composites that run one child after another."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.skipping import SKIPPED, Control
from behaviours.engine.stepping import SequenceBase

_PAUSES = "Wait a frame after a child that ends in the frame it starts."


class SkippingSequence(SequenceBase):
    """A sequence that is itself skipped if all its children are."""

    icon = "arrow-right"

    pauses: bool = param(False, doc=_PAUSES, fixed=True, title="Pauses between children")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "pauses" if text["pauses"] == "true" else ""


class SkippingFallback(SkippingSequence):
    """A selector with no watchers, which is itself skipped if all its children are."""

    icon = "call-split"

    @property
    def goes_on(self) -> Status:
        return FAILURE


class SequenceWithMemory(SequenceBase):
    """A sequence that, after a failure or an abort, starts again at the child where it stopped."""

    icon = "ray-start-arrow"
    is_steady = False

    pauses: bool = param(True, doc=_PAUSES, fixed=True, title="Pauses between children")

    def initialise(self) -> None:
        self.has_run_any = self.next_child not in ("", *(first.address for first in self.plan.children[:1]))

    def stop_at(self, address: str) -> None:
        self.next_child = address


class IfThenElse(Control):
    """Runs its first child once: then its second if that succeeds, or else its third."""

    icon = "source-branch"
    child_count = (2, 3)

    def decide(self) -> Status:
        index = self.running_child()
        if index <= 0:
            status = self.run_step(self.steps[0])
            index = 1 if status is SUCCESS else 2
            if status is RUNNING or status is SKIPPED or index == len(self.steps):
                return status
        return self.run_step(self.steps[index])


class TryCatch(Control):
    """A sequence of all its children but the last. If one fails, it runs the last, and then fails."""

    icon = "lifebuoy"
    child_count = (2, None)

    catch_on_halt: bool = param(
        False, doc="On an abort too, the last child is started, for one frame.", title="Also catches aborts"
    )
    has_run_any: bool = state(False)

    def initialise(self) -> None:
        self.has_run_any = False

    def decide(self) -> Status:
        *tried, catch = self.steps
        for step in tried[max(self.running_child(), 0) :]:
            status = self.run_step(step)
            if status is RUNNING:
                return RUNNING
            if status is FAILURE:
                break
            self.has_run_any |= status is SUCCESS
        else:
            if catch.node.status is not RUNNING:
                return SUCCESS if self.has_run_any else SKIPPED
        return RUNNING if self.run_step(catch) is RUNNING else FAILURE

    def abort(self) -> None:
        catch = self.steps[-1]
        if self.catch_on_halt and catch.node.status is not RUNNING:
            self.abort_children()
            catch.enter()
        super().abort()
