"""Nodes as py_trees behaviours, and the life cycle of a node's body."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from py_trees import common, logging
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from behaviours.engine.compact import reusing
from behaviours.engine.part import Part, SavedField
from behaviours.engine.plan import PartPlan

if TYPE_CHECKING:
    from behaviours.assets.library import Library
    from behaviours.engine.decorated import DecoratedNode
    from behaviours.engine.mind import Mind

RUNNING = Status.RUNNING
SUCCESS = Status.SUCCESS
FAILURE = Status.FAILURE
INVALID = Status.INVALID


class Step(Protocol):
    """What a parent runs: a bare node, or a `DecoratedNode` if it has decorators or services."""

    @property
    def node(self) -> Node: ...

    def enter(self) -> Status: ...

    def resume(self) -> Status: ...

    def abort(self) -> None: ...


class Node(Part, Behaviour):
    """A task or a composite."""

    blackbox_level = common.BlackBoxLevel.NOT_A_BLACKBOX
    children: tuple[Node, ...] = ()  # type: ignore[assignment]
    _engine_fields: ClassVar[tuple[SavedField, ...]] = (
        ("status", "outcome", ""),
        ("feedback_message", "feedback_message", ""),
        ("refused_by", "_refusal_to_save", None),
        ("_idle_since", "_idle_since", None),
    )

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        # Behaviour.__init__ would make a UUID, a logger and a generator for every node of every agent.
        # The properties below make them for the few nodes that py_trees' tools look at.
        self.status = INVALID
        self.feedback_message = ""
        self.parent = None
        # An attribute that only some instances came to have would cost each of those a whole dict.
        self.decorated_node: DecoratedNode | None = None
        self.aborted = False  # Tells the two meanings of INVALID apart.
        # The latest write that its conditions had seen when it was last idle.
        self._idle_since: int | None = None
        Part.__init__(self, plan, mind)

    @cached_property
    def id(self) -> uuid.UUID:  # type: ignore[override]
        return uuid.uuid5(uuid.NAMESPACE_OID, self.owner)

    @cached_property
    def logger(self) -> logging.Logger:  # type: ignore[override]
        return logging.Logger(self.name)

    @cached_property
    def blackboards(self) -> list[Any]:  # type: ignore[override]
        return []

    @cached_property
    def qualified_name(self) -> str:  # type: ignore[override]
        return f"{type(self).__name__}/{self.name}"

    @property
    def node(self) -> Node:
        return self

    @property
    def outcome(self) -> str:
        """Either "running", or how it last ended: "success", "failure", "aborted", "refused" or ""."""
        if self.decorated_node and self.decorated_node.refused_by:
            return "refused"
        if self.status is INVALID:
            return "aborted" if self.aborted else ""
        return "running" if self.status is RUNNING else "success" if self.status is SUCCESS else "failure"

    def enter(self) -> Status:
        """Starts the body."""
        raise NotImplementedError

    def resume(self) -> Status:
        """Goes on with a running body."""
        raise NotImplementedError

    def abort(self) -> None:
        """Stops a running body."""
        self.mind.log.writer = self.plan.address
        self.terminate(INVALID)
        self.status = INVALID
        self.aborted = True
        self.mind.log.add("abort", self.plan.address)

    def fail(self, reason: str) -> Status:
        """Return this from `update` to fail and say why."""
        self.feedback_message = reason
        return FAILURE

    def reject(self, reason: str) -> Status:
        """Fails without having started, because a parameter cannot be used."""
        self.mind.effects += 1
        self.mind.log.add("failure", self.plan.address, reason)
        self.feedback_message = reason
        self.status = FAILURE
        return FAILURE

    def tick(self) -> Iterator[Behaviour]:
        """Yields the running nodes for py_trees' visitors. Only the engine moves a tree on."""
        for child in self.children:
            if child.status is RUNNING:
                yield from child.tick()
        yield self

    def tip(self) -> Behaviour | None:
        running = (child for child in self.children if child.status is RUNNING)
        child = next(running, None)
        return child.tip() if child else super().tip()

    @property
    def _refusal_to_save(self) -> str | None:
        refusing = self.decorated_node and self.decorated_node.refused_by
        return refusing.plan.address if refusing else None

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        outcome = data.get("status", "")
        self.status = _STATUSES.get(outcome, INVALID)
        self.aborted = outcome == "aborted"
        self._idle_since = data.get("_idle_since")
        self.feedback_message = data.get("feedback_message", "")
        if decorated := self.decorated_node:
            decorated.refused_by = None
            if address := data.get("refused_by"):
                refusing = (part for part in decorated.conditions if part.plan.address == address)
                decorated.refused_by = next(refusing, None)


_STATUSES = {"running": RUNNING, "success": SUCCESS, "failure": FAILURE, "refused": FAILURE}


class Composite(Node):
    """A node that steps its children itself, in `update`."""

    kind = "composite"
    # How many children a file must give it: the least, and the most or None.
    child_count: tuple[int, int | None] = (0, None)
    # Whether a selector above can watch the conditions beneath it.
    see_through = False
    # The folder of assets that name trees for it to run, if any. Each of its `subtrees` becomes a child.
    subtrees_from = ""
    # The slot that holds its children, if each agent has its own: a list of nodes, as JSON text.
    children_from = ""
    steps: tuple[Step, ...]
    may_commit: bool  # Whether any node beneath it has a Commit.

    @classmethod
    def subtrees(cls, library: Library, values: Mapping[str, Any]) -> list[str]:
        return []

    def adopt(self, steps: tuple[Step, ...]) -> None:
        self.steps = steps
        self.children = reusing(steps, tuple(step.node for step in steps))
        self.may_commit = False
        for node in self.children:
            node.parent = self
            has_commit = node.decorated_node is not None and node.decorated_node.commit is not None
            self.may_commit |= has_commit or (isinstance(node, Composite) and node.may_commit)

    def enter(self) -> Status:
        plan = self.plan
        records = self.mind.records
        records.append(plan.started)
        if plan.bound:
            self.feedback_message = ""
            if reason := self.read_bound():
                return self.reject(reason)
        self.initialise()
        self.status = status = self.update()
        if status is not RUNNING:
            records.append(plan.succeeded if status is SUCCESS else plan.failed)
            self.terminate(status)
        return status

    def resume(self) -> Status:
        status = self.update()
        if status is not RUNNING:
            self.status = status
            self.mind.records.append(self.plan.succeeded if status is SUCCESS else self.plan.failed)
            self.terminate(status)
        return status

    def abort(self) -> None:
        self.abort_children()
        super().abort()

    def deciding_steps(self) -> tuple[Step, ...]:
        """The children on which the result of its latest entry may have depended."""
        return self.steps

    def abort_children(self) -> None:
        for step in self.steps:
            if step.node.status is RUNNING:
                step.abort()

    def running_child(self) -> int:
        """The index of the first running child, or -1. It is not saved, since an edit can move the child."""
        for index, child in enumerate(self.children):
            if child.status is RUNNING:
                return index
        return -1
