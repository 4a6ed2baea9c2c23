"""When each node of an agent's tree ran, and how it ended."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trace.agent_states import OUTCOMES
from behaviours.trees.states import is_transition
from runtime.debugging.event_index import EventIndex

WAITING = "waiting"  # The outcome of a loop's wait between two passes.


@dataclass(slots=True)
class Span:
    """One run of a node. Each pass of a loop is one."""

    start: int
    name: str  # As the node had it then.
    end: int | None = None  # None while it goes on.
    outcome: str = "running"
    reason: str = ""


@dataclass(eq=False)
class Track:
    """The spans of one node at one place in the tree. A node that an edit moves gets a second track."""

    part: PartPlan
    spans: list[Span] = field(default_factory=list)
    failures: list[Span] = field(default_factory=list)  # Among those.
    below: dict[str, "Track"] = field(default_factory=dict)  # By address.
    is_gone: bool = False  # An edit has taken it from here.


def in_order(tracks: dict[str, Track], parent: Track | None) -> list[Track]:
    """As in the tree, with those that are gone last."""
    ranks = {child.address: rank for rank, child in enumerate(parent.part.children)} if parent else {}
    return sorted(tracks.values(), key=lambda track: (track.is_gone, ranks.get(track.part.address, 0)))


class Tracks:
    """The tracks of the nodes that one agent has run, nested as they were in its tree."""

    def __init__(self, event_index: EventIndex, agent: str) -> None:
        self.roots: dict[str, Track] = {}
        self._event_index, self._agent = event_index, agent
        self._placed: dict[str, Track] = {}  # In the tree that it has now.
        self._open: dict[str, Track] = {}
        first = event_index.recording.start_of(event_index.recording.first)
        self._first, self._upto = first
        snapshot = event_index.tree_snapshot(agent, first)
        for node in list(snapshot.running()) if snapshot else []:
            self._begin(node.address, first.frame)

    def catch_up(self) -> None:
        recording, edited = self._event_index.recording, None
        for event in self._event_index.events_of(self._agent).on_from(self._upto, recording.latest.event):
            if event.kind == "start":
                self._begin(event.subject, event.frame)
            elif event.kind == "repeat":
                self._begin(event.subject, event.frame, WAITING)
            elif event.kind in OUTCOMES or event.kind == "skip":
                self._end(event)
            elif event.kind in ("edit", "forget", "spawn"):
                self._placed, edited = {}, event.frame
        self._upto = recording.latest.event
        if edited is not None:
            outline = self._event_index.outline(self._agent, edited)
            _follow_edit(self.roots, (outline.plan.root,) if outline else ())
        if self._first < recording.first:
            self._first = recording.first
            for track in _walk(self.roots):
                for spans in (track.spans, track.failures):
                    del spans[: max(0, bisect_left(spans, self._first, key=attrgetter("start")) - 1)]

    def _begin(self, address: str, frame: int, outcome: str = "running") -> None:
        if old := self._open.pop(address, None):
            old.spans[-1].end = frame
            if old.spans[-1].outcome == WAITING and frame <= old.spans[-1].start + 1:
                old.spans.pop()  # The next pass always waits for the next frame.
        if track := self._placed.get(address) or self._place(address, frame):
            track.spans.append(Span(frame, track.part.title, outcome=outcome))
            self._open[address] = track

    def _end(self, event: Event) -> None:
        if event.subject not in self._open:
            self._begin(event.subject, event.frame)
        if track := self._open.pop(event.subject, None):
            span = track.spans[-1]
            span.end, span.outcome = event.frame, OUTCOMES.get(event.kind, event.detail)
            if event.kind == "skip":
                span.reason = "it had no item to run for"
            elif event.kind == "failure":
                span.reason = str(event.detail or "")
            if span.outcome == "failure":
                track.failures.append(span)

    def _place(self, address: str, frame: int) -> Track | None:
        outline = self._event_index.outline(self._agent, frame)
        if outline is None or address not in outline.plan.parts or is_transition(outline.plan.parts[address]):
            return None
        tracks = self.roots
        for part in outline.line_to(outline.plan.parts[address]):
            track = self._placed[part.address] = tracks.setdefault(part.address, Track(part))
            track.part, track.is_gone, tracks = part, False, track.below
        return track


def _follow_edit(tracks: dict[str, Track], parts: tuple[PartPlan, ...]) -> None:
    now = {part.address: part for part in parts}
    for address, track in tracks.items():
        track.part, track.is_gone = now.get(address, track.part), address not in now
        _follow_edit(track.below, () if track.is_gone else track.part.children)


def _walk(tracks: dict[str, Track]) -> Iterator[Track]:
    for track in tracks.values():
        yield track
        yield from _walk(track.below)
