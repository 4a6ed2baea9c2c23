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
from runtime.features.sneak.chaining import Chainer, Legs, check, replay_of, route_of
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.jobs import Attempt, Findings, Outcome, Survey, Verdict
from runtime.features.sneak.planning import length_of_way
from runtime.features.sneak.running import Runner, runner_for
from runtime.features.sneak.surveying import DETOUR
from runtime.project.project import Project
from runtime.scenarios.pools import WorkerPool
from runtime.scenarios.running import Stopped

DELAYS = tuple(float(seconds) for seconds in range(3, 61, 3))
_MARGINS = (MOST_SPARE, 2.0, 1.0, 0.5, 0.2)  # Seconds to spare, that the safest route tries for in turn.
_FOUND, _SAFEST, _SURVEYED = 0.4, 0.55, 0.65  # The share of the work that is done by each of these.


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


def first_route(project: Project, request: Request, pool: WorkerPool | None = None) -> Answer:
    """An answer with the quickest route alone, or one that is blocked."""
    answers = (progress.answer for progress in search(project, request, pool))
    return next(answer for answer in answers if answer.quickest or answer.is_finished)


class _Search:
    """One search, with its answer so far."""

    def __init__(self, runner: Runner, request: Request) -> None:
        self._runner, self._answer = runner, Answer(request)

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
        quickest = route_of(legs)
        yield self._report("Looking for a safer route", _FOUND, quickest=quickest)
        safer = self._safer(legs, quickest) or legs
        safest = route_of(safer)
        yield self._report("Looking for other ways round", _SAFEST, safest=safest)
        yield from self._measure(legs, safer, safest)

    def _still_good(self, route: Route | None) -> Generator[Progress, None, bool]:
        if route is None:
            return False
        yield self._report("Playing the earlier route again", 0.0)
        if check(self._runner, route):
            return False
        kept = replace(route, tightest=None, is_measured=False)
        yield self._report("The earlier route still works", 0.0, quickest=kept)
        return True

    def _safer(self, legs: Legs, quickest: Route) -> Legs | None:
        """By the same stops, with as much to spare on each leg as can be had."""
        margins = [frames(one) // TICK for one in _MARGINS if one > quickest.spare]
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
        return safer if route.spare > quickest.spare and not check(self._runner, route) else None

    def _measure(self, legs: Legs, safer: Legs, safest: Route) -> Iterator[Progress]:
        surveys = [
            Survey(
                before.end,
                leg.stop,
                leg.tiles,
                leg.end.frame - before.end.frame,
                max(length_of_way(leg.tiles), length_of_way(other.tiles)),
            )
            for before, leg, other in zip(legs, legs[1:], safer[1:], strict=False)
        ]
        replays = [replay_of(safest, frames(delay)) for delay in DELAYS]
        found = [cast(Findings, self._runner.do(one, [*surveys, *replays])) for one in surveys]
        working = []
        for index, (delay, replay) in enumerate(zip(DELAYS, replays, strict=True)):
            yield self._report("Trying later starts", _SURVEYED + (1 - _SURVEYED) * index / len(DELAYS))
            if not cast(Verdict, self._runner.do(replay)).blocked:
                working.append(delay)
        guards = tuple(dict.fromkeys(own for one in found for own in one.guards))
        idle = tuple(own for own in guards if not any(own in one.who_matter for one in found))
        bottlenecks = tuple(dict.fromkeys(stretch for one in found for stretch in one.bottlenecks))
        measures = Measures(DELAYS, tuple(working), bottlenecks, guards, idle)
        yield self._report("Finished", 1.0, measures=measures, is_finished=True)

    def _report(self, doing: str, share: float, **found: object) -> Progress:
        self._answer = replace(self._answer, **found)
        return Progress(doing, share, self._answer)
