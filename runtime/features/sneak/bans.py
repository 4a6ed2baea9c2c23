"""What a planner learns when its plan goes wrong in the real simulation."""

import math

import numpy as np

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.senses.perceiving import cones_holding
from runtime.features.sneak import flags
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.noticing import Notice
from runtime.features.sneak.pilot import Pilot
from runtime.features.sneak.planning import Ban, Planner
from runtime.snapshots.event_kinds import BUILT_IN_KINDS

_REACH = 0.6  # Metres.
_TICKS = 3  # To either side, the first time. Each ban in the same place lasts four times as long as the last.
_SLIVER = 0.4  # Metres between bans along a line of sight, and their reach.
_LONGEST_SLIVER = 40  # Of those, to either side.


def bans_after(notice: Notice, pilot: Pilot, planner: Planner) -> list[Ban]:
    """As narrow as might do, so that a way past is not lost."""
    exposure, frame, at, gait = planner.exposure, notice.frame, pilot.agent.at, pilot.agent.gait
    if notice.at:  # The mark may have been left at any time since it would have faded.
        tick = (frame - exposure.first_frame) // TICK
        reach = 1.0 + sum(math.dist(ban.at, notice.at) <= ban.reach + 2 for ban in planner.bans)
        return [Ban(notice.at, reach, tick - exposure.scent, tick, flags.BUMPED)]
    if notice.by and notice.kind not in BUILT_IN_KINDS:
        return [_round_the_guard(notice, pilot, planner)]
    bits, ticks, others = flags.BUMPED, 0, []
    if pilot.disturbed:  # The guards were not where the model had them, so the cause came earlier.
        (frame, at), ticks = pilot.disturbed, frames(1) // TICK
    elif notice.kind == "heard" and gait != "crouch":
        bits = flags.HEARD_SPRINTING | (flags.HEARD_WALKING if gait == "walk" else 0)
    elif notice.kind in ("saw", "sighted"):
        bits, others = flags.SEEN | (flags.SEEN_CROUCHING if gait == "crouch" else 0), _in_line(notice, pilot)
    repeats = sum(ban.reach == _REACH and math.dist(ban.at, at) <= 3 * _REACH for ban in planner.bans)
    ticks += _TICKS * 4**repeats
    first, last = sorted(int(one - exposure.first_frame) // TICK for one in (frame - pilot.lateness, frame))
    ban = Ban(at, _REACH, first - ticks, last + ticks, bits)
    return [ban, *(ban._replace(at=place, reach=_SLIVER) for place in others)]


def _round_the_guard(notice: Notice, pilot: Pilot, planner: Planner) -> Ban:
    """The model knows nothing of a project's own sense, so it is taken to reach as far on every side."""
    at, tick = pilot.world.agents[notice.by].at, (notice.frame - planner.exposure.first_frame) // TICK
    before = [ban.reach for ban in planner.bans if math.dist(ban.at, at) <= ban.reach and ban.reach > _REACH]
    reach, ticks = (
        max([math.dist(at, pilot.agent.at), *before]) + _REACH,
        frames(2) // TICK * 4 ** len(before),
    )
    return Ban(at, reach, tick - ticks, tick + ticks, flags.BUMPED)


def _in_line(notice: Notice, pilot: Pilot) -> list[Point]:
    """What the guard sees before and beyond it. A view past a corner can be thinner than the gaps between
    points, and the next plan would cross it a tile away."""
    guard, at = pilot.world.agents[notice.by], pilot.agent.at
    stride = np.subtract(at, guard.at) * _SLIVER / max(math.dist(at, guard.at), _SLIVER)
    places = at + np.arange(-_LONGEST_SLIVER, _LONGEST_SLIVER + 1)[:, None] * stride
    seen = cones_holding(pilot.world, places, [guard.row])[:, 1]
    return [(x, y) for x, y in places[seen].tolist()]
