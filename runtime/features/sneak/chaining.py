"""Chains legs into a route: to the goal, or first to a key or a lever, with distractions where it must."""

import heapq
import json
import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, cast

from msgspec.structs import replace

from behaviours.engine.clock import frames
from runtime.features.sneak.answers import MOST_SECONDS, Blocked, Route
from runtime.features.sneak.graph import BARRED
from runtime.features.sneak.jobs import Attempt, Begin, Leg, Outcome, Replay, Stop, Verdict
from runtime.features.sneak.planning import in_seconds
from runtime.features.sneak.running import Runner

MOST_ATTEMPTS = 40
PATIENCE = frames(45)  # It first waits no longer than this on a leg, and tries other ways before it does.
_AFTER_DISTRACTION = frames(20)
_ENDLESS = frames(MOST_SECONDS)
_PROGRESS = frames(0.5)  # How much nearer a distraction must have got it, for another to be tried after it.
_MOST_DELAYS = 2  # How often an errand is put off, when there was no getting away after it.

Legs = tuple[Leg, ...]  # The first only gets the intruder ready.


class _Entry(NamedTuple):
    """An attempt that is waiting its turn."""

    rank: tuple[bool, float, int]  # Whether it is a last resort, the frames that it promises, and its number.
    attempt: Attempt
    legs: Legs
    source: "_Entry | None"  # The one that made its last leg.
    frames_left: float = math.inf  # Where the search was stuck before this distraction.
    delays: int = 0


class Chainer:
    """A best-first search over attempts, which ends at the first chain that gets to the goal."""

    def __init__(self, runner: Runner, first_frame: int = 0, deadline: int | None = None) -> None:
        """With a `deadline`, it looks only for a chain that is over by that frame."""
        self._deadline = deadline
        self._runner, self._first_frame, self._numbers = runner, first_frame, count()
        self._queue: list[_Entry] = []
        self._sent: set[Attempt] = set()
        self._furthest: tuple[tuple[bool, int, float], Blocked] | None = None
        self.legs: Legs | None = None  # Once it has found a route.

    @property
    def blocked(self) -> Blocked:
        """Once it has run and found no route."""
        assert self._furthest
        return self._furthest[1]

    def run(self, most_attempts: int = MOST_ATTEMPTS) -> Iterator[tuple[str, float]]:
        """Yields what it is about to do, and the share of its attempts that it has used."""
        begun = cast(Outcome, self._runner.do(Begin()))
        if begun.blocked:
            self._note(begun, ())
            return
        self._go_on(begun, begun.legs, None)
        for number in range(most_attempts):
            if not self._queue:
                break
            entry = heapq.heappop(self._queue)
            yield _words(entry.attempt), number / most_attempts
            alike = [one.attempt for one in sorted(self._queue) if one.attempt.distraction]
            ahead = alike[: most_attempts - number - 1] if entry.attempt.distraction else []
            outcome = cast(Outcome, self._runner.do(entry.attempt, ahead))
            legs = entry.legs + outcome.legs
            if outcome.blocked:
                self._note(outcome, legs, entry.rank[0] and not entry.attempt.distraction)
                self._try_harder(entry, outcome, legs)
            elif not entry.attempt.stop.is_goal:
                self._go_on(outcome, legs, entry)
            elif blocked := check(self._runner, route_of(legs, self._first_frame)):
                self._note(Outcome(blocked=blocked), legs)
            else:
                self.legs = legs
                return

    def _add(self, is_last_resort: bool, promise: float, attempt: Attempt, *rest: object) -> None:
        attempt = replace(attempt, deadline=self._deadline)
        if attempt not in self._sent:
            self._sent.add(attempt)
            rank = is_last_resort, promise, next(self._numbers)
            heapq.heappush(self._queue, _Entry(rank, attempt, *rest))  # type: ignore[arg-type]

    def _go_on(self, outcome: Outcome, legs: Legs, source: _Entry | None) -> None:
        start, done = legs[-1].end, {(leg.stop.errand, leg.stop.site) for leg in legs if leg.stop.errand}
        is_open = any(one.stop.is_goal and not one.is_barred for one in outcome.options)
        for one in outcome.options:
            if (one.stop.errand, one.stop.site) not in done:
                promise = start.frame + one.frames + (BARRED if is_open and not one.stop.is_goal else 0)
                self._add(one.is_barred, promise, Attempt(start, one.stop, PATIENCE), legs, source)

    def _try_harder(self, entry: _Entry, outcome: Outcome, legs: Legs) -> None:
        attempt, (is_last_resort, promise, _), source = entry.attempt, entry.rank, entry.source
        if outcome.could_wait and not attempt.distraction:
            patient = replace(attempt, patience=_ENDLESS)
            self._add(is_last_resort, promise + PATIENCE, patient, legs, source, outcome.frames_left)
        if outcome.caught_by and source and source.delays < _MOST_DELAYS and not attempt.distraction:
            later = replace(source.attempt.stop, not_before=outcome.caught_by)
            again = replace(source.attempt, stop=later)
            self._add(
                source.rank[0], source.rank[1], again, source.legs, source.source, math.inf, source.delays + 1
            )
        if outcome.frames_left < entry.frames_left - _PROGRESS:
            start = legs[-1].end
            # What lies beyond the stop still counts, and being nearer to it counts for more than being early.
            beyond = promise - entry.legs[-1].end.frame if not attempt.distraction else 0.0
            for one in outcome.options:
                distracted = Attempt(start, attempt.stop, _AFTER_DISTRACTION, one.stop)
                rest = 3 * outcome.frames_left + BARRED * (beyond // BARRED if math.isfinite(beyond) else 9)
                self._add(True, rest, distracted, legs, source, outcome.frames_left)

    def _note(self, outcome: Outcome, legs: Legs, is_barred: bool = False) -> None:
        assert outcome.blocked
        rank = is_barred, -sum(bool(leg.stop.errand) for leg in legs), outcome.frames_left
        if self._furthest is None or rank < self._furthest[0]:
            so_far = [
                place for leg in legs for step in leg.steps if step.kind != "distract" for place in (step.at,)
            ]
            self._furthest = rank, replace(outcome.blocked, way=(*so_far, *outcome.blocked.way))


def route_of(legs: Legs, first_frame: int = 0) -> Route:
    calls = [leg.tightest for leg in legs if leg.tightest]
    return Route(
        in_seconds(legs[-1].end.frame - first_frame),
        tuple(step for leg in legs for step in leg.steps),
        tuple(given for leg in legs for given in leg.inputs),
        min(calls, key=lambda call: call.spare, default=None),
    )


def replay_of(route: Route, delay: int = 0) -> Replay:
    return Replay(json.dumps(route.inputs).encode(), frames(route.seconds), delay)


def check(runner: Runner, route: Route) -> Blocked | None:
    """Plays it from the start, and gives what spoils it."""
    return cast(Verdict, runner.do(replay_of(route))).blocked


def _words(attempt: Attempt) -> str:
    stop: Stop = attempt.stop
    means = f", with {attempt.distraction.ability}" if attempt.distraction else ""
    return f"Looking for a way to {stop.errand or 'the goal'}{means}"
