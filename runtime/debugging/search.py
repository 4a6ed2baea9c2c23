"""Finds the frames of a recording in which an expression holds."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain
from operator import attrgetter

from behaviours.engine.plan import TreePlan
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.parsing import parse_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import Unanswerable
from behaviours.trace.event_blocks import SHARED
from runtime.debugging.recorded import RecordedSnapshot
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot

ANYONE = ""
_OF_A_KEY = ("write", "fire", "reset")
_OF_AN_AGENT = ("spawn", "gone", "edit", "forget")
_START = attrgetter("start")


class Search:
    """A search of a recording for where a condition holds, for one agent or for `ANYONE`.

    A frame is judged with all that happened in it. A condition that reads only keys is worked out only
    where one of them changes; one that asks the world or the clock, in every frame.

    Raises `ExpressionError` if the text cannot be parsed.
    """

    def __init__(self, recording: Recording, source: str, agent: str, like: Snapshot | None = None) -> None:
        parse_expression(source)
        self.recording, self.source, self.agent = recording, source, agent
        self.found: defaultdict[str, list[range]] = defaultdict(list)  # By agent, and for `ANYONE`.
        self.frame = recording.first  # The first that has not been judged.
        self.unanswered = ""  # Why it has stopped short.
        self._world = RecordedSnapshot(recording, like)
        self._compiled: dict[TreePlan, Expression | ExpressionError] = {}
        self._is_polled = False
        self._reads: set[str] = set()  # The subjects of its keys.
        self._holding: set[str] = set()
        self._due: defaultdict[int, set[str]] = defaultdict(set, {self.frame: {ANYONE}})
        self._scanned = self.frame  # The first frame that `_due` does not cover.
        self._latest = recording.latest
        for agent_view in self._world.go_to(recording.latest).agents.values():
            if agent in (ANYONE, agent_view.id) and agent_view.spec.plan:
                self._expression(agent_view.spec.plan)

    @property
    def is_done(self) -> bool:
        recording = self.recording
        return bool(self.unanswered) or (self.frame > recording.end and self._latest == recording.latest)

    @property
    def error(self) -> str:
        """Why it has no answer. An agent whose tree lacks a key is passed over, unless all so far do."""
        errors = [one for one in self._compiled.values() if isinstance(one, ExpressionError)]
        if self.unanswered or len(errors) < len(self._compiled):
            return self.unanswered
        if errors:
            return str(max(errors, key=_START))
        return f"{self.agent} has no tree" if self.agent else "no agent has a tree"

    def after(self, frame: int) -> range | None:
        """The first stretch found that starts after a frame."""
        found = self.found[ANYONE]
        index = bisect_right(found, frame, key=_START)
        return found[index] if index < len(found) else None

    def before(self, frame: int) -> range | None:
        found = self.found[ANYONE]
        index = bisect_left(found, frame, key=_START)
        return found[index - 1] if index else None

    def agents_at(self, frame: int) -> list[str]:
        """Those for whom it holds then."""
        return [
            agent
            for agent, found in self.found.items()
            if agent and (index := bisect_right(found, frame, key=_START)) and frame in found[index - 1]
        ]

    def read(self) -> None:
        """Judges one more frame, and any after it in the same chunk that can be no different."""
        recording = self.recording
        if self._latest != recording.latest or self.frame < recording.first:
            self._follow_recording()
        if self.is_done:
            return
        frame = self.frame
        if frame >= self._scanned:
            self._scan()
        try:
            self._judge(frame, self._due.pop(frame, ()))
        except Unanswerable as error:
            self.unanswered = f"it cannot be worked out at frame {frame:,}: {error}"
            return
        self.frame = frame + 1 if self._is_polled else min([self._scanned, *self._due])
        for agent in chain(self._holding, [ANYONE] if self._holding else []):
            found = self.found[agent]
            start = found.pop().start if found and found[-1].stop == frame else frame
            found.append(range(start, self.frame))

    def _follow_recording(self) -> None:
        """The frame that was its last had yet to run, and its oldest may have been dropped."""
        first, last = self.recording.first, self._latest.frame
        self._latest = self.recording.latest
        if self._scanned > last or self.frame < first:
            self.frame = self._scanned = max(first, min(self.frame, last))
            self._due = defaultdict(set, {self.frame: {ANYONE}})
        for found in self.found.values():
            if found and found[-1].stop > self.frame:
                found[-1] = range(found[-1].start, self.frame)
                if not found[-1]:
                    found.pop()
            del found[: bisect_right(found, first, key=attrgetter("stop"))]
            if found and found[0].start < first:
                found[0] = range(first, found[0].stop)

    def _scan(self) -> None:
        """Notes the frames of a chunk in which the answer may change, and for whom."""
        recording, chunk = self.recording, self.recording.chunk_at(self.frame)
        self._scanned = chunk.end + (chunk.end == recording.end)
        if self._is_polled:
            return
        span = recording.first_in(self.frame), recording.first_in(self._scanned)
        # A tree that is first met later in the chunk may read other keys, so `_judge` scans again.
        for whose in (self.agent, SHARED) if self.agent else (None,):
            for event in recording.events(*span, whose, (*_OF_A_KEY, *_OF_AN_AGENT)):
                if event.kind in _OF_AN_AGENT:
                    self._due[event.frame].add(event.agent)
                    self._due[event.frame + 1].add(event.agent)  # Its body comes or goes with the next pose.
                elif event.subject in self._reads:
                    self._due[event.frame].add(ANYONE if event.subject.startswith(SHARED) else event.agent)
        for change in recording.notes(chunk).changes:
            if change.documents and change.frame >= self.frame:
                self._due[change.frame].add(ANYONE)

    def _judge(self, frame: int, agents: Collection[str]) -> None:
        if not (agents or self._is_polled):
            return
        world, known = self._world.go_to(self.recording.end_of(frame)), len(self._reads)
        if self.agent:
            agents = [self.agent]
        elif self._is_polled or ANYONE in agents:
            agents = {*self._holding, *world.agents}
        for agent in sorted(agents):
            snapshot = world.tree_snapshot(agent)
            expression = self._expression(snapshot.plan) if snapshot else None
            if snapshot and expression:
                specs = snapshot.plan.keys
                self._reads.update(specs[label].subject(snapshot.team) for label in expression.reads)
            if snapshot and expression and expression.run(snapshot):
                self._holding.add(agent)
            else:
                self._holding.discard(agent)
        if len(self._reads) > known:
            self._scan()
            self._due.pop(frame, None)

    def _expression(self, plan: TreePlan) -> Expression | None:
        if plan not in self._compiled:
            try:
                made = compile_expression(
                    self.source, "condition", _scope(plan), self._world.project.functions
                )
                self._compiled[plan], self._is_polled = made, self._is_polled or made.polled
            except ExpressionError as error:
                self._compiled[plan] = error
        found = self._compiled[plan]
        return found if isinstance(found, Expression) else None


def _scope(plan: TreePlan) -> dict[str, KeySpec]:
    """The main tree's keys; and a subtree's by its label, or by its name if no other has that."""
    declared = [spec for spec in plan.keys.values() if spec.is_declared]
    uses = Counter(spec.name for spec in declared)
    by_name = {spec.name: spec for spec in declared if uses[spec.name] == 1}
    return {spec.label: spec for spec in declared} | by_name | dict(plan.root.scope)
