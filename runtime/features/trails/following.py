"""The way along a trail, from one mark to the next."""

import math

from behaviours.keys.types import Point
from behaviours.trace.words import brief
from runtime.features.trails.archetype_fields import Tracking
from runtime.features.trails.finding import heeds, seen_from
from runtime.features.trails.marks import Mark
from runtime.features.trails.traits import marks_of
from runtime.kernels.geometry import line_is_clear
from runtime.paths.doors import first_touch
from runtime.snapshots.entities import AgentView


def first_mark(agent: AgentView, sense: Tracking, at: Point, reach: float, kind: str = "") -> Mark | None:
    """The nearest to a place of those that it looks for, with no wall between."""
    world = agent.world
    near = (
        (math.dist(mark.at, at), -mark.frame, mark)
        for mark in marks_of(world).near(at, reach, world.frame)
        if heeds(agent, sense, mark) and kind in ("", mark.kind)
        if mark.at == at or line_is_clear(world.grid.bare.solid, *at, *mark.at)
    )
    return min(near, default=(0, 0, None))[2]


def next_mark(agent: AgentView, sense: Tracking, last: Mark, reach: float) -> Mark | None:
    """The freshest of the trail that it can make out from this one and step to, so a loop is cut short."""
    world, solid = agent.world, agent.navigator.grid.solid
    fresher = (
        mark
        for mark in marks_of(world).near(last.at, reach, world.frame)
        if mark.step > last.step and mark[:2] == last[:2]
    )
    for mark in sorted(fresher, key=lambda mark: -mark.step):
        if _is_plain(agent, sense, last, mark) and (
            line_is_clear(solid, *last.at, *mark.at) or _is_round_a_corner(agent, last, mark)
        ):
            return mark
    return None


def why_lost(agent: AgentView, sense: Tracking, last: Mark, reach: float) -> str:
    """For Why, which may know what the agent cannot. There is no `next_mark`."""
    world, here = agent.world, f"at {brief(last.at)}"
    following = marks_of(world).after(last.trail, last.step, world.frame)
    if following is None:
        return f"it has faded {here}" if last.fades <= world.frame else f"it ends {here}"
    if following.step > last.step + 1:
        return f"it has faded {here}"
    if following.gap:
        return f"it stops {here}, as {following.gap}"
    if (gap := math.dist(last.at, following.at)) > reach:
        return f"it breaks off {here}: the next mark is {gap:.1f} m on, and it casts about for {reach:g} m"
    if not _is_plain(agent, sense, last, following):
        return f"it is too dark {here} to make out the next mark"
    barred = sorted(agent.barred)
    touch = first_touch(barred, [last.at, following.at], agent.radius) if barred else None
    reasons = (traits.why_barred(agent, touch[1]) for traits in world.features) if touch else ()
    return next(filter(None, reasons), f"the way on is blocked {here}")


def _is_plain(agent: AgentView, sense: Tracking, last: Mark, mark: Mark) -> bool:
    return mark.kind in sense.smells or math.dist(last.at, mark.at) <= seen_from(agent, sense, mark.at)


def _is_round_a_corner(agent: AgentView, last: Mark, mark: Mark) -> bool:
    """The line between two steps of a thin walker can clip a wall."""
    solid, (x, y), (next_x, next_y) = agent.navigator.grid.solid, last.at, mark.at
    return mark.step == last.step + 1 and any(
        line_is_clear(solid, x, y, *bend) and line_is_clear(solid, *bend, next_x, next_y)
        for bend in ((x, next_y), (next_x, y))
    )
