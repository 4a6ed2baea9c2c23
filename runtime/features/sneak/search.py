"""The search as a whole: the quickest route, then the safest, then how hard it is."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import cast

from msgspec.structs import replace

from behaviours.assets.problems import BadInput, Problem
from behaviours.engine.clock import frames
from runtime.features.sneak.answers import (
    MOST_SECONDS,
    MOST_SPARE,
    Answer,
    Measures,
    Progress,
    Request,
    Route,
)
from runtime.features.sneak.chaining import MOST_ATTEMPTS, Chainer, Legs, check, replay_of, route_of
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.jobs import Attempt, Findings, Outcome, Verdict
from runtime.features.sneak.running import Runner, runner_for
from runtime.features.sneak.surveying import DETOUR, bottlenecks_of, surveys_of
from runtime.project.project import Project
from runtime.scenarios.pools import WorkerPool
from runtime.scenarios.running import Stopped

DELAYS = tuple(float(seconds) for seconds in range(3, 61, 3))
_MARGINS = (MOST_SPARE, 2.0, 1.0, 0.5, 0.2)  # Seconds to spare, that the safest route tries for in turn.
_FOUND, _QUICKEST, _SAFEST, _SURVEYED = 0.3, 0.45, 0.55, 0.65  # The share of the work that is done by each.
_QUICKER_PLAY = frames(400)  # Shared among the attempts at a quicker route, so a short one gets more of them.
_FEWEST_ATTEMPTS = 12
_QUICKER_WORDS = "Looking for a quicker route"
_LEAST_GAIN = frames(0.5)  # A quicker route must save this, and a twentieth.


def search(
    project: Project,
    request: Request,
    pool: WorkerPool | None = None,
    stopped: Callable[[], bool] = bool,
    earlier: Answer | None = None,
) -> Iterator[Progress]:
    """Works as it is iterated, and reports as it goes. Stop iterating once you have what you want.

    The last answer `is_finished`, unless `stopped` became true. With `earlier`, the answer from before an
    edit, its route is given at once if that still works, until the search has found its own.
    Raises `BadInput` if the level has errors, or the request names what is not there.
    """
    if not 0 < request.seconds <= MOST_SECONDS:
        raise BadInput(Problem("", (), f"a route's seconds must be above 0, and at most {MOST_SECONDS:g}"))
    with suppress(Stopped):
        yield from _Search(runner_for(project, request, pool, stopped), request).run(earlier)


class _Search:
    """One search, with its answer so far."""

    def __init__(self, runner: Runner, request: Request) -> None:
        self._runner, self._answer, self._share = runner, Answer(request), 0.0

    def run(self, earlier: Answer | None) -> Iterator[Progress]:
        kept = False
        if earlier and earlier.request == self._answer.request:
            kept = yield from self._still_good(earlier.safest or earlier.quickest)
        chainer = Chainer(self._runner)
        for doing, share in chainer.run():
            yield self._report(doing, share * _FOUND)
        if (legs := chainer.legs) is None:
            yield self._report("Finished", 1.0, blocked=None if kept else chainer.blocked, is_finished=True)
            return
        yield self._report(_QUICKER_WORDS, _FOUND, quickest=route_of(legs))
        quickest = yield from self._quickest(legs)
        yield self._report("Looking for a safer route", _QUICKEST)
        safest = quickest
        for chain in [legs] if quickest is legs else [legs, quickest]:
            safest = self._safer(chain, route_of(safest)) or safest
        yield self._report("Looking for other ways round", _SAFEST, safest=route_of(safest))
        yield from self._measure(quickest, safest)

    def _quickest(self, legs: Legs) -> Generator[Progress, None, Legs]:
        """The first chain may wait where a rock would do, or fetch the wrong key. This asks for less time."""
        used, most = 0, min(MOST_ATTEMPTS, max(_FEWEST_ATTEMPTS, _QUICKER_PLAY // legs[-1].end.frame))
        while used < most:
            best = legs[-1].end.frame
            chainer = Chainer(self._runner, deadline=best - max(_LEAST_GAIN, best // 20))
            for _ in chainer.run(most - used):
                yield self._report(_QUICKER_WORDS, _FOUND + (_QUICKEST - _FOUND) * used / most)
                used += 1
            if chainer.legs is None:
                break
            legs = chainer.legs
            yield self._report(_QUICKER_WORDS, self._share, quickest=route_of(legs))
        return legs

    def _still_good(self, route: Route | None) -> Generator[Progress, None, bool]:
        if route is None:
            return False
        yield self._report("Playing the earlier route again", 0.0)
        if check(self._runner, route):
            return False
        kept = replace(route, tightest=None, is_measured=False)
        yield self._report("The earlier route still works", 0.0, quickest=kept)
        return True

    def _safer(self, legs: Legs, best: Route) -> Legs | None:
        """By the same stops, with as much to spare on each leg as can be had, if that beats `best`."""
        margins = [frames(one) // TICK for one in _MARGINS if one > best.spare]
        if not margins:
            return None
        safer = legs[:1]
        for before, leg in pairwise(legs):
            patience = leg.end.frame - before.end.frame + DETOUR
            attempt = Attempt(safer[-1].end, leg.stop, patience, margins=(*margins, 0))
            outcome = cast(Outcome, self._runner.do(attempt))
            if outcome.blocked:
                return None
            safer += outcome.legs
        route = route_of(safer)
        return safer if route.spare > best.spare and not check(self._runner, route) else None

    def _measure(self, quickest: Legs, safest: Legs) -> Iterator[Progress]:
        route = route_of(safest)
        surveys = surveys_of(quickest, safest, frames(DELAYS[-1]))
        replays = [replay_of(route, frames(delay)) for delay in DELAYS]
        found = [cast(Findings, self._runner.do(one, [*surveys, *replays])) for one in surveys]
        matter = {own for one in found for own in one.who_matter}
        matter |= {leg.tightest.by for leg in quickest + safest if leg.tightest}
        working = []
        for index, (delay, replay) in enumerate(zip(DELAYS, replays, strict=True)):
            yield self._report("Trying later starts", _SURVEYED + (1 - _SURVEYED) * index / len(DELAYS))
            if blocked := cast(Verdict, self._runner.do(replay)).blocked:
                matter.update(blocked.by)
            else:
                working.append(delay)
        guards = tuple(dict.fromkeys(own for one in found for own in one.guards))
        idle = tuple(own for own in guards if own not in matter)
        measures = Measures(DELAYS, tuple(working), bottlenecks_of(quickest, safest, found), guards, idle)
        yield self._report("Finished", 1.0, measures=measures, is_finished=True)

    def _report(self, doing: str, share: float, **found: object) -> Progress:
        self._answer, self._share = replace(self._answer, **found), share
        return Progress(doing, share, self._answer)
