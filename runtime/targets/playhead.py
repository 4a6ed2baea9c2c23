"""The moment of a recording that the debugger shows."""

from collections.abc import Collection
from operator import attrgetter

from behaviours.engine.events import Event
from behaviours.trace.agent_states import AgentStates
from behaviours.trace.trace import Moment
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane
from runtime.debugging.reading_ahead import ReadAhead
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.tree_snapshots import TreeSnapshot, tree_snapshot_of
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot
from runtime.targets.attached import AttachedTarget
from runtime.targets.target import Target

# What stepping node by node stops at, and what makes a frame one in which an agent decided something.
NODE_STEPS = frozenset(
    {
        "start",
        "success",
        "failure",
        "abort",
        "halt",
        "refuse",
        "refuse_again",
        "preempt",
        "interrupt",
        "outscore",
        "transition",
        "tick",
        "skip",
    }
)
DECISIONS = frozenset({"start", "abort", "halt", "refuse", "transition"})
_SEARCH_FRAMES = 600
_WHAT = attrgetter("agent", "kind", "subject")


class Playhead:
    """A place in a target's recording, and all that can be seen from there. Moving it runs nothing."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._take(target.recording)
        self._cursor = None if self._has_present else self.recording.start_of(0)

    def _take(self, recording: Recording) -> None:
        self.recording, self._agent_states = recording, AgentStates(recording)
        self._past: RecordedSnapshot | None = None
        self.event_index = EventIndex(recording, self.target.present)
        self.ready_lanes: dict[str, Lane] = {}  # By agent, those that were made as it was opened.

    def take_read_ahead(self, ahead: ReadAhead) -> None:
        self.event_index.take_over(ahead.event_index)
        self.ready_lanes = ahead.lanes

    @property
    def attached(self) -> AttachedTarget | None:
        return self.target if isinstance(self.target, AttachedTarget) else None

    @property
    def _has_present(self) -> bool:
        return bool(self.target.present or self.attached)

    @property
    def is_live(self) -> bool:
        """Whether what it shows is the running world itself."""
        return self._cursor is None

    @property
    def moment(self) -> Moment:
        return self._cursor or self.recording.latest

    @property
    def is_inside_a_frame(self) -> bool:
        return self._cursor is not None and self._cursor != self.recording.start_of(self._cursor.frame)

    @property
    def is_in_latest_frame(self) -> bool:
        """As at a breakpoint: the target has only to finish the frame that is shown."""
        return self.target.can_step and self.is_inside_a_frame and self.moment.frame >= self.recording.end - 1

    @property
    def is_at_the_end(self) -> bool:
        """It has no later frame to show, and cannot make one."""
        return not self.target.can_step and self.moment == self.recording.latest

    @property
    def snapshot(self) -> Snapshot:
        present = self.target.present
        return present if present and self._cursor is None else self.snapshot_at(self.moment)

    def snapshot_at(self, moment: Moment) -> RecordedSnapshot:
        """It is one object, and holds good until the next call."""
        self._past = self._past or RecordedSnapshot(self.recording, self.target.present)
        return self._past.go_to(moment)

    def tree_snapshot(self, agent: str) -> TreeSnapshot | None:
        return tree_snapshot_of(self._agent_states, self.snapshot.agents.get(agent), self.moment)

    def fallen_snapshot(self, agent: str) -> TreeSnapshot | None:
        """Of one that is out of play, whose tree has stopped and whose own keys are kept."""
        return tree_snapshot_of(self._agent_states, self.snapshot.out_of_play.get(agent), self.moment)

    def seek(self, moment: Moment) -> None:
        recording = self.recording
        moment = min(max(moment, recording.start_of(recording.first)), recording.latest)
        self._cursor = None if self._has_present and moment == recording.latest else moment

    def seek_frame(self, frame: int) -> None:
        self.seek(self.recording.start_of(frame))

    def seek_event(self, event: Event) -> None:
        """To just after it."""
        self.seek(Moment(event.frame, event.number + 1))

    def seek_like(self, frame: int, event: Event | None) -> Event | None:
        """To just after the like of another run's event, if that frame has one; or else to its end."""
        recording = self.recording
        events = recording.events(recording.first_in(frame), recording.first_in(frame + 1))
        alike = (one for one in events if event and _WHAT(one) == _WHAT(event))
        if found := next(alike, None):
            self.seek_event(found)
        else:
            self.seek(recording.end_of(frame))
        return found

    def retreat(self) -> None:
        """To the start of this frame if inside it, and else of the one before."""
        self.seek_frame(self.moment.frame - (not self.is_inside_a_frame))

    def previous_event(self, agent: str, kinds: Collection[str], stop: int) -> Event | None:
        recording = self.recording
        for frame in range(self.moment.frame, recording.first - _SEARCH_FRAMES, -_SEARCH_FRAMES):
            start = recording.first_in(frame - _SEARCH_FRAMES)
            if found := [event for event in recording.events(start, stop, agent) if event.kind in kinds]:
                return found[-1]
            stop = min(stop, start)
        return None
