"""Gets from a checkpoint to a stop: plans, plays the plan for real, and plans again if that is noticed."""

import json
import math
from collections.abc import Callable

from msgspec.structs import replace

from behaviours.keys.types import Point
from runtime.features.sneak.answers import Blocked, CloseCall
from runtime.features.sneak.bans import bans_after
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.impasse import Impasse
from runtime.features.sneak.jobs import Checkpoint, Leg, Outcome, Stop
from runtime.features.sneak.noticing import Notice
from runtime.features.sneak.pilot import Pilot
from runtime.features.sneak.planning import Planner, Reach, in_seconds
from runtime.features.sneak.playing import Spoilt, WatchedRun
from runtime.features.sneak.situation import Situation
from runtime.paths.doors import Tile

MOST_PLAYS = 8  # Of one leg in one attempt.
_LEEWAY = 1.02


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
    # A plan is rounded up to ticks, and is played a little quicker. It is the play that must be in time.
    all_ticks = max(1, int((last_frame - situation.frame - onward) * _LEEWAY / TICK) + 2)
    too_late = ""
    if (short := situation.frame + least + onward - last_frame) > 0:
        more = in_seconds(math.ceil(short / TICK) * TICK)
        too_late = f"it ran out of time, and needs {more:.1f} s more even with no guards"
        if not stop.is_goal and least > all_ticks * TICK:
            return _hopeless(situation, too_late)
    most_ticks, spoilt = min(all_ticks, int((least + patience) / TICK)), None
    reach, margin = _widest(planner, most_ticks, margins)
    for _ in range(MOST_PLAYS):
        if not (plan := reach.plan):
            break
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
        impasse = Impasse(situation, planner, reach, stop, math.inf, ())
        return Outcome(
            blocked=replace(impasse.blocked(), by=(), barrier=too_late), frames_left=impasse.frames_left
        )
    impasse = Impasse(situation, planner, reach, stop, most_ticks, spoilt.by if spoilt else ())
    is_caught = reach.survives < most_ticks
    return Outcome(
        options=tuple(impasse.distractions()),
        blocked=impasse.blocked(),
        frames_left=impasse.frames_left,
        could_wait=most_ticks < all_ticks and not is_caught and math.isfinite(planner.least),
        caught_by=situation.frame + reach.survives * TICK if is_caught else None,
    )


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
