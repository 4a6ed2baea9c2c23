"""The bases of BehaviorTree.CPP's sequences, reactive nodes and repeating nodes."""

from typing import ClassVar

from py_trees.common import Status

from behaviours.engine.declaring import state
from behaviours.engine.node import RUNNING, SUCCESS
from behaviours.engine.skipping import SKIPPED, Control, Wrapper


class SequenceBase(Control):
    """The base of controls that go from child to child for as long as each gives `goes_on` or is skipped."""

    pauses: bool  # Whether it waits a frame after a child that ended in the frame it started.
    next_child: str = state("")  # Where to go on, if no child is running.
    has_run_any: bool = state(False)

    @property
    def goes_on(self) -> Status:
        return SUCCESS

    def initialise(self) -> None:
        self.next_child, self.has_run_any = "", False

    def decide(self) -> Status:
        addresses = [child.address for child in self.plan.children]
        first = addresses.index(self.next_child) if self.next_child in addresses else self.running_child()
        self.next_child = ""
        for index in range(max(first, 0), len(addresses)):
            step = self.steps[index]
            is_new = step.node.status is not RUNNING
            status = self.run_step(step)
            if status is SKIPPED:
                continue
            if status is not self.goes_on:
                self.stop_at(addresses[index])
                return status
            self.has_run_any = True
            if self.pauses and is_new and index + 1 < len(addresses):
                self.next_child = addresses[index + 1]
                return self.pause()
        return self.goes_on if self.has_run_any or not addresses else SKIPPED

    def stop_at(self, address: str) -> None:
        """Called with the child that is running, or that ended it early."""


class ReactiveBase(Control):
    """The base of controls that start from their first child on every frame."""

    goes_on: ClassVar[Status]

    def decide(self) -> Status:
        if self.finish_commitment() is not None:
            return RUNNING
        has_run_any = not self.steps
        for step in self.steps:
            status = self.rerun_step(step)
            if status is RUNNING:
                self.switch_to(step, self.steps)
            if status is not self.goes_on and status is not SKIPPED:
                return status
            has_run_any |= status is not SKIPPED
        return self.goes_on if has_run_any else SKIPPED


class RepeatBase(Wrapper):
    """The base of wrappers that run their child again while it gives `goes_on`.

    At most one pass starts in a frame.
    """

    icon = "repeat"
    is_steady = False
    goes_on: ClassVar[Status]
    count: int
    passes: int = state(0)

    def initialise(self) -> None:
        self.passes = 0

    def decide(self) -> Status:
        while self._has_more():
            is_new = self.steps[0].node.status is not RUNNING
            status = self.run_child()
            if status is not self.goes_on:
                return status
            self.passes += 1
            if is_new and self._has_more():
                return self.pause()
        return self.goes_on

    def _has_more(self) -> bool:
        return self.count == -1 or self.passes < self.count

    def progress(self) -> str:
        return f"pass {self.passes + 1}" if self.status is RUNNING else ""
