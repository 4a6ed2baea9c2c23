"""Breakpoints, and finding the first event that one stops at."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.mind_view import Unanswerable
from behaviours.trace.event_blocks import SHARED
from behaviours.trace.kinds import EventKind
from behaviours.trace.trace import Moment
from behaviours.wire.messages import Trigger
from runtime.debugging.outline import outline_of, own_id
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from runtime.snapshots.recording import Recording

On = Literal[
    "entry",
    "success",
    "failure",
    "abort",
    "refusal",
    "entering",
    "leaving",
    "key",
    "stimulus",
    "before_tick",
    "after_tick",
]
STATE_MOMENTS: tuple[On, ...] = ("entering", "leaving")
TICK_MOMENTS: tuple[On, ...] = ("before_tick", "after_tick")  # Where a BehaviorTree.CPP program can be held.
NODE_MOMENTS: tuple[On, ...] = (
    "entry",
    "success",
    "failure",
    "abort",
    "refusal",
    *STATE_MOMENTS,
    *TICK_MOMENTS,
)
_KINDS: dict[On, tuple[str, ...]] = {
    "entry": ("start", "tick", "transition"),
    "entering": ("enter",),
    "leaving": ("leave",),
    "success": ("success",),
    "failure": ("failure",),
    "abort": ("abort", "halt"),
    "refusal": ("refuse", "refuse_again"),
    "key": ("write", "fire"),
    "before_tick": ("before_tick",),
    "after_tick": ("after_tick",),
}


class Breakpoint(msgspec.Struct, frozen=True, omit_defaults=True):
    """A rule that pauses a run at an event of a node, a state, a transition, a key or a sense.

    `what` is a part's id in `file`, a key's name, or a kind of stimulus ("" for any).

    It holds for one agent, for an archetype and those that extend it, or with neither for all.
    """

    on: On
    what: str = ""
    file: str = ""
    agent: str = ""
    archetype: str = ""
    condition: str = ""
    from_hit: int = 1  # It lets earlier hits pass.
    enabled: bool = True

    def is_for(self, agent: AgentView) -> bool:
        return self.agent in ("", agent.id) and (not self.archetype or self.archetype in agent.spec.lineage)


class Hit(NamedTuple):
    """A breakpoint, and the event at which it stopped a run."""

    breakpoint: Breakpoint
    event: Event
    agent: str
    trouble: str = ""  # Why its condition could not be worked out. It then stops, so as not to be missed.


class Breakpoints:
    """A set of breakpoints, with a count of each one's hits."""

    def __init__(self, points: Iterable[Breakpoint] = ()) -> None:
        self.hits: dict[Breakpoint, list[int]] = {}  # The events that each has matched, in order.
        self.set(points)

    @property
    def points(self) -> list[Breakpoint]:
        return list(self.hits)

    def set(self, points: Iterable[Breakpoint]) -> None:
        """One that is new, or has been changed other than by switching it, counts its hits from nothing."""
        old = {replace(point, enabled=True): numbers for point, numbers in self.hits.items()}
        self.hits = {point: list(old.get(replace(point, enabled=True), ())) for point in points}
        self.enabled = [point for point in self.hits if point.enabled]
        self._kinds = {kind for point in self.enabled for kind in _KINDS.get(point.on, ())}
        self._has_stimuli = any(point.on == "stimulus" for point in self.enabled)

    def forget_hits(self, since: int = 0) -> None:
        for numbers in self.hits.values():
            del numbers[bisect_left(numbers, since) :]

    def first_hit(
        self, recording: Recording, start: int, stop: int, snapshot_at: Callable[[Moment], RecordedSnapshot]
    ) -> Hit | None:
        """Among the events from number `start` up to `stop`."""
        kinds = self._kinds
        if self._has_stimuli:
            kinds = kinds | {name for name, kind in recording.kinds.items() if kind.stimulus}
        for event in recording.events(start, stop, kinds=kinds):
            found = None
            for point in self.enabled:
                if _may_match(point, event, recording.kind_of(event)):
                    hit = _hit(point, event, snapshot_at(Moment(event.frame, event.number + 1)))
                    if hit and (self._count(point, event.number) >= point.from_hit or hit.trouble):
                        found = found or hit
            if found:
                return found
        return None

    def _count(self, point: Breakpoint, number: int) -> int:
        """Which hit this event is. Playing a stretch over again does not count it twice."""
        numbers = self.hits[point]
        before = bisect_left(numbers, number)
        if numbers[before : before + 1] != [number]:
            insort(numbers, number)
        return before + 1


def trigger_of(point: Breakpoint, kinds: Mapping[str, EventKind]) -> Trigger:
    """What another program should look out for. It matches every event at which that one stops."""
    is_sure = not (point.condition.strip() or point.archetype) and point.from_hit <= 1
    if point.on == "stimulus":
        stimuli = tuple(name for name, kind in kinds.items() if kind.stimulus and point.what in ("", name))
        return Trigger(stimuli, agent=point.agent, is_sure=is_sure)
    if point.on == "key":  # Whether an agent shares a key is the studio's to say.
        return Trigger(_KINDS["key"], point.what, agent=point.agent, is_sure=is_sure and not point.agent)
    if point.on == "refusal":  # And so is which node a condition is on.
        return Trigger(_KINDS["refusal"], file=point.file, agent=point.agent)
    return Trigger(_KINDS[point.on], point.what, point.on in STATE_MOMENTS, point.file, point.agent, is_sure)


def _may_match(point: Breakpoint, event: Event, kind: EventKind) -> bool:
    """All that can be told without the world."""
    if point.agent not in ("", event.agent) and not event.subject.startswith(SHARED):
        return False
    if point.on == "stimulus":
        return kind.stimulus is not None and point.what in ("", event.kind)
    if event.kind not in _KINDS[point.on]:
        return False
    return point.on == "refusal" or own_id(_subject(point, event)) == point.what


def _subject(point: Breakpoint, event: Event) -> str:
    return str(event.detail) if point.on in STATE_MOMENTS else event.subject


def _hit(point: Breakpoint, event: Event, world: RecordedSnapshot) -> Hit | None:
    for agent in _concerned(event, world):
        snapshot = world.tree_snapshot(agent.id)
        part = (
            snapshot.plan.parts.get(_subject(point, event)) if snapshot and point.on in NODE_MOMENTS else None
        )
        if not point.is_for(agent) or (point.on in NODE_MOMENTS and not _is_at(point, part, snapshot)):
            continue
        try:
            if not point.condition.strip() or (snapshot and _holds(point.condition, snapshot, part)):
                return Hit(point, event, agent.id)
        except (ExpressionError, Unanswerable) as error:
            return Hit(point, event, agent.id, f"its condition cannot be worked out: {error}")
    return None


def _concerned(event: Event, world: RecordedSnapshot) -> Iterator[AgentView]:
    """A shared key changes for all who share it."""
    if own := world.agents.get(event.agent):
        yield own
    if not event.subject.startswith(SHARED):
        return
    for agent in world.agents.values():
        specs = agent.spec.plan.keys.values() if agent.spec.plan and agent is not own else ()
        if any(spec.subject(agent.team or "") == event.subject for spec in specs):
            yield agent


def _is_at(point: Breakpoint, part: PartPlan | None, snapshot: TreeSnapshot | None) -> bool:
    """A refusal is both the condition's and its node's."""
    if part is None or snapshot is None or part.file != point.file:
        return False
    node = outline_of(snapshot.plan).node_of(part) if point.on == "refusal" else part
    return point.what in (own_id(part.address), own_id(node.address))


def compile_condition(source: str, plan: TreePlan, part: PartPlan | None, project: Project) -> Expression:
    """It can name the main tree's keys, and those of the part's subtree. Raises `ExpressionError`."""
    scope = {**plan.root.scope, **(part.scope if part else {})}
    return compile_expression(source, "condition", scope, project.functions)


def _holds(source: str, snapshot: TreeSnapshot, part: PartPlan | None) -> bool:
    return bool(compile_condition(source, snapshot.plan, part, snapshot.agent.world.project).run(snapshot))
