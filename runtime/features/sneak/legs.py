"""Gets from a checkpoint to a stop: plans, plays the plan for real, and plans again if that is noticed."""

import json
import math
from collections.abc import Callable
from itertools import groupby, zip_longest

from msgspec.structs import replace

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.sneak.answers import Blocked, CloseCall
from runtime.features.sneak.bans import bans_after
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.impasse import Impasse
from runtime.features.sneak.jobs import Checkpoint, Leg, Outcome, Stop
from runtime.features.sneak.noticing import Notice
from runtime.features.sneak.pilot import Pilot
from runtime.features.sneak.planning import Plan, Planner, Reach, in_seconds
from runtime.features.sneak.playing import Spoilt, WatchedRun
from runtime.features.sneak.situation import Situation
from runtime.paths.doors import Tile

MOST_PLAYS = 8  # Of one leg in one attempt.
_HELD_UP = frames(2)  # How far behind its best time it is when it counts as held up.
_LEEWAY = 1.085  # A way in eight directions is up to this much longer than a straight one.


def find_leg(
    situation: Situation,
    stop: Stop,
    new_pilot: Callable[[], Pilot],
    patience: int,
    last_frame: int,
    margins: tuple[int, ...] = (0,),
) -> Outcome:
    graph = situation.graph
    if (planner := situation.planner(stop)) is None:
        return _hopeless(situation, "it does not fit there")
    least = planner.least if math.isfinite(planner.least) else 0.0
    onward = situation.least_onward(stop)
    # It is the play that must be in time, and that can be quicker than its plan.
    all_ticks = max(1, int(((last_frame - situation.frame) * _LEEWAY - onward) / TICK) + 2)
    too_late = _lateness_words(situation.frame + least + onward - last_frame)
    if too_late and not stop.is_goal and least > all_ticks * TICK:
        return _hopeless(situation, too_late)
    most_ticks, spoilt = min(all_ticks, int((least + patience) / TICK)), None
    reach, margin = _widest(planner, most_ticks, margins)
    for _ in range(MOST_PLAYS):
        if not (plan := reach.plan):
            break
        is_late = situation.frame + plan.begins + planner.ending.dwell + onward > last_frame
        if is_late and (leg := _cutting_corners(new_pilot(), planner, plan, stop, last_frame)):
            return Outcome((leg,))
        pilot = new_pilot()
        try:
            pilot.follow(planner.exposure, plan, stop)
        except Spoilt as error:
            spoilt = blocked_by(error.notice, pilot, situation.goal, stop)
            planner.bans += bans_after(error.notice, pilot, planner)
            reach = planner.quickest(most_ticks, margin, reach.ticks)
        else:
            if pilot.world.frame > last_frame:  # No other plan is quicker, so only a distraction can help.
                most_ticks = max(1, int(plan.begins + planner.ending.dwell) // TICK - 1)
                reach, all_ticks = planner.search(planner.table(most_ticks, margin)), most_ticks
                continue
            tiles = (
                situation.tile(node) for node in (graph.start, *(graph.target[one] for _, one in plan.hops))
            )
            return Outcome((leg_of(pilot, stop, tuple(tiles), planner.tightest(plan)),))
    if reach.plan and spoilt:
        return Outcome(blocked=spoilt, frames_left=least)
    if too_late:
        furthest = Impasse(situation, planner, reach, stop, math.inf, ())
        blocked = replace(furthest.blocked(), by=(), barrier=too_late)
        return Outcome(blocked=blocked, frames_left=furthest.frames_left)
    impasse = Impasse(situation, planner, reach, stop, most_ticks, spoilt.by if spoilt else ())
    options = impasse.distractions()
    if most_ticks == all_ticks and (soon := int((least + _HELD_UP) / TICK)) < most_ticks:
        # Short of time, it may gain most where it was first held up.
        early = Impasse(situation, planner, reach, stop, soon, ()).distractions()
        options = [one for pair in zip_longest(early, options) for one in pair if one]
    is_caught = reach.survives < most_ticks
    return Outcome(
        options=tuple(options),
        blocked=impasse.blocked(),
        frames_left=impasse.frames_left,
        could_wait=most_ticks < all_ticks and not is_caught and math.isfinite(planner.least),
        caught_by=situation.frame + reach.survives * TICK if is_caught else None,
    )


def _cutting_corners(pilot: Pilot, planner: Planner, plan: Plan, stop: Stop, last_frame: int) -> Leg | None:
    """For a plan that is a little too slow. The model says nothing of this way, so only the play decides."""
    start = pilot.agent.at
    try:
        pilot.follow(planner.exposure, plan, stop, cuts_corners=True)
    except Spoilt:
        return None
    if pilot.world.frame > last_frame:
        return None
    places = (start, *(at for at, _ in pilot.track))
    tiles = tuple(tile for tile, _ in groupby((int(x), int(y)) for x, y in places))
    return leg_of(pilot, stop, tiles, planner.tightest(plan, pilot.track))


def _lateness_words(frames_short: float) -> str:
    more = in_seconds(math.ceil(frames_short / TICK) * TICK)
    return f"it ran out of time, and needs about {more:.1f} s more even with no guards" if more > 0 else ""


def _hopeless(situation: Situation, why: str) -> Outcome:
    at = situation.graph.place(situation.graph.start)
    left = round(math.dist(at, situation.goal), 1)
    return Outcome(blocked=Blocked(at, in_seconds(situation.frame), left, (), why), frames_left=math.inf)


def leg_of(pilot: Pilot, stop: Stop, tiles: tuple[Tile, ...] = (), tightest: CloseCall | None = None) -> Leg:
    end = Checkpoint(pilot.world.frame, json.dumps(pilot.world.save()).encode())
    return Leg(stop, end, tuple(pilot.inputs), tuple(pilot.steps), tiles, tightest)


def blocked_by(notice: Notice, run: WatchedRun, goal: Point, stop: Stop | None = None) -> Blocked:
    x, y = run.agent.at
    left, errand = round(math.dist((x, y), goal), 1), stop.errand if stop else ""
    by, barrier = ((notice.by,), "") if notice.by else ((), notice.words)
    return Blocked((round(x, 2), round(y, 2)), in_seconds(notice.frame), left, by, barrier, errand)


def _widest(planner: Planner, most_ticks: int, margins: tuple[int, ...]) -> tuple[Reach, int]:
    for margin in margins:
        if (reach := planner.quickest(most_ticks, margin)).plan:
            break
    return reach, margin
