"""Mistakes that show only in a run: thrashing, flicker, an endless task, a stuck agent, an exception."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets.wording import listed
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.nodes.tasks.wait import Wait
from behaviours.trace.faults import Raised
from behaviours.trace.words import brief, seconds
from behaviours.trees.states import is_final, is_transition, least_time, transitions_from
from runtime.debugging.decisions import deciding_write
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import Outline
from runtime.debugging.sentences import key_title
from runtime.debugging.transitions import can_flicker, flicker_among, span_words, states_round
from runtime.kernels.bodies import AWAITING_PATH, WALKING

THRASHING = 6  # Aborts within a second.
FLICKER = 6  # Transitions between two states within `_FLICKER_FRAMES`.
FAILURES = 5  # In a row, of one task, for one reason.
ENDLESS = 60 * FRAMES_A_SECOND
STUCK_SECONDS = 5
RAISED = "raised"
_FLICKER_FRAMES = 2 * FRAMES_A_SECOND  # Longer than for aborts, as a test of the world has an interval.
_STUCK_WITHIN = 0.5  # Metres.
_MOST = 500
_AT_A_TIME = 500  # Events.
_KINDS = frozenset(
    {
        "start",
        "success",
        "failure",
        "abort",
        "preempt",
        "interrupt",
        "outscore",
        "transition",
        "fault",
        "revise",
    }
)
_LOOK_BACK = 5 * FRAMES_A_SECOND


class Mistake(NamedTuple):
    """A run-time warning about a node, with the event that showed it."""

    kind: str
    text: str
    event: Event
    part: PartPlan | None  # None for a fault outside any node.


def is_limited(task: PartPlan, outline: Outline) -> bool:
    """Whether a time limit or a transition can end it, or it is in a state that is meant to be the last."""
    limits = (part.cls.kind == "limit" for node in outline.line_to(task) for part in node.decorators)
    states = list(states_round(task, outline))
    ways = (one.values["on"] == "always" for pair in states for one in transitions_from(*pair))
    return any(limits) or any(ways) or any(is_final(state) for _, state in states)


class Lookout:
    """A detector of run-time mistakes, which reads a recording a little at a time.

    It tells each kind of mistake once for each agent and node.
    """

    def __init__(self, event_index: EventIndex, agent: str | None = None) -> None:
        self.frame = event_index.recording.first  # It has read all before this one,
        self._event = 0  # and all before this number.
        self._event_index, self._agent = event_index, agent
        self._found: dict[tuple[str, str, str], Mistake] = {}
        self._edited = -1  # The number of the latest edit's event.
        self._aborts: defaultdict[str, deque[Event]] = defaultdict(lambda: deque(maxlen=THRASHING))
        self._taken: defaultdict[str, deque[Event]] = defaultdict(deque)  # Each agent's latest transitions.
        self._failures: dict[tuple[str, str], tuple[str, int]] = {}
        self._running: dict[tuple[str, str], int] = {}  # The frame that each started in, oldest first.
        self._doubts: deque[Callable[[], None]] = deque()  # To be judged before the next frame is read.
        self._places: deque[NDArray[np.float32]] = deque(maxlen=STUCK_SECONDS + 1)

    @property
    def mistakes(self) -> list[Mistake]:
        return list(self._found.values())

    def is_behind(self, until: int) -> bool:
        return self.frame < min(until, self._event_index.recording.end) or bool(self._doubts)

    def read(self, until: int) -> None:
        """Up to the start of that frame."""
        while self.is_behind(until):
            self.read_a_little(until)

    def read_a_little(self, until: int) -> None:
        """It takes about as long in a crowd as in any other run."""
        recording = self._event_index.recording
        if self.frame < recording.first:
            self.frame = recording.first
            self._doubts.clear()
        if self._doubts:
            self._doubts.popleft()()
        elif recording.has_statuses_only:  # Its time limits and its reasons are not known.
            self.frame = max(self.frame, min(until, recording.end))
        elif self.is_behind(until):
            last = min(until, recording.end, (self.frame // FRAMES_A_SECOND + 1) * FRAMES_A_SECOND)
            start, end = max(self._event, recording.first_in(self.frame)), recording.first_in(last)
            self._event = end if self._agent else min(end, start + _AT_A_TIME)
            for event in recording.events(start, self._event, self._agent, _KINDS):
                self._take(event)
            if self._event < end:
                return
            self.frame = last
            if last % FRAMES_A_SECOND == 0:
                self._find_stuck()
                self._find_endless()

    def _take(self, event: Event) -> None:
        kind, key = event.kind, (event.agent, event.subject)
        if kind == "start":
            self._running.pop(key, None)
            self._running[key] = event.frame
        elif kind in ("success", "failure", "abort"):
            self._running.pop(key, None)
            if kind == "failure" and event.detail:
                self._failed(event)
            elif kind == "success":
                self._failures.pop(key, None)
                told = self._found.get(("failing", *key))
                if told and told.event.number < self._edited:  # That edit has put it right.
                    del self._found["failing", *key]
        elif kind == "transition":
            self._took(event)
        elif kind == "revise":
            self._edited = event.number
        elif kind == "fault" and (found := self._new(RAISED, event)):
            self._tell(RAISED, f"met an error in {found[1].title}: {Raised.of(event)}", event, found[1])
        elif kind == "fault" and (RAISED, *key) not in self._found and len(self._found) < _MOST:
            text = f"There was an error in {event.subject}: {Raised.of(event)}."
            self._found[RAISED, *key] = Mistake(RAISED, text, event, None)
        elif kind in ("preempt", "interrupt", "outscore"):
            aborts = self._aborts[event.agent]
            aborts.append(event)
            if len(aborts) == THRASHING and event.frame - aborts[0].frame < FRAMES_A_SECOND:
                self._thrashed(list(aborts))
                aborts.clear()

    def _failed(self, event: Event) -> None:
        reason, count = self._failures.get((event.agent, event.subject), ("", 0))
        count = count + 1 if reason == event.detail else 1
        self._failures[event.agent, event.subject] = event.detail, count
        if count == FAILURES and (found := self._new("failing", event)) and not is_transition(found[1]):
            text = f"gets nowhere: {found[1].title} has failed {FAILURES} times in a row, as {event.detail}"
            self._tell("failing", text, event, found[1])

    def _thrashed(self, aborts: list[Event]) -> None:
        recording, last = self._event_index.recording, aborts[-1]
        if (found := self._new("thrashing", last)) is None:
            return
        outline, parts = found[0], found[0].plan.parts
        since = recording.events(aborts[0].number, recording.first_in(last.frame + 1), last.agent)
        stopped = {one.subject for one in since if one.kind in ("abort", "halt")}
        deciders = {outline.node_of(parts[one.subject]).address for one in aborts if one.subject in parts}
        names = [
            part.title
            for address, part in parts.items()
            if address in stopped | deciders
            and not any(node.address in stopped for node in outline.line_to(part)[:-1])
        ]
        text = f"is thrashing: {listed(names)} {'abort each other' if len(names) > 1 else 'is aborted'} "
        text += f"{THRASHING} times in {seconds(last.frame - aborts[0].frame + 1)}"
        self._tell("thrashing", text + self._changing(aborts), last, found[1])

    def _changing(self, decisions: list[Event]) -> str:
        """Names the keys of which more than one write lay behind them."""
        causes = (deciding_write(one, self._event_index) for one in decisions)
        writes = {one.number: one.subject for one in causes if one and one.kind in ("write", "fire")}
        keys = sorted(key_title(key) for key, count in Counter(writes.values()).items() if count > 1)
        return f", as {listed(keys)} {'keep' if len(keys) > 1 else 'keeps'} changing" if keys else ""

    def _took(self, event: Event) -> None:
        taken = self._taken[event.agent]
        taken.append(event)
        while taken[0].frame <= event.frame - _FLICKER_FRAMES:
            taken.popleft()
        if len(taken) >= FLICKER and sum(one.detail == event.detail for one in taken) >= FLICKER // 2:
            outline = self._event_index.outline_now(event.agent, event.frame)
            if outline and (found := flicker_among(taken, outline, FLICKER)):
                self._flickered(found, outline)
            if len(taken) > 4 * FLICKER or (outline and found):  # So that a busy machine costs little.
                taken.clear()

    def _flickered(self, taken: list[Event], outline: Outline) -> None:
        last, parts = taken[-1], outline.plan.parts
        machine = outline.above[last.detail]
        states = [one for one in machine.children if one.address in {each.detail for each in taken}]
        key = "flicker", last.agent, " ".join(one.address for one in states)
        if key in self._found or len(self._found) >= _MOST:
            return
        text = (
            f"{last.agent} flickers between {listed([one.title for one in states])}: {len(taken)} transitions"
        )
        text += f" in {span_words(last.frame - taken[0].frame + 1)}"
        text += self._changing(taken)
        hasty = [one for one in taken if can_flicker(parts[one.subject])]
        left = list(dict.fromkeys(parts[one.basis[0]] for one in hasty))
        has_one = any(least_time(outline.above[one.address], one) for one in left)
        text += (
            f". Give {listed([one.title for one in left], 'or')} a {'longer ' if has_one else ''}least time"
        )
        if all(parts[one.subject].values["urgent"] for one in hasty):
            text += ", which an urgent transition ignores, so switch that off"
        self._found[key] = Mistake("flicker", f"{text}.", hasty[-1], parts[hasty[-1].subject])

    def _find_stuck(self) -> None:
        """Those that have been under way at each of the last few seconds, and are still where they were."""
        pose = self._event_index.recording.pose(self.frame)
        if "moving" not in pose:
            return
        under_way = np.isin(pose["moving"], (WALKING, AWAITING_PATH))
        if "waits" in pose:
            under_way &= pose["waits"] == 0
        self._places.append(np.where(under_way, (pose["x"], pose["y"]), np.nan))
        if len(self._places) <= STUCK_SECONDS:
            return
        places = np.array([one[:, : self._places[0].shape[1]] for one in self._places])
        rows = (np.ptp(places, axis=0) < _STUCK_WITHIN).all(axis=0).nonzero()[0].tolist()
        self._doubts += (partial(self._judge_stuck, row) for row in rows)

    def _judge_stuck(self, row: int) -> None:
        if len(self._found) >= _MOST:
            return
        recording = self._event_index.recording
        if self._agent is not None and recording.id_in(row, self.frame) != self._agent:
            return
        world = self._event_index.snapshot_at(recording.start_of(self.frame))
        agent = world.agent_in(row)
        snapshot = world.tree_snapshot(agent.id)
        if snapshot and (running := list(snapshot.running())):
            task = running[-1]
            text = f"is stuck at {brief(agent.at)}: for {STUCK_SECONDS} s {task.title} has got it nowhere"
            if self._new("stuck", event := self._just_now(agent.id, task.address)):
                self._tell("stuck", text, event, task)

    def _find_endless(self) -> None:
        for key in list(takewhile(lambda key: self.frame - self._running[key] >= ENDLESS, self._running)):
            del self._running[key]
            self._doubts.append(partial(self._judge_endless, *key))

    def _judge_endless(self, agent: str, address: str) -> None:
        found = self._new("endless", event := self._just_now(agent, address))
        if found is None or found[1].cls.kind != "task" or issubclass(found[1].cls, Wait):
            return
        outline, task = found
        if not is_limited(task, outline) and not self._is_travelling(agent):
            text = f"has been in {task.title} for {seconds(ENDLESS)}, and it may never end"
            self._tell("endless", text, event, task)

    def _is_travelling(self, agent: str) -> bool:
        moments = (self._event_index.recording.start_of(self.frame - back) for back in (_LOOK_BACK, 0))
        found = (self._event_index.snapshot_at(moment).agents.get(agent) for moment in moments)
        places = [one.at for one in found if one]
        return len(places) < 2 or math.dist(*places) >= 1

    def _just_now(self, agent: str, address: str) -> Event:
        """A stand-in for an event, at the end of the frames that have been read."""
        number = self._event_index.recording.first_in(self.frame) - 1
        return Event(number, self.frame - 1, agent, "", address, None, None)

    def _new(self, kind: str, event: Event) -> tuple[Outline, PartPlan] | None:
        """The part that an event is about, unless this mistake has been told already."""
        told = (kind, event.agent, "" if kind == "thrashing" else event.subject) in self._found
        if told or len(self._found) >= _MOST:
            return None
        outline = self._event_index.outline_now(event.agent, event.frame)
        part = outline.plan.parts.get(event.subject) if outline else None
        return (outline, part) if outline and part else None

    def _tell(self, kind: str, text: str, event: Event, part: PartPlan) -> None:
        key = kind, event.agent, "" if kind == "thrashing" else event.subject
        self._found[key] = Mistake(kind, f"{event.agent} {text}.", event, part)
