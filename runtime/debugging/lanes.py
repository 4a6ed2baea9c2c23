"""Which branch of its tree an agent was in, stretch by stretch; and how one of its keys went."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.keys.declarations import KeySpec
from behaviours.trace.event_blocks import SHARED
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import Outline

_ENDS = ("success", "failure", "abort", "halt")
AT_REST = -1


@dataclass
class Stretch:
    """A span of frames that an agent spent in one top-level branch of its tree."""

    start: int
    end: int | None  # None while it goes on.
    name: str
    rank: int  # Its place among the root's children, or `AT_REST` for the last.
    address: str


class Lane:
    """One agent's row of the timeline: the branches that it was in, and its marked events."""

    def __init__(self, event_index: EventIndex, agent: str) -> None:
        self.stretches: list[Stretch] = []
        self.marks: list[Event] = []
        self.signs = {name: kind.mark for name, kind in event_index.recording.kinds.items() if kind.mark}
        self._event_index, self._agent = event_index, agent
        self._running: dict[str, tuple[PartPlan, PartPlan]] = {}  # Each branch under way, and its root.
        recording = event_index.recording
        first = recording.start_of(recording.first)
        self._upto = first.event
        snapshot = event_index.tree_snapshot(agent, first)
        if snapshot:
            root = snapshot.plan.root
            for branch in filter(snapshot.is_running, root.children or (root,)):
                self._begin(first.frame, branch, root)

    def catch_up(self) -> None:
        event_index, recording = self._event_index, self._event_index.recording
        outline: Outline | None = None
        for event in event_index.events_of(self._agent).between(self._upto, recording.latest.event):
            if event.kind in self.signs:
                self.marks.append(event)
                outline = None if event.kind == "edit" else outline
            elif event.kind in _ENDS and event.subject in self._running:
                del self._running[event.subject]
                if self.stretches[-1].address == event.subject:
                    self.stretches[-1].end = event.frame
                    if self._running:  # Another of a parallel's children goes on.
                        self._begin(event.frame, *next(reversed(self._running.values())))
            elif event.kind in ("start", "repeat"):
                outline = outline or event_index.outline(self._agent, event.frame)
                if outline and _is_top_branch(event.subject, outline):
                    self._begin(event.frame, outline.plan.parts[event.subject], outline.plan.root)
        self._upto = recording.latest.event
        if self.marks and self.marks[0].frame < recording.first:
            self.marks = [mark for mark in self.marks if mark.frame >= recording.first]
        if self.stretches and self.stretches[0].start < recording.first:
            self.stretches = [one for one in self.stretches if one.end is None or one.end > recording.first]

    def _begin(self, frame: int, node: PartPlan, root: PartPlan) -> None:
        stretches, self._running[node.address] = self.stretches, (node, root)
        if stretches and stretches[-1].end is None:
            stretches[-1].end = frame  # Of a parallel's children, the last to start is shown.
        if stretches and stretches[-1].start == frame and stretches[-1].address != node.address:
            stretches.pop()
        # The root is entered again on the frame after it ends, and that frame is no gap.
        if stretches and stretches[-1].address == node.address and (stretches[-1].end or 0) >= frame - 1:
            stretches[-1].end = None
        else:
            rank = root.children.index(node) if node in root.children[:-1] else AT_REST
            stretches.append(Stretch(frame, None, node.title, rank, node.address))


def _is_top_branch(address: str, outline: Outline) -> bool:
    root = outline.plan.root
    return outline.above.get(address) is root if root.children else address == root.address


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
        agent_events = self._event_index.events_of(self._whose)
        fresh = takewhile(
            lambda event: event.number >= self._upto, agent_events.back_from(agent_events.upto, self._subject)
        )
        for event in reversed(list(fresh)):
            if event.kind in ("write", "fire"):
                self._add(event.frame, event.detail)
        self._upto = agent_events.upto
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
