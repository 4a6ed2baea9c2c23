"""BehaviorTree.CPP's pre- and post-conditions, as decorators."""

from collections.abc import Mapping
from typing import Literal

from py_trees.common import Status

from behaviours.engine.attachments import ABORT_LABELS, Modifier
from behaviours.engine.declaring import expression_param, param
from behaviours.engine.node import INVALID, SUCCESS, Node
from behaviours.engine.skipping import RESULTS, Gate, Result, was_skipped
from behaviours.expressions.compiling import Expression

_VERBS = {"success": "succeed", "failure": "fail", "skipped": "skip"}


class Unless(Gate):
    """If an expression is true, its node is not entered, and is skipped, succeeds or fails."""

    icon = "debug-step-over"
    shuts_when = True

    then: Result = param(
        "skipped", doc="The node's result in that case.", fixed=True, title="If true, it gives"
    )
    abort: Literal["none", "lower_priority"] = param(
        "none",
        doc="Whether a Selector comes back to it when the condition turns false.",
        fixed=True,
        title="Aborts",
        choices=ABORT_LABELS,
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return f"{_VERBS.get(text['then'], text['then'])} if {text['condition']}"

    @property
    def gives(self) -> Status:
        return RESULTS[self.then]


class While(Gate):
    """Skips its node unless an expression is true. If that turns false, the node is aborted and skipped."""

    icon = "debug-step-over"
    label = "while {condition}"
    shuts_when = False

    abort: Literal["none", "self"] = param(
        "self",
        doc="If it aborts nothing, it is tested only on entry.",
        fixed=True,
        title="Aborts",
        choices=ABORT_LABELS,
    )


class Afterwards(Modifier):
    """Runs assignments when its node ends or is aborted. A refusal counts as an end, but a skip does not."""

    icon = "ray-end"
    label = "on {when}: {script}"

    when: Literal["success", "failure", "end", "abort"] = param(
        "end", doc="An end is a success or a failure.", fixed=True, title="Runs on"
    )
    script: Expression = expression_param(
        "script", doc="Such as: tries += 1", suggest="", title="Assignments"
    )
    host: Node

    def attach(self, node: Node) -> None:
        self.host = node

    def modify(self, result: Status) -> Status:
        if self.when in ("end", "success" if result is SUCCESS else "failure") and not was_skipped(self.host):
            self._run()
        return result

    def end(self) -> None:
        if self.when == "abort" and self.host.status is INVALID:
            self._run()

    def _run(self) -> None:
        self.mind.effects += 1
        self.script.run(self.mind)
