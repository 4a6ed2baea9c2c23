"""The base of every leaf node."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from py_trees.common import Status

from behaviours.engine.clock import NEVER
from behaviours.engine.events import PREVIOUS
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS, Node
from behaviours.engine.plan import PartPlan

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind


class Task(Node):
    """A leaf with py_trees' `initialise`, `update` and `terminate`.

    While `update` returns RUNNING it is called on every frame. Return `self.sleep(...)` to be called only
    when there is a reason; it may still be called sooner, when something else wakes the agent.
    """

    kind = "task"
    _needs_body = False
    _engine_fields = (
        ("_began", "_began_to_save", None),
        ("because", "because", None),  # One that walks and then works keeps it meanwhile.
        ("commanding", "commanding", False),
    )

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        super().__init__(plan, mind)
        self._began = 0
        # The event that ended its work, if the world did: the cause of its result.
        self.because: int | None = None
        # Set by a task that has given the body a command, which is then withdrawn when the task ends.
        self.commanding = False

    def sleep(self, until: int = NEVER) -> Status:
        """Runs on, with no update needed before that frame unless a followed key or a command changes."""
        self.mind.asleep_until = until
        return RUNNING

    def succeed_idly(self) -> Status:
        """For a first update that changed nothing, by a task that will wake its agent when another would."""
        self.mind.effects -= 1
        self.mind.watching |= self.plan.entry_mask
        return SUCCESS

    def enter(self) -> Status:
        mind = self.mind
        plan = self.plan
        records = mind.records
        mind.effects += 1
        log = mind.log
        log.writer = plan.address
        self._began = log.dropped + len(records)
        records.append(plan.started)
        self.feedback_message = ""
        if plan.bound or plan.mask or (mind.body is None and self._needs_body):
            mind.watching |= plan.mask
            if reason := self.read_bound():
                return self.reject(reason)
        mind.asleep_until = 0
        self.initialise()
        status = self.update()
        if status is not RUNNING:
            return self._end(status, PREVIOUS)
        self.status = status
        if mind.asleep_until < mind.next_wake:
            mind.next_wake = mind.asleep_until
        return status

    def resume(self) -> Status:
        mind = self.mind
        mind.log.writer = self.plan.address
        if mask := self.plan.mask:
            mind.watching |= mask
            if mind.dirty & mask and (reason := self.read_bound(following=True)):
                return self._end(self.fail(reason), self.last_write())
        mind.asleep_until = 0
        status = self.update()
        if status is not RUNNING:
            return self._end(status, self._began)
        if mind.asleep_until < mind.next_wake:
            mind.next_wake = mind.asleep_until
        return status

    def abort(self) -> None:
        super().abort()
        self.because = None
        if self.commanding:
            self.withdraw()

    def withdraw(self) -> None:
        """Cancels the commands that this task gave."""
        self.commanding = False

    def _end(self, status: Status, cause: int | None) -> Status:
        if self.because is not None:
            cause, self.because = self.because, None
        if status is SUCCESS:
            kind = "success"
        else:
            kind = "failure"
            if status is not FAILURE:
                status = self.fail(f"update returned {status!r}, not RUNNING, SUCCESS or FAILURE")
        self.mind.records.append((kind, self.plan.address, self.feedback_message or None, cause))
        self.terminate(status)
        self.status = status
        if self.commanding:
            self.withdraw()
        return status

    @property
    def _began_to_save(self) -> int | None:
        return self._began if self.status is RUNNING else None

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        self._began, self.because = data.get("_began", 0), data.get("because")
        self.commanding = "commanding" in data
