"""An agent's tree and keys at one moment of a recording."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from behaviours.btcpp.monitoring.declarations import FORCED
from behaviours.engine.attachments import Condition
from behaviours.engine.dice import Dice
from behaviours.engine.events import EventLog
from behaviours.engine.node import RUNNING, Node
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.mind_view import Unanswerable
from behaviours.keys.types import frozen
from behaviours.keys.values import Key
from behaviours.nodes.composites.slot import Slot
from behaviours.trace.agent_states import SAVED, AgentStates
from behaviours.trace.event_blocks import SHARED
from behaviours.trace.state_blocks import PROGRESS
from behaviours.trace.trace import Moment
from behaviours.trees.states import machines_of
from runtime.snapshots.entities import AgentView

_NO_LOG = EventLog()  # Keys that are only read never write to it.


class NodeStatus(NamedTuple):
    """A node's outcome, as `Node.outcome` gives it. `event` is negative if a saved state gave it."""

    outcome: str = ""
    reason: str = ""
    event: int = SAVED - 1
    refused_by: PartPlan | None = None


class TreeSnapshot:
    """An agent's tree and keys at one moment of a recording.

    It is a `MindView`, so conditions and expressions can be tried on it.
    """

    def __init__(self, agent_states: AgentStates, agent: AgentView, plan: TreePlan, moment: Moment) -> None:
        self.id, self.team, self.agent, self.plan = agent.id, agent.team or "", agent, plan
        self.moment = moment
        self.frame = self.now = moment.frame
        self._agent_states = agent_states

    @property
    def body(self) -> AgentView:
        if not self.agent.world.is_complete:
            raise Unanswerable("it asks about a world that this install cannot rebuild")
        return self.agent

    @property
    def dice(self) -> Dice:
        raise Unanswerable("it depends on chance")

    @property
    def suspended(self) -> bool:
        return self._agent_states.state_of(self.id, self.moment).suspended

    @cached_property
    def keys(self) -> dict[str, Key]:
        own, shared = (
            self._agent_states.state_of(self.id, self.moment),
            self._agent_states.state_of(SHARED, self.moment),
        )
        keys, given = {}, self.agent.own_values()
        for label, spec in self.plan.keys.items():
            agent_state, subject = own if spec.scope == "agent" else shared, spec.subject(self.team)
            key = keys[label] = Key(spec, _NO_LOG, subject)
            value, key.written = agent_state.keys.get(subject, (given.get(label, spec.default), None))
            key.value = frozen(value)
            key.fired = agent_state.fired.get(subject) if spec.is_trigger else None
        return keys

    @property
    def consumed(self) -> dict[str, int]:
        used = self._agent_states.state_of(self.id, self.moment).consumed
        firings = ((key.spec.identity, key.fired[0]) for key in self.keys.values() if key.fired)
        return {identity: firing for identity, firing in firings if firing in used}

    def status_of(self, node: PartPlan) -> NodeStatus:
        agent_state = self._agent_states.state_of(self.id, self.moment)
        found = NodeStatus(*agent_state.nodes.get(node.address, ()))
        for part in node.decorators:
            reason, event = agent_state.refusals.get(part.address, ("", found.event))
            if event > found.event:
                found = NodeStatus("refused", reason, event, part)
        return found

    def forced_result(self, node: PartPlan) -> str:
        """That which a debugger has made another program's node give at each tick, or ""."""
        kept = self._agent_states.state_of(self.id, self.moment).kept
        return str(kept.get(FORCED, {}).get(node.address) or "")

    def is_running(self, node: PartPlan) -> bool:
        return self.status_of(node).outcome == "running"

    def running(self) -> Iterator[PartPlan]:
        """The running nodes, parents first."""
        waiting = [self.plan.root]
        while waiting:
            if self.is_running(node := waiting.pop()):
                yield node
                waiting += reversed(node.children)

    def field(self, part: PartPlan, name: str) -> Any:
        """A state field that its part logs."""
        return self._agent_states.state_of(self.id, self.moment).fields.get(part.address, {}).get(name)

    def state_in(self, machine: PartPlan) -> str:
        """The address of the state that a machine is in, or ""."""
        current = self.field(machine, "current") if self.field(machine, "entered") is not None else ""
        return current if any(state.address == current for state in machine.children) else ""

    def states(self) -> list[tuple[PartPlan, str]]:
        """Each machine that is in a state, in reading order, with that state's address."""
        return [(one, state) for one in machines_of(self.plan) if (state := self.state_in(one))]

    def is_own(self, part: PartPlan) -> bool:
        """Whether its code is not Skulk's. Another engine's game may have its own of a built-in type."""
        return part.cls.is_own or PROGRESS in (self._recorded(part) or ())

    def state_of(self, part: PartPlan) -> dict[str, Any] | None:
        """Its own state, or None if the recording does not hold it. Values are text if `is_own`."""
        if (recorded := self._recorded(part)) is None:
            return None
        if PROGRESS in recorded:
            return {name: text for name, text in recorded.items() if name != PROGRESS and text is not None}
        return {name: recorded.get(name, field.default) for name, field in part.cls.state_fields.items()}

    def progress(self, part: PartPlan) -> str | None:
        """What a running node or any attachment says of itself, or None if the recording does not hold it."""
        if part.cls is Slot:
            return self.plan.slots.get(part.values["slot"], "")
        if not part.cls.is_own and part.cls.progress is Part.progress:
            return ""
        if (recorded := self._recorded(part)) is None:
            return None
        if PROGRESS in recorded:
            return recorded.get(PROGRESS)
        copy = part.cls.for_viewing(part, self, recorded)
        if isinstance(copy, Node):
            copy.status = RUNNING
        Part.read_bound(copy)
        try:
            return copy.progress()
        except Unanswerable:
            return None

    def _recorded(self, part: PartPlan) -> dict[str, Any] | None:
        is_own = part.cls.is_own
        recorded = self._agent_states.node_states(self.id).of(part.address, self.moment, not is_own)
        return None if is_own and PROGRESS not in (recorded or ()) else recorded

    def reading(self, part: PartPlan) -> str:
        """The figure that a card shows beside a decorator: a score, or what is left of a cooldown."""
        logs = part.cls.kind == "rating" or getattr(part.cls, "slot", "") == "cooldown"
        copy = self._copy(part) if logs else None
        return copy.progress() if copy and not copy.read_bound() else ""

    def admits(self, condition: PartPlan) -> bool | None:
        """What a condition would answer now, or None if that cannot be worked out."""
        if isinstance(copy := self._copy(condition), Condition):
            with suppress(Unanswerable):
                return not copy.read_bound() and copy.would_admit()
        return None

    def objection(self, condition: PartPlan) -> str:
        if isinstance(copy := self._copy(condition), Condition) and not copy.read_bound():
            with suppress(Unanswerable):
                return copy.objection()
        return ""

    def _copy(self, part: PartPlan) -> Part | None:
        """None for a project's own, whose code may do anything, and for a stand-in, which has none."""
        if part.cls.is_own:
            return None
        saved = self._agent_states.state_of(self.id, self.moment).fields.get(part.address, {})
        return part.cls.for_viewing(part, self, saved)


def tree_snapshot_of(
    agent_states: AgentStates, agent: AgentView | None, moment: Moment
) -> TreeSnapshot | None:
    """`agent` is of a world that is at that moment."""
    return TreeSnapshot(agent_states, agent, agent.spec.plan, moment) if agent and agent.spec.plan else None
