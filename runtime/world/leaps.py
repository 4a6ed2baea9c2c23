"""Jumping, and mantling over low obstacles. No one stays on top of one: whoever lands there clambers off."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from behaviours.angles import bearing
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from runtime.kernels.bodies import STEERED, WALKING
from runtime.kernels.geometry import cast_ray, push_out
from runtime.kernels.leaping import GRAVITY, ON_TOP, leap_all, walls_round
from runtime.snapshots.entities import AgentView
from runtime.world import population
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World

_HAND_HOLD = 0.45  # Metres beyond its radius at which a body can lay hold of an obstacle or kick off a wall.
_WIDEST = 2.5  # Metres of obstacle that can be crossed.
_STEP = 0.1
_LONGEST_LEAP = 3.5  # Metres between two corners of a path, with a hurdle between them.
_HEADROOM = 0.25  # With less above a hurdle at the top of a jump, it jumps again if it can.


def jump(agent: Agent) -> str:
    """Mantles what is just ahead, or else jumps. Returns why it can do neither, or "".

    Call it in the agent's turn in the log.
    """
    own = agent.world.bodies.rows[agent.row]
    if agent.is_staggered or own["mantling"]:
        return "it is reeling from a blow" if agent.is_staggered else "it is climbing"
    if not agent.is_aloft and _mantle_ahead(agent):
        return ""
    return _spring(agent)


def _spring(agent: Agent) -> str:
    kind, own = agent.spec.archetype, agent.world.bodies.rows[agent.row]
    if not kind.jump_height:
        return "it cannot jump"
    if not agent.is_aloft:
        own["air_jumps"], own["wall_jumps"] = kind.air_jumps, kind.wall_jump
    elif own["wall_jumps"] and _is_by_a_wall(agent):
        own["wall_jumps"] -= 1
    elif own["air_jumps"]:
        own["air_jumps"] -= 1
    else:
        return "it is in the air"
    own["vz"] = math.sqrt(2 * GRAVITY * kind.jump_height)
    agent.world.movement.has_leapt = True
    agent.world.log.add("leap", "jumps")
    return ""


def hurdle_ahead(agent: Agent) -> float:
    """The height of what its path goes over on the way to its next corner, or 0."""
    clears = agent.spec.archetype.clears
    if not (clears and agent.path):
        return 0.0
    grid, corner = agent.world.grid, agent.path[0]
    if (gap := math.dist(agent.at, corner)) > _LONGEST_LEAP:
        return 0.0
    points = (towards(agent.at, corner, step * _STEP) for step in range(math.ceil(gap / _STEP)))
    top = max((float(grid.tops[int(y), int(x)]) for x, y in points), default=0.0)
    return top if top <= clears else 0.0


def take_hurdle(agent: Agent) -> None:
    """For one that has just passed a corner of its path. Call it in the agent's turn in the log."""
    if not (top := hurdle_ahead(agent)) or agent.is_aloft:
        return
    if top <= agent.spec.archetype.mantle_height:
        _mantle(agent, agent.path[0], top)
        agent.world.log.add("leap", "mantles")
    else:
        _spring(agent)


def come_down(world: World) -> None:
    rows = world.bodies.rows
    is_falling = (rows["moving"] == WALKING) & (rows["vz"] < 0) & ~rows["mantling"]
    for agent in map(world.agent_in, is_falling.nonzero()[0].tolist()):
        if (top := hurdle_ahead(agent)) and agent.height < top + _HEADROOM and _is_short_of_it(agent):
            world.log.turn_to(agent.id)
            _spring(agent)
    rows, news = leap_all(world.bodies.rows, world.grid.tops)
    world.bodies.note_moves()
    for agent, where in zip(map(world.agent_in, rows.tolist()), news.tolist(), strict=True):
        if where == ON_TOP:
            _clamber_off(agent)
        else:
            event = world.log.add_for(agent.id, "leap", "lands")
            for feature in world.features:
                feature.landed(agent, event)
            world.movement.plan_again(agent)
            if agent.mind:
                agent.mind.wake()


def _is_short_of_it(agent: Agent) -> bool:
    return not (agent.world.grid.blocker(*agent.at) or agent.is_staggered)


def _heading(agent: AgentView) -> float:
    own = agent.world.bodies.rows[agent.row]
    return bearing(own["aim_x"], own["aim_y"]) if own["moving"] == STEERED else agent.facing


def way_over(agent: AgentView) -> tuple[Point, float] | None:
    """Where mantling what is just ahead would put it, and the height of that, if it can be mantled."""
    grid, heading, most = agent.world.grid, _heading(agent), agent.spec.archetype.mantle_height
    reach = agent.radius + _HAND_HOLD
    part = cast_ray(grid.solid, *agent.at, *offset((0.0, 0.0), heading, reach))
    return _way_off(agent, heading, part * reach + _STEP, most) if most and part <= 1 else None


def _mantle_ahead(agent: Agent) -> bool:
    if not (far_side := way_over(agent)):
        return False
    _mantle(agent, *far_side)
    agent.world.log.add("leap", "mantles")
    return True


def _clamber_off(agent: Agent) -> None:
    """By the shortest way, with a liking for straight on."""
    if agent.spec.archetype.clears and (path := agent.path) and math.dist(agent.at, path[0]) < _WIDEST:
        heading = bearing(path[0][0] - agent.at[0], path[0][1] - agent.at[1])  # It may be facing elsewhere.
        if way := _way_off(agent, heading, _STEP, agent.height):
            return _mantle(agent, way[0], agent.height)
    heading = _heading(agent)
    ways = [
        (math.dist(agent.at, way[0]) + abs(turn) / 120, way[0])
        for turn in range(-150, 181, 30)
        if (way := _way_off(agent, heading + turn, _STEP, agent.height))
    ]
    if ways:
        return _mantle(agent, min(ways)[1], agent.height)
    return population.put(agent, agent.at)


def _way_off(agent: AgentView, heading: float, start: float, most: float) -> tuple[Point, float] | None:
    """The first place on a line where the agent fits, and the highest top before it, if none is too high."""
    grid, top = agent.world.grid, 0.0
    walls, left, upper = walls_round(grid.tops, *agent.at, start + _WIDEST + 2 * agent.radius, most)
    for step in range(round((_WIDEST + agent.radius) / _STEP)):
        x, y = at = offset(agent.at, heading, start + step * _STEP)
        if cast_ray(walls, agent.at[0] - left, agent.at[1] - upper, x - agent.at[0], y - agent.at[1]) <= 1:
            return None
        if not grid.holds(x, y):
            return None
        top = max(top, float(grid.tops[int(y), int(x)]))
        near_x, near_y, fits = push_out(grid.solid, x, y, agent.radius)
        if fits and math.dist(at, (near_x, near_y)) <= agent.radius / 2:
            return (near_x, near_y), top
    return None


def _mantle(agent: Agent, to: Point, top: float) -> None:
    agent.world.movement.has_leapt = True
    agent.world.bodies.set(
        agent.row, mantling=True, mantle_x=to[0], mantle_y=to[1], mantle_top=max(top, _STEP)
    )


def _is_by_a_wall(agent: Agent) -> bool:
    reach, (x, y) = agent.radius + _HAND_HOLD, agent.at
    walls, left, top = walls_round(agent.world.grid.tops, x, y, reach, agent.height)
    return any(
        cast_ray(walls, x - left, y - top, *offset((0.0, 0.0), angle, reach)) <= 1
        for angle in range(0, 360, 45)
    )
