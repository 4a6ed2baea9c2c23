"""Which branch or state an agent was in, stretch by stretch; and how one of its keys went."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from behaviours.engine.events import Event
from behaviours.keys.declarations import KeySpec
from behaviours.trace.event_blocks import SHARED
from behaviours.trees.states import is_machine, machines_of, states_title
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import outline_of

_ENDS = ("success", "failure", "abort", "halt", "unseen")
AT_REST = -1


@dataclass
class Stretch:
    """A span of frames that an agent spent in the same top-level branches, or the same states."""

    start: int
    end: int | None  # None while it goes on.
    name: str
    rank: int  # For its colour. `AT_REST` is the root's last child, or a machine's first state.
    addresses: tuple[str, ...]


class Strip:
    """A row of stretches, with marked events."""

    def __init__(self) -> None:
        self.stretches: list[Stretch] = []
        self.marks: list[Event] = []

    def begin(self, new: Stretch) -> None:
        stretches = self.stretches
        self.end(new.start)
        if stretches and stretches[-1].start == new.start and stretches[-1].addresses != new.addresses:
            stretches.pop()
        # The root is entered again on the frame after it ends, and that frame is no gap.
        if (
            stretches
            and stretches[-1].addresses == new.addresses
            and (stretches[-1].end or 0) >= new.start - 1
        ):
            stretches[-1].end = None
        else:
            stretches.append(new)

    def end(self, frame: int) -> None:
        if self.stretches and self.stretches[-1].end is None:
            self.stretches[-1].end = frame

    def drop_before(self, frame: int) -> None:
        if self.marks and self.marks[0].frame < frame:
            self.marks = [mark for mark in self.marks if mark.frame >= frame]
        if self.stretches and self.stretches[0].start < frame:
            self.stretches = [one for one in self.stretches if one.end is None or one.end > frame]


class Lane(Strip):
    """One agent's row of the timeline: the branches or the states that it was in, and its marked events."""

    def __init__(self, event_index: EventIndex, agent: str) -> None:
        super().__init__()
        self.machines: defaultdict[str, Strip] = defaultdict(Strip)  # Each one's own states, by its address.
        self.signs = {name: kind.mark for name, kind in event_index.recording.kinds.items() if kind.mark}
        self._event_index, self._agent = event_index, agent
        self._branches: set[str] = set()  # Those under way.
        self._states: dict[str, str] = {}  # By machine. One lasts until the next is entered.
        self._ended: int | None = None  # The frame of an end that is not shown yet, as a start may follow it.
        recording = event_index.recording
        first = recording.start_of(recording.first)
        self._upto = first.event
        snapshot = event_index.tree_snapshot(agent, first)
        self._outline = outline_of(snapshot.plan) if snapshot else None
        if snapshot:
            root = snapshot.plan.root
            self._branches = {one.address for one in root.children or (root,) if snapshot.is_running(one)}
            for machine, state in snapshot.states():
                self._enter(first.frame, machine.address, state)
            self._show(first.frame)

    def read_to(self, stop: int) -> None:
        """Takes the events before that number. The lane is right only after `catch_up`."""
        for event in self._event_index.events_of(self._agent).on_from(self._upto, stop):
            if self._ended is not None and self._ended < event.frame:
                self._show(self._ended)
            self._take(event)
        self._upto = stop

    def catch_up(self) -> None:
        recording = self._event_index.recording
        self.read_to(recording.latest.event)
        if self._ended is not None:
            self._show(self._ended)
        for strip in (self, *self.machines.values()):
            strip.drop_before(recording.first)

    def _take(self, event: Event) -> None:
        kind, subject = event.kind, event.subject
        if kind in ("edit", "spawn", "forget") or (kind == "start" and self._outline is None):
            self._outline = self._event_index.outline(self._agent, event.frame)
        if kind in self.signs:
            self.marks.append(event)
        if kind in _ENDS and (subject in self._branches or subject in self._states):
            self._branches.discard(subject)
            if self._states.pop(subject, None):
                self.machines[subject].end(event.frame)
            self._ended = event.frame
        elif self._outline is None:
            return
        elif kind == "transition" and (machine := self._outline.above.get(event.basis[0])):
            self.machines[machine.address].marks.append(event)
        elif kind == "enter":
            self._enter(event.frame, subject, event.detail)
            self._show(event.frame)
        elif kind in ("start", "repeat") and subject in self._outline.top_ranks:
            self._branches.add(subject)
            self._show(event.frame)

    def _enter(self, frame: int, machine: str, address: str) -> None:
        part = self._outline.plan.parts.get(machine) if self._outline else None
        for rank, state in enumerate(part.children if part else (), AT_REST):
            if state.address == address:
                self._states[machine] = address
                self.machines[machine].begin(Stretch(frame, None, state.title, rank, (address,)))

    def _show(self, frame: int) -> None:
        """Each branch under way is named by the states of its machines, if it has any."""
        self._ended = None
        if (outline := self._outline) is None:
            return
        plan, root = outline.plan, outline.plan.root
        states = [
            (one, self._states[one.address]) for one in machines_of(plan) if one.address in self._states
        ]
        ranks = outline.top_ranks
        branches = [plan.parts[one] for one in sorted(self._branches & ranks.keys(), key=ranks.__getitem__)]
        if is_machine(root):
            branches = [root] if states else []
        if not branches:
            self.end(frame)
            return
        names = (
            states_title(plan, (one for one in states if branch in outline.line_to(one[0]))) or branch.title
            for branch in branches
        )
        if (rank := ranks.get(branches[-1].address, AT_REST)) == len(ranks) - 1:
            rank = AT_REST
        rank += sum(self.machines[one.address].stretches[-1].rank - AT_REST for one, _ in states)
        addresses = (*(one.address for one in branches), *(address for _, address in states))
        self.begin(Stretch(frame, None, " + ".join(names), rank, addresses))


class Plot:
    """One numeric key of one agent, as (frame, number) at each change. An enum counts by its place."""

    def __init__(self, event_index: EventIndex, agent: str, spec: KeySpec, team: str) -> None:
        self.values: list[tuple[int, float]] = []
        self._event_index, self._spec, self._subject = event_index, spec, spec.subject(team)
        self._whose = agent if spec.scope == "agent" else SHARED
        first = event_index.recording.start_of(event_index.recording.first)
        snapshot = event_index.tree_snapshot(agent, first)
        key = snapshot.keys.get(spec.label) if snapshot else None
        self._upto = first.event
        self._add(first.frame, key.value if key else spec.default)

    def catch_up(self) -> None:
        stop = self._event_index.recording.latest.event
        agent_events = self._event_index.events_of(self._whose)
        fresh = agent_events.back_from(stop, self._subject, ("write", "fire"), self._upto)
        for event in reversed(list(fresh)):
            self._add(event.frame, event.detail)
        self._upto = stop
        del self.values[
            : max(0, bisect_right(self.values, (self._event_index.recording.first, math.inf)) - 1)
        ]

    def _add(self, frame: int, value: Any) -> None:
        choices = self._spec.type.values
        number = choices.index(value) if value in choices else value
        if isinstance(number, int | float) and math.isfinite(number):
            if self.values and self.values[-1][0] == frame:
                self.values.pop()  # Only where a frame leaves it is plotted.
            self.values.append((frame, float(number)))


def can_be_plotted(spec: KeySpec) -> bool:
    return spec.type.name in ("int", "float", "bool", "enum")
