"""A recording, indexed for questions: each agent's own events, and the tree that it had at any time."""

from bisect import bisect_left, bisect_right

from behaviours.engine.events import Event
from behaviours.engine.pausing import give_way, giving_way
from behaviours.engine.plan import PartPlan
from behaviours.trace.trace import Moment
from runtime.debugging.agent_events import AgentEvents
from runtime.debugging.outline import Outline, outline_of
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot

_AGENTS_KEPT = 48
_SNAPSHOTS_KEPT = 6


class EventIndex:
    """An index of a recording, for looking up each agent's events and the tree that it had at any time."""

    def __init__(self, recording: Recording, like: Snapshot | None = None) -> None:
        self.recording = recording
        self._like = like
        # By how many edits had been, since taking one to another revision fits all its agents anew.
        self._snapshots: dict[int, RecordedSnapshot] = {}
        self._edited: list[int] = []  # The frames of those edits,
        self._edits_upto = 0  # in the chunks that start before this frame.
        self._by_agent: dict[str, tuple[AgentEvents, dict[int, Outline | None]]] = {}

    def snapshot_at(self, moment: Moment) -> RecordedSnapshot:
        """It holds good until the next call of any method here."""
        give_way()
        revision = self._revision(moment.frame)
        # It is taken out while it moves, which can give way too.
        snapshot = self._snapshots.pop(revision, None) or self._new_snapshot()
        return self._keep(revision, snapshot.go_to(moment))

    def follow_edit(self) -> None:
        """If it is in use, makes the snapshot that the next question needs. A frame's slices can end here."""
        latest = self.recording.latest
        if self._snapshots and (revision := self._revision(latest.frame)) not in self._snapshots:
            with giving_way():
                snapshot = self._new_snapshot().go_to(latest)
            self._keep(revision, snapshot)

    def _new_snapshot(self) -> RecordedSnapshot:
        return RecordedSnapshot(self.recording, self._like or next(iter(self._snapshots.values()), None))

    def _keep(self, revision: int, snapshot: RecordedSnapshot) -> RecordedSnapshot:
        snapshots = self._snapshots
        snapshots.pop(revision, None)
        snapshots[revision] = snapshot
        if len(snapshots) > _SNAPSHOTS_KEPT:
            del snapshots[next(iter(snapshots))]
        return snapshot

    def _revision(self, frame: int) -> int:
        """How many edits there had been by then. Any snapshot would answer rightly, but not as soon."""
        recording, edited = self.recording, self._edited
        for chunk in recording.chunks[recording.index_of(self._edits_upto) : recording.index_of(frame) + 1]:
            edited += (own for own in chunk.edited_frames() if not edited or own > edited[-1])
            self._edits_upto = chunk.first
        return bisect_right(edited, frame)

    def tree_snapshot(self, agent: str, moment: Moment) -> TreeSnapshot | None:
        return self.snapshot_at(moment).tree_snapshot(agent)

    def events_of(self, agent: str) -> AgentEvents:
        return self._known(agent)[0]

    def _known(self, agent: str) -> tuple[AgentEvents, dict[int, Outline | None]]:
        """Its events; and its outlines, by how many of its edits had been."""
        by_agent = self._by_agent
        known = by_agent.pop(agent) if agent in by_agent else (AgentEvents(self.recording, agent), {})
        by_agent[agent] = known
        if len(by_agent) > _AGENTS_KEPT:
            del by_agent[next(iter(by_agent))]
        return known

    def take_over(self, other: "EventIndex") -> None:
        """Takes the events that another index of the same recording has read."""
        self._by_agent = {agent: (events, {}) for agent, (events, _) in other._by_agent.items()}

    def outline(self, agent: str, frame: int) -> Outline | None:
        """Of the tree that the agent had in that frame, or had had just before it went."""
        agent_events, outlines = self._known(agent)
        edits = bisect_left(agent_events.edits, frame + 1)
        if outlines.get(edits) is None:
            outlines[edits] = self.outline_now(agent, frame) or self.outline_now(agent, frame - 1)
        return outlines[edits]

    def outline_now(self, agent: str, frame: int) -> Outline | None:
        """As `outline`, without reading the agent's events."""
        found = self.snapshot_at(self.recording.start_of(frame)).agents.get(agent)
        return outline_of(found.spec.plan) if found and found.spec.plan else None

    def part(self, event: Event) -> tuple[Outline, PartPlan] | None:
        """What an event is about. An edit aborts nodes of the tree that was there before."""
        for frame in (event.frame, event.frame - 1):
            outline = self.outline(event.agent, frame)
            if outline and event.subject in outline.plan.parts:
                return outline, outline.plan.parts[event.subject]
        return None


def just_after(event: Event) -> Moment:
    return Moment(event.frame, event.number + 1)
