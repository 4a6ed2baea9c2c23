"""A recording, indexed for questions: each agent's own events, and the tree that it had at any time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trace.trace import Moment
from runtime.debugging.outline import Outline, outline_of
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.platform.collector import without_collecting
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot

_STORIES_KEPT = 48
_NUMBER = attrgetter("number")


class AgentEvents:
    """The events of one agent, of the world at large (""), or of shared keys (`SHARED`)."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.about: defaultdict[str, list[Event]] = defaultdict(list)  # By subject.
        self.edits: list[int] = []  # The frames in which it came by a tree, or its tree changed.
        self.first = self.upto = 0
        self.outlines: dict[int, Outline | None] = {}  # By how many of those had been.

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(event)
            self.about[event.subject].append(event)
            if event.kind in ("edit", "spawn", "forget"):
                self.edits.append(event.frame)

    def drop_before(self, number: int) -> None:
        self.first = number
        for events in (self.events, *self.about.values()):
            del events[: bisect_left(events, number, key=_NUMBER)]

    def between(self, start: int, stop: int) -> list[Event]:
        events = self.events
        return events[bisect_left(events, start, key=_NUMBER) : bisect_left(events, stop, key=_NUMBER)]

    def back_from(self, stop: int, subject: str | None = None) -> Iterator[Event]:
        """Those before that number, latest first."""
        events = self.events if subject is None else self.about.get(subject, [])
        return map(events.__getitem__, reversed(range(bisect_left(events, stop, key=_NUMBER))))

    def latest(self, kinds: Collection[str], stop: int, subject: str | None = None) -> Event | None:
        return next((event for event in self.back_from(stop, subject) if event.kind in kinds), None)


class EventIndex:
    """An index of a recording, for looking up each agent's events and the tree that it had at any time."""

    def __init__(self, recording: Recording, like: Snapshot | None = None) -> None:
        self.recording = recording
        self._like = like
        self._world: RecordedSnapshot | None = None
        self._by_agent: dict[str, AgentEvents] = {}

    def snapshot_at(self, moment: Moment) -> RecordedSnapshot:
        """It is one object, and holds good until the next call of any method here."""
        self._world = self._world or RecordedSnapshot(self.recording, self._like)
        return self._world.go_to(moment)

    def tree_snapshot(self, agent: str, moment: Moment) -> TreeSnapshot | None:
        return self.snapshot_at(moment).tree_snapshot(agent)

    def events_of(self, agent: str) -> AgentEvents:
        return self.events_of_each([agent])[0]

    def events_of_each(self, agents: list[str]) -> list[AgentEvents]:
        """Asking for several at once unpacks each chunk only once."""
        recording, stop = self.recording, self.recording.latest.event
        wanted = {agent: self._by_agent.pop(agent, AgentEvents()) for agent in dict.fromkeys(agents)}
        self._by_agent = dict(list(self._by_agent.items())[-_STORIES_KEPT:]) | wanted
        behind = {agent: agent_events for agent, agent_events in wanted.items() if agent_events.upto < stop}
        if behind:
            self._catch_up(behind, stop)
        for agent_events in wanted.values():
            agent_events.upto = stop
            if agent_events.first < recording.first_event:
                agent_events.drop_before(recording.first_event)
        return [wanted[agent] for agent in agents]

    def read_to(self, agent: str, stop: int) -> None:
        """Indexes its events before that number, so that a later question has less to do."""
        agent_events = self._by_agent.setdefault(agent, AgentEvents())
        if agent_events.upto < stop:
            self._catch_up({agent: agent_events}, stop)
            agent_events.upto = stop

    def take_over(self, other: "EventIndex") -> None:
        """Takes the events that another index of the same recording has read."""
        self._by_agent = other._by_agent
        for agent_events in self._by_agent.values():
            agent_events.outlines.clear()

    def _catch_up(self, behind: dict[str, AgentEvents], stop: int) -> None:
        with without_collecting():
            for event_block in self.recording.event_blocks(min(one.upto for one in behind.values()), stop):
                for agent, agent_events in behind.items():
                    agent_events.extend(event_block.events(agent_events.upto, stop, agent))

    def outline(self, agent: str, frame: int) -> Outline | None:
        """Of the tree that the agent had in that frame, or had had just before it went."""
        agent_events = self.events_of(agent)
        edits = bisect_left(agent_events.edits, frame + 1)
        if agent_events.outlines.get(edits) is None:
            found = self.outline_now(agent, frame) or self.outline_now(agent, frame - 1)
            agent_events.outlines[edits] = found
        return agent_events.outlines[edits]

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
