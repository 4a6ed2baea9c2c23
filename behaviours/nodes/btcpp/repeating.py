"""Nodes that run one child several times."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import key_param, param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.skipping import RESULTS, SKIPPED, Result, Wrapper
from behaviours.engine.stepping import RepeatBase
from behaviours.keys.values import Key


class Repeat(RepeatBase):
    """Runs its child until it has succeeded so many times, or fails.

    Unlike a Loop, it starts the next pass at once if the last took more than a frame.
    """

    label = "{count}×"
    goes_on = SUCCESS

    count: int = param(
        doc="The successes wanted; -1 for no limit.", suggest=3, follows=True, title="Successes wanted"
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "until it fails" if text["count"] == "-1" else super().phrase(text)


class RetryUntilSuccessful(RepeatBase):
    """Runs its child until it succeeds, or has failed so many times.

    Unlike a Loop, it starts the next pass at once if the last took more than a frame.
    """

    label = "at most {count}×"
    goes_on = FAILURE

    count: int = param(
        doc="The most attempts; -1 for no limit.", suggest=3, follows=True, title="Most attempts"
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "with no limit" if text["count"] == "-1" else super().phrase(text)


class KeepRunningUntilFailure(Wrapper):
    """Starts its child again on the frame after each success or skip, and fails when it does."""

    icon = "infinity"

    def decide(self) -> Status:
        status = self.rerun_step(self.steps[0])
        return FAILURE if status is FAILURE else RUNNING


class LoopQueue(Wrapper):
    """Takes an item off a list and runs its child, a pass a frame, until that fails or none is left."""

    icon = "tray-full"
    label = "{item} in {queue}"
    is_steady = False

    queue: Any = param((), doc="A list. A key's is used up, unless it is copied.", follows=True)
    item: Key | None = key_param(
        doc="The key that gets each item.", writes=True, optional=True, title="Put each in"
    )
    if_empty: Result = param("success", doc="Its result when no item is left.", title="Result when empty")
    copies: bool = param(
        False, doc="Go through a copy made on entry, and leave the key.", fixed=True, title="Works on a copy"
    )
    taken: int = state(0)
    copied: Any = state(None)

    def initialise(self) -> None:
        self.taken, self.copied = 0, self.queue if self.copies else None

    def decide(self) -> Status:
        if self.steps[0].node.status is not RUNNING:
            queue = self.copied if self.copies else self.queue
            if not isinstance(queue, tuple):
                return self.fail("its queue is not a list")
            if self.taken >= len(queue):
                return RESULTS[self.if_empty]
            try:
                if self.item:
                    self.item.set(queue[self.taken], by=self.plan.address)
            except ValueError as error:
                return self.fail(f"the item cannot be set: {error}")
            if "queue" in self.plan.bound and not self.copies:
                self.mind.keys[self.plan.bound["queue"][1]].set(queue[1:], by=self.plan.address)
            else:
                self.taken += 1
        status = self.run_child()
        return self.pause() if status is SUCCESS or status is SKIPPED else status
