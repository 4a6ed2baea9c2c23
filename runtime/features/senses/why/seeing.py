"""Why an agent does or does not see something."""

import math
from collections.abc import Callable

import numpy as np

from behaviours.angles import bearing
from behaviours.assets.wording import listed
from behaviours.engine.clock import frames
from behaviours.expressions.functions import towards
from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Senses
from behaviours.senses.sight import stirred_by
from behaviours.senses.sight_settings import ConeShape, Sight
from behaviours.trace.words import brief
from levels.vectors import lengths
from runtime.debugging.why.lines import Line
from runtime.features.senses.blocking import blocking_tile, tile_words
from runtime.features.senses.concealment import concealments_of, factors_of, why_concealed
from runtime.features.senses.perceiving import cone_holding, eyes_of, level_of, sight_cutters, sight_scale
from runtime.kernels.bodies import NOBODY
from runtime.kernels.cover import screened_at
from runtime.kernels.hills import OVERLOOK, crest_between, ground_at
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot

_SLACK = 1e-4  # Recorded poses are rounded.


def seen_by(agent: AgentView) -> EntityView | None:
    row = int(agent.world.bodies["seen"][agent.row])
    return None if row == NOBODY else agent.world.entities.get(agent.world.ids[row])


def worth_asking_about(agent: AgentView) -> list[EntityView]:
    """The nearest that its sight looks for, and the nearest player. With neither, the nearest agent."""
    world, sight = agent.world, senses_of(agent).sight
    attitude = world.loaded.settings.attitude
    (x, y), bodies = agent.at, world.bodies.rows
    gaps = lengths(bodies["x"] - x, bodies["y"] - y)

    rows = np.argsort(gaps, kind="stable").tolist()

    def nearest(is_wanted: Callable[[EntityView], object]) -> EntityView | None:
        others = (world.entities.get(world.ids[row]) for row in rows)
        return next((one for one in others if one and one is not agent and is_wanted(one)), None)

    sought = nearest(lambda one: sight and sight.notices(attitude(agent.team or "", one.team), one.tags))
    players = (one for one in world.agents.values() if one.spec.archetype.player and one is not agent)
    player = min(players, key=lambda one: (gaps[one.row], one.row), default=None)
    found = [sought, player] if sought or player else [nearest(lambda one: isinstance(one, AgentView))]
    return list(dict.fromkeys(filter(None, found)))


def obstacles_to_sight(agent: AgentView, other: EntityView, keeping: bool = False) -> list[Line]:
    """Every rule that stands in the way. `keeping` is for one that it had in sight."""
    sight, world = senses_of(agent).sight, agent.world
    if sight is None:
        dulled = world.dulled.get(agent.id) if Senses.of(agent.spec.archetype).sight else None
        return [Line(f"{agent.id} saw nothing: {dulled.reason}." if dulled else f"{agent.id} has no sight.")]
    if other is agent:
        return [Line("An agent does not notice itself.")]
    outside = outside_cones(agent, other, sight_scale(world), factors_of(other, agent)[0], keeping)
    return ignores(agent, other) + outside


def ignores(agent: AgentView, other: EntityView) -> list[Line]:
    """Why its sight does not look for that one, wherever it is."""
    return ignores_sort(agent, other, other.team, other.tags)


def ignores_sort(agent: AgentView, other: EntityView, team: str | None, tags: tuple[str, ...]) -> list[Line]:
    if (sight := senses_of(agent).sight) is None:
        return []
    lines, attitude = [], agent.world.loaded.settings.attitude(agent.team or "", team)
    if sight.attitude not in ("any", attitude):
        whose = f"is on the team {team}, which" if team else "has no team, and so"
        text = (
            f"{other.id} {whose} is {attitude} to {agent.team}; its sight looks for what is {sight.attitude}."
        )
        lines.append(Line(text, place=other.at))
    if not sight.notices("hostile" if sight.attitude == "any" else sight.attitude, tags):
        lines.append(Line(f"{other.id} is not tagged {listed(list(sight.tags), 'or')}.", place=other.at))
    return lines


def outside_cones(
    agent: AgentView, other: EntityView, scale: float, factor: float, keeping: bool = False
) -> list[Line]:
    """Why none of its cones holds it. `scale` is what the hour does to their range, and `factor` the rest."""
    by_cone = [_outside(agent, other, *eye, keeping, scale, factor) for eye in eyes_of(agent)]
    return for_all_cones(senses_of(agent).sight, by_cone)


def for_all_cones(sight: Sight | None, by_cone: list[list[Line]]) -> list[Line]:
    """The reasons of each cone, or none if any cone has none."""
    if not (sight and all(by_cone)):
        return []
    others = list(zip(sight.all_cones, by_cone, strict=True))[1:]
    return by_cone[0] + [
        one._replace(text=f"For its cone “{name}”: {one.text}") for name, (one, *_) in others
    ]


def _outside(
    agent: AgentView,
    other: EntityView,
    cone: ConeShape,
    eye: Point,
    facing: float,
    keeping: bool,
    scale: float,
    factor: float,
) -> list[Line]:
    """Every rule by which one cone does not hold it."""
    world, lines = agent.world, out_of_reach(other, cone, eye, facing, keeping, scale, factor)
    gap, reach = math.dist(eye, other.at), (cone.keep if keeping else cone.range) * scale
    if tile := blocking_tile(world.grid, world.grid.opaque, eye, other.at):
        lines.append(_tile_line(world, tile, f"blocks the line to {other.id}"))
    rise, part = crest_between(world.grid.hills, *eye, *other.at)
    if rise > 0:
        crest = towards(eye, other.at, part * gap)
        text = f"The hill at {brief(crest)} rises {max(rise, 0.1):.1f} m above the line to {other.id}."
        lines.append(Line(text, place=crest))
    if isinstance(other, AgentView) and other.gait == "crouch":
        if cone.crouch < gap <= reach * max(1, factor):
            text = f"{other.id} is crouching {gap:.1f} m away, past its near zone of {cone.near:g} m."
            lines.append(Line(text, place=other.at))
        hidden = screened_at(world.grid.screening, world.grid.hills, *other.at, *eye) < math.inf
        if hidden and (tile := blocking_tile(world.grid, world.grid.screening, other.at, eye)):
            lines.append(_tile_line(world, tile, f"hides {other.id}, who is crouching"))
    return lines


def out_of_reach(
    other: EntityView,
    cone: ConeShape,
    eye: Point,
    facing: float,
    keeping: bool,
    scale: float = 1,
    factor: float = 1,
) -> list[Line]:
    """The rules of range and angle by which one cone does not hold it."""
    lines = []
    gap, by_day = math.dist(eye, other.at), cone.keep if keeping else cone.range
    reach = by_day * scale
    if gap > reach * max(1, factor) - _SLACK:
        which = "lose-sight range" if keeping else "sight range"
        dimmed = f", which {_cut_by(other.world)} to {reach:.1f} m" if reach < by_day else ""
        if factor > 1:
            dimmed += f"; it shows from {reach * factor:.1f} m, as {why_concealed(other)}"
        text = f"{other.id} is {gap:.1f} m away, past its {which} of {by_day:g} m{dimmed}."
        lines.append(Line(text, place=other.at))
    elif gap > reach * factor - _SLACK:
        far = f"can be seen only within {reach * factor:.1f} m" if factor > 0 else "cannot be seen"
        why = why_concealed(other)
        if factor > 0 and scale < 1 and other.world.air.sight_cause:
            why += f", and {_cut_by(other.world)} its range to {reach:.1f} m"
        lines.append(Line(f"{other.id} is {gap:.1f} m away, and {far}: {why}.", place=other.at))
    (x, y), (to_x, to_y) = eye, other.at
    off = (bearing(to_x - x, to_y - y) - facing + 180) % 360 - 180
    if gap and abs(off) > cone.half_angle - _SLACK and cone.half_angle < 180:
        side = "right" if off > 0 else "left"
        where = f"{side} of where its cone points" if cone.turn else f"to its {side}"
        text = (
            f"{other.id} is {abs(off):.0f}° {where}, outside its cone's half angle of {cone.half_angle:g}°."
        )
        lines.append(Line(text, place=other.at))
    return lines


def _cut_by(world: Snapshot) -> str:
    causes = sight_cutters(world)
    return f"{' and '.join(causes)} {'cut' if len(causes) > 1 else 'cuts'}"


def _tile_line(world: Snapshot, tile: tuple[int, int], does: str) -> Line:
    return Line(f"{tile_words(world, tile, 'The')} {does}.", place=(tile[0] + 0.5, tile[1] + 0.5))


def is_concealed_from(agent: AgentView, other: EntityView) -> bool:
    """Whether it is in the range of the main cone, and would have to be nearer to be seen."""
    if senses_of(agent).sight is None:
        return False
    (cone, eye, _), factor = eyes_of(agent)[0], factors_of(other, agent)[0]
    reach = cone.range * sight_scale(agent.world)
    return reach * factor - _SLACK < math.dist(eye, other.at) <= reach - _SLACK


def why_not_seen(agent: AgentView, other: EntityView) -> list[Line]:
    sight, seen = senses_of(agent).sight, seen_by(agent)
    if (lines := obstacles_to_sight(agent, other)) or sight is None:
        return lines
    if seen and not sight.sees_all:
        return [Line(f"It is watching {seen.id}, and keeps to one until it loses it.", place=seen.at)]
    wait = f"it looks every {sight.interval:g} s" if frames(sight.interval) > 1 else "it looks once a frame"
    return [Line(f"{other.id} is in view, but it has not looked since: {wait}.", place=other.at)]


def how_it_sees(agent: AgentView, other: EntityView) -> list[Line]:
    sight = senses_of(agent).sight
    lines = [Line(f"{other.id} is {_gap(agent, other):.1f} m away, at {brief(other.at)}.", place=other.at)]
    reasons = (one.why_shown(other) for one in concealments_of(agent.world))
    lines += [Line(reason, place=other.at) for reason in reasons if reason]
    lines += _from_above(agent, other)
    index = cone_holding(agent, other, keeping=True) or 0
    if sight and index:
        lines.append(Line(f"It is in its cone “{list(sight.all_cones)[index]}”."))
    if sight and (meter := senses_of(agent).suspicion):
        own, held_in = stirred_by(agent) or ((seen_by(agent) or other).id, None)
        is_for_another, other = own != other.id, agent.world.entities.get(own, other)
        index = (
            (cone_holding(agent, other, keeping=True) or 0)
            if held_in is None
            else min(held_in, len(sight.all_cones) - 1)
        )
        (cone, eye, _), cells, factor = (
            eyes_of(agent)[index],
            agent.world.bodies.cells,
            factors_of(other, agent)[1],
        )
        is_far = math.dist(eye, other.at) > cone.near
        rate = (
            meter.rise
            * cells["visibility"][other.row]
            * factor
            * cone.rate
            * (meter.far_rate if is_far else 1)
        )
        rising = f", and rises by {rate:.2g} a second{f' for {own}' if is_for_another else ''}"
        if is_far:
            rising += " in its far zone"
        if factor != 1:
            rising += f", as {why_concealed(other)}"
        rising = "" if level_of(agent) == meter.ladder[-1] else rising
        lines.append(
            Line(f"Its suspicion is {cells['suspicion'][agent.row]:.1f} of {meter.ladder[-1].at:g}{rising}.")
        )
    return lines + (untold(sight) if sight else [])


def _from_above(agent: AgentView, other: EntityView) -> list[Line]:
    """If on level ground low cover would hide it."""
    grid = agent.world.grid
    if not (len(grid.hills) and isinstance(other, AgentView) and other.gait == "crouch"):
        return []
    drop = ground_at(grid.hills, *agent.at) - ground_at(grid.hills, *other.at)
    if drop < OVERLOOK or screened_at(grid.screening, grid.hills[:0], *other.at, *agent.at) == math.inf:
        return []
    return [Line(f"It stands {drop:.1f} m above {other.id}, and sees over its cover.", place=other.at)]


def untold(sight: Sight) -> list[Line]:
    if sight.writes.seen or sight.writes.all_seen:
        return []
    text = "Its sight writes whom it sees to no key, so its tree is not told: set “writes › seen”."
    return [Line(text, is_mistake=not sight.writes.last_seen)]


def _gap(agent: AgentView, other: EntityView) -> float:
    return math.dist(agent.at, other.at)
