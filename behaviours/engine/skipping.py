"""BehaviorTree.CPP's third result, in which a node neither succeeds nor fails, and the nodes that know it.

Only these composites see SKIPPED. To any other parent a skipped node gives the result that lets it go on.
"""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

from py_trees.common import Status

from behaviours.engine.attachments import Condition, Modifier
from behaviours.engine.commitment import Concurrent, put_off
from behaviours.engine.declaring import expression_param, state
from behaviours.engine.inputs import evaluate
from behaviours.engine.node import FAILURE, INVALID, RUNNING, SUCCESS, Composite, Node, Step
from behaviours.engine.retrying import try_again
from behaviours.engine.selecting import SelectorBase
from behaviours.engine.task import Task
from behaviours.expressions.compiling import Expression

SKIPPED = INVALID

Result = Literal["success", "failure", "skipped"]
RESULTS = {"success": SUCCESS, "failure": FAILURE, "skipped": SKIPPED, "running": RUNNING}


def was_skipped(node: Node) -> bool:
    """Ask at once, of a node that has just ended."""
    if decorated_node := node.decorated_node:
        if decorated_node.refused_by:
            return isinstance(decorated_node.refused_by, Gate) and decorated_node.refused_by.gives is SKIPPED
        if node.status is INVALID:
            gates = (part for part in decorated_node.conditions if isinstance(part, Gate))
            return any(gate.is_shut and gate.gives is SKIPPED for gate in gates)
    if _only_passes_on(node):
        return any(was_skipped(step.node) for step in getattr(node, "steps", ()))
    return isinstance(node, Control) and node.skipped


def _only_passes_on(node: object) -> bool:
    """A subtree or a slot."""
    return isinstance(node, Composite) and node.see_through and not isinstance(node, SelectorBase)


def _neutral(node: Node) -> Status:
    parent = node.parent
    while parent is not None and _only_passes_on(parent):
        parent = parent.parent
    return FAILURE if isinstance(parent, SelectorBase) else SUCCESS


class Gate(Condition, Modifier):
    """A condition whose refusal need not be a failure."""

    kind = "condition"

    condition: Expression = expression_param("condition", doc="Such as: battery < 20", suggest="true")
    is_shut = False  # Its latest answer.
    shuts_when: ClassVar[bool]
    host: Node

    @property
    def gives(self) -> Status:
        return SKIPPED

    def attach(self, node: Node) -> None:
        self.host = node

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        self.is_shut = False

    def check(self) -> bool:
        if self.condition.polled:
            self.mind.effects += 1
        self.is_shut = bool(evaluate(self, self.condition)) is self.shuts_when
        return not self.is_shut

    def would_admit(self) -> bool:
        return bool(self.condition.run(self.mind_view)) is not self.shuts_when

    @property
    def timed(self) -> bool:
        return self.condition.polled

    def recheck(self) -> bool:
        self.mind.wake_at(0)
        return self.check()

    def modify(self, result: Status) -> Status:
        refused_by = self.host.decorated_node.refused_by if self.host.decorated_node else None
        if refused_by is self or (refused_by is None and self.is_shut):
            return _neutral(self.host) if self.gives is SKIPPED else self.gives
        return result


class Question(Task):
    """A task that ends at once and changes nothing, so an agent can sleep while its answer stays the same."""

    def enter(self) -> Status:
        before = self.status
        status = super().enter()
        self.mind.effects -= status is before
        return status


class Control(Concurrent):
    """A composite that can be skipped, and that can enter a child anew on every frame without waking."""

    # Whether entering it changes nothing but what its children change.
    is_steady: ClassVar[bool] = True
    skipped = False
    idle: tuple[str, ...] = state(())  # The children whose latest entry changed nothing.

    def decide(self) -> Status:
        """One visit. It may return SKIPPED."""
        raise NotImplementedError

    def enter(self) -> Status:
        self.skipped, self.idle = False, ()
        self.mind.effects += not self.is_steady
        return super().enter()

    def update(self) -> Status:
        self.mind.watching |= self.plan.mask
        reason = self.read_bound(following=True)
        status = self.fail(reason) if reason else self.decide()
        self.skipped = status is SKIPPED
        if status is not RUNNING:
            self.abort_children()
        return _neutral(self) if self.skipped else status

    def run_step(self, step: Step) -> Status:
        return self._read(step, step.resume() if step.node.status is RUNNING else step.enter())

    def rerun_step(self, step: Step) -> Status:
        """Visits a child that, if it ends, is entered again on the next frame."""
        address = step.node.plan.address
        was_idle = address in self.idle
        if step.node.status is RUNNING:
            status, is_idle = step.resume(), False
        else:
            status, is_idle = try_again(step, was_idle)
        if is_idle != was_idle:
            self.idle = tuple(sorted({address}.symmetric_difference(self.idle)))
        if status is not RUNNING and not is_idle:
            self.mind.wake_at(0)
        return self._read(step, status)

    def pause(self) -> Status:
        """Goes on in the next frame."""
        self.mind.wake_at(0)
        return RUNNING

    def finish_commitment(self) -> Status | None:
        """Runs on a committed child, which keeps its result back for a frame. None if there is none."""
        if self.may_commit:
            for step in self.steps:
                if put_off(step.node):
                    self.mind.wake_at(0)
                    return self.run_step(step)
        return None

    def switch_to(self, chosen: Step, among: Iterable[Step]) -> None:
        for step in among:
            if step is not chosen and step.node.status is RUNNING:
                step.abort()

    def _read(self, step: Step, status: Status) -> Status:
        return SKIPPED if status is not RUNNING and was_skipped(step.node) else status


class Wrapper(Control):
    """What BehaviorTree.CPP calls a decorator: a node with one child."""

    child_count = (1, 1)

    def run_child(self) -> Status:
        return self.run_step(self.steps[0])
