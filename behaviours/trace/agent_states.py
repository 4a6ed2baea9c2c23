"""Works out what an agent's nodes and keys were at a moment, from a saved state and the events since."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from behaviours.keys.types import Point, frozen
from behaviours.trace.checkpoints import Checkpoint
from behaviours.trace.chunks import CHUNK_FRAMES
from behaviours.trace.event_blocks import SHARED, EventBlock
from behaviours.trace.node_states import NodeStates
from behaviours.trace.trace import Moment, Trace

# In place of an event's number, for what a saved state gives. A refusal there comes after a result.
SAVED, SAVED_REFUSAL = -2, -1
_KEPT = 8  # States of one agent, since an explanation goes back and forth among a few moments.
_AGENTS_KEPT = 2500
OUTCOMES = {
    "start": "running",
    "repeat": "running",
    "success": "success",
    "failure": "failure",
    "abort": "aborted",
    "halt": "aborted",
    "unseen": "",  # Another program's node has ended, and it is not known how.
}


class AgentState:
    """The state of one agent's nodes and keys, or of all shared keys, worked out from events.

    It needs no tree, so it outlasts edits.
    """

    def __init__(self, upto: int, keeping: Mapping[str, str]) -> None:
        self.upto = upto  # The first event that it has not taken in.
        self.nodes: dict[str, tuple[str, str, int]] = {}  # Outcome, reason and event, by address.
        self.refusals: dict[str, tuple[str, int]] = {}  # Reason and event, by the condition's address.
        self.fields: dict[str, dict[str, Any]] = {}  # Saved and logged state, by address.
        self.keys: dict[str, tuple[Any, int | None]] = {}  # Value and event, by subject.
        self.fired: dict[str, tuple[int, int]] = {}
        self.consumed: set[int] = set()
        self.path: tuple[Point, ...] = ()
        self.suspended = False
        self.kept: dict[str, dict[str, Any]] = {}  # By `EventKind.keeps`, and then by subject.
        self._keeping = keeping

    def load_keys(self, saved: dict[str, Any], prefix: str = "") -> None:
        for label, (value, written, *more) in saved.items():
            self.keys[prefix + label] = value, written
            if more and more[0]:
                self.fired[prefix + label] = frozen(more[0])

    def load_mind(self, saved: dict[str, Any]) -> None:
        self.load_keys(saved["keys"])
        self.consumed, self.suspended = set(saved.get("consumed", {}).values()), "suspended" in saved
        self.fields = dict(saved["parts"])
        for address, data in saved["parts"].items():
            if "refused_by" in data:
                self.refusals[data["refused_by"]] = data.get("feedback_message", ""), SAVED_REFUSAL
            elif "status" in data:
                self.nodes[address] = data["status"], data.get("feedback_message", ""), SAVED

    def take(self, event_block: EventBlock, stop: int, agent: str) -> None:
        """Values stay as the event block holds them, so a tuple may have become a list."""
        start = self.upto
        for first, _, records in event_block.turns(start, stop, agent):
            for number, (kind, subject, detail, cause, _) in enumerate(records, first):
                if not start <= number < stop:
                    continue
                if kind in OUTCOMES:
                    self.nodes[subject] = OUTCOMES[kind], detail or "", number
                elif kind == "write":
                    self.keys[subject] = detail, number
                elif kind == "path":
                    self.path = detail
                elif kind == "fire":
                    self.keys[subject], self.fired[subject] = (
                        (detail, number),
                        (number, event_block.frame_of(number)),
                    )
                elif kind in ("enter", "leave"):
                    entered = event_block.frame_of(number) if kind == "enter" else None
                    self.fields[subject] = {"current": detail, "entered": entered}
                elif kind == "consume" and cause is not None:
                    self.consumed.add(cause)
                else:
                    self._take_rarer(number, kind, subject, detail)

    def _take_rarer(self, number: int, kind: str, subject: str, detail: Any) -> None:
        if kind == "refuse":
            self.refusals[subject] = detail or "", number
        elif kind == "skip":
            self.nodes[subject] = detail, "", number
        elif kind == "note":
            self.fields[subject] = self.fields.get(subject, {}) | {detail[0]: detail[1]}
        elif kind in self._keeping:
            self.kept.setdefault(self._keeping[kind], {})[subject] = detail
        elif kind in ("possess", "suspend"):
            self.suspended = detail
        elif kind == "reset":
            self.keys.pop(subject, None)
            self.fired.pop(subject, None)
        elif kind == "forget":
            self._forget(detail)
        elif kind == "spawn":  # Another agent may have had its id before.
            self._forget(None)
            self.path, self.kept = (), {}

    def _forget(self, addresses: tuple[str, ...] | None) -> None:
        """With none, the agent has been given a new mind."""
        if addresses is None:
            self.keys, self.fired, self.suspended = {}, {}, False
        for known in (self.nodes, self.refusals, self.fields):
            for address in list(known) if addresses is None else addresses:
                known.pop(address, None)


class AgentStates:
    """A cache of agents' states at moments of a recording.

    It keeps each state, so that following a run forwards reads each event once.
    """

    def __init__(self, recording: Trace) -> None:
        self.recording = recording
        self._keeping = {name: kind.keeps for name, kind in recording.kinds.items() if kind.keeps}
        self._states: dict[str, list[AgentState]] = {}  # The latest to be used comes last.
        self.node_states = lru_cache(_KEPT)(partial(NodeStates, recording))  # By agent.

    def state_of(self, agent: str, moment: Moment) -> AgentState:
        """`agent` may be `SHARED`. The state holds good until the next call for the same agent."""
        recording, known = self.recording, self._states.setdefault(agent, [])
        if known and known[-1].upto == moment.event:
            return known[-1]
        index = recording.checkpoint(moment.frame)
        chunk = recording.chunks[index]
        near = recording.first_in(chunk.first - CHUNK_FRAMES)
        if recording.notes(chunk).is_jump:
            near = chunk.starts[0] + 1
        agent_state = max(
            (one for one in known if near <= one.upto <= moment.event), key=lambda one: one.upto, default=None
        )
        agent_state = agent_state or self._saved(agent, index)
        known[:] = [*(one for one in known[1 - _KEPT :] if one is not agent_state), agent_state]
        for event_block in recording.event_blocks(agent_state.upto, moment.event):
            agent_state.take(event_block, moment.event, agent)
        agent_state.upto = max(agent_state.upto, moment.event)
        if len(self._states) > _AGENTS_KEPT:
            self._states = {agent: known}
        return agent_state

    def _saved(self, agent: str, index: int) -> AgentState:
        checkpoint = self.recording.state(index)
        state = checkpoint.world
        agent_state = AgentState(state["trees"]["events"], self._keeping)
        if agent == SHARED:
            agent_state.load_keys(state["trees"]["shared"], SHARED)
        elif (row := checkpoint.rows.get(agent)) is not None:
            fields, mind = checkpoint.agent(agent)
            if mind:
                agent_state.load_mind(mind)
            if "corners" in fields:
                agent_state.path = (*_next_corners(checkpoint, row), *reversed(fields["corners"]))
            agent_state.kept = {name: dict(fields[name]) for name in self._keeping.values() if name in fields}
        return agent_state


def _next_corners(checkpoint: Checkpoint, row: int) -> list[Point]:
    """The one or two corners of its path that a body holds."""
    bodies = checkpoint.bodies
    held = ("aim", "next") if bodies["has_next"][row] else ("aim",)
    return [(bodies[f"{own}_x"].item(row), bodies[f"{own}_y"].item(row)) for own in held]
