"""Nodes that decide whether one child runs, or what its result means."""

from collections.abc import Mapping
from typing import Literal

from py_trees.common import Status

from behaviours.engine.declaring import expression_param, key_param, param, state
from behaviours.engine.inputs import evaluate
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.skipping import RESULTS, SKIPPED, Wrapper
from behaviours.expressions.compiling import Expression
from behaviours.keys.values import Key


class ChangeResult(Wrapper):
    """Inverts or forces its child's result, but is skipped if the child is."""

    icon = "swap-horizontal"
    label = "{to}"

    to: Literal["inverse", "success", "failure"] = param(
        "inverse", doc="Its result.", fixed=True, title="Result"
    )

    def decide(self) -> Status:
        status = self.run_child()
        if status is RUNNING or status is SKIPPED:
            return status
        return RESULTS.get(self.to, FAILURE if status is SUCCESS else SUCCESS)


class RunOnce(Wrapper):
    """Runs its child until that has ended once, and never again."""

    icon = "numeric-1-circle-outline"

    then_skip: bool = param(
        True,
        doc="After that it is skipped; if not, it repeats the result.",
        fixed=True,
        title="Skipped afterwards",
    )
    succeeded: bool | None = state(None)
    is_spent: bool = state(False)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "then skipped" if text["then_skip"] == "true" else "then the same result"

    def decide(self) -> Status:
        if self.succeeded is not None:
            self.mind.effects += not self.is_spent
            self.is_spent = True
            return SKIPPED if self.then_skip else SUCCESS if self.succeeded else FAILURE
        status = self.run_child()
        if status is SUCCESS or status is FAILURE:
            self.mind.effects += 1
            self.succeeded = status is SUCCESS
        return status


class Precondition(Wrapper):
    """Runs its child if an expression is true, and otherwise gives a result of your choice."""

    icon = "gate"
    label = "{condition}"

    condition: Expression = expression_param("condition", doc="Such as: battery > 20", suggest="true")
    otherwise: Literal["success", "failure", "skipped", "running"] = param(
        "failure",
        doc="Its result if that is false. With running, it waits until it is true.",
        fixed=True,
        title="Result if false",
    )
    retests: bool = param(
        False, doc="Test it while the child runs too, and abort that.", fixed=True, title="Keeps testing"
    )
    held: bool | None = state(None)

    def decide(self) -> Status:
        if self.retests or self.running_child() < 0:
            held = bool(evaluate(self, self.condition))
            self.mind.effects += held != self.held or self.condition.polled
            self.held = held
            if self.condition.polled:
                self.mind.wake_at(0)
            if not held:
                if self.finish_commitment() is not None:
                    return RUNNING
                self.abort_children()
                return RESULTS[self.otherwise]
        return self.run_child()


class WhenUpdated(Wrapper):
    """Runs its child only if a key has changed since it last looked."""

    icon = "update"
    label = "{key}, or {otherwise}"

    key: Key = key_param(doc="The key to look at.", reads=True)
    otherwise: Literal["skipped", "running"] = param(
        "skipped",
        doc="Its result if it has not. With running, it waits until it has.",
        fixed=True,
        title="Result if unchanged",
    )
    seen: int | None = state(None)
    was_new: bool = state(False)

    def decide(self) -> Status:
        if self.running_child() < 0:
            is_new = self.key.written != self.seen
            self.mind.effects += is_new or self.was_new
            self.seen, self.was_new = self.key.written, is_new
            if not is_new:
                return RESULTS[self.otherwise]
        return self.run_child()
