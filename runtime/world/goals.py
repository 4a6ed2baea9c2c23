"""The goal of a move: works it out from what a task asks, and reads it back from the body."""

import math

from behaviours.keys.types import Point
from runtime.kernels import arriving
from runtime.kernels.bodies import NOBODY
from runtime.kernels.setting_out import Target
from runtime.paths.goal import TOUCHING, Goal, reach_on
from runtime.world.entities import Agent

_ROUNDING = 1e-6


def target_for(agent: Agent, target: Point | str, within: float, line: int) -> tuple[Point, Target]:
    """Its place, and the whole goal as kernels take it."""
    world, radius = agent.world, agent.spec.archetype.radius
    if isinstance(target, str):
        other = world.entities[target]
        at, row = world.bodies.position(other.row), other.row
        if isinstance(other, Agent):
            within = max(within, radius + other.spec.archetype.radius + TOUCHING)
        else:
            within = reach_on(world.grid, at, within, radius)[1]
    else:
        (at, within), row = reach_on(world.grid, target, within, radius), NOBODY
    return at, (float(at[0]), float(at[1]), float(within), line, row)


def goal_of(agent: Agent) -> Goal:
    """The one that it was last aimed at. If that is a body, it is where the body is now."""
    x, y, within, line = arriving.goal_of(agent.world.bodies.rows, agent.row)
    return Goal((x, y), within, line)


def is_far(agent: Agent, target: Point | str, within: float) -> bool:
    """A quick test that it is surely not there."""
    cells, row = agent.world.bodies.cells, agent.row
    xs, ys, radii = cells["x"], cells["y"], cells["radius"]
    reach = within + 1.5 * radii[row] + TOUCHING
    if isinstance(target, str):
        entity = agent.world.entities[target]
        target, other = (xs[entity.row], ys[entity.row]), radii[entity.row]
        is_agent = isinstance(entity, Agent)
        reach = max(within, radii[row] + other + TOUCHING) + _ROUNDING if is_agent else reach + other
    stopped_by: int = cells["stopped_by"][row]
    return stopped_by == NOBODY and math.dist((xs[row], ys[row]), target) > reach
