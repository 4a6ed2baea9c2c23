"""The goal of a move: works it out from what a task asks, keeps it in the body, and tests it."""

import math

from behaviours.keys.types import Point
from runtime.kernels.arriving import is_still_kept_off
from runtime.kernels.bodies import CROUCHING, NOBODY, TO_SEE, TO_SEE_CROUCHING
from runtime.kernels.body_table import Bodies
from runtime.paths.goal import TOUCHING, Goal
from runtime.world.entities import Agent


def goal_for(agent: Agent, target: Point | str, within: float, line: int) -> tuple[Goal, int]:
    """With the row of the body that it is, or `NOBODY`."""
    world, radius = agent.world, agent.spec.archetype.radius
    if not isinstance(target, str):
        return Goal.on(world.grid, target, within, radius, line), NOBODY
    other = world.entities[target]
    if isinstance(other, Agent):
        within = max(within, radius + other.spec.archetype.radius + TOUCHING)
    else:
        within = Goal.on(world.grid, other.at, within, radius).within
    return _goal_at_body(world.bodies, other.row, within, line), other.row


def aim_at(agent: Agent, goal: Goal, goal_body: int, line: int) -> None:
    bodies, row, (x, y) = agent.world.bodies, agent.row, goal.at
    if bodies.cells["tries"][row] and goal_of(agent).at != goal.at:
        bodies.cells["tries"][row] = 0
    bodies.set(row, goal_x=x, goal_y=y, goal_body=goal_body, within=goal.within, line=line)


def goal_of(agent: Agent) -> Goal:
    """The one that it was last aimed at. If that is a body, it is where the body is now."""
    cells, row = agent.world.bodies.cells, agent.row
    target, within, line = cells["goal_body"][row], cells["within"][row], cells["line"][row]
    if target == NOBODY:
        return Goal((cells["goal_x"][row], cells["goal_y"][row]), within, line)
    return _goal_at_body(agent.world.bodies, target, within, line)


def is_far(agent: Agent, target: Point | str, within: float) -> bool:
    """A quick test that it is surely not there."""
    bodies, row = agent.world.bodies, agent.row
    radii = bodies.cells["radius"]
    reach = within + 1.5 * radii[row] + TOUCHING
    if isinstance(target, str):
        other = agent.world.entities[target].row
        target, reach = bodies.position(other), reach + radii[other]
    stopped_by: int = bodies.cells["stopped_by"][row]
    return stopped_by == NOBODY and math.dist(bodies.position(row), target) > reach


def is_there(agent: Agent, goal: Goal, goal_body: int) -> bool:
    """Or has been as near to this very goal as others let it, and they still do."""
    bodies, row = agent.world.bodies, agent.row
    if bodies.cells["stopped_by"][row] != NOBODY:
        if goal_body == NOBODY and goal_of(agent) == goal and is_still_kept_off(bodies.rows, row):
            return True
        bodies.cells["stopped_by"][row] = NOBODY
    return goal.is_met_at(bodies.position(row), agent.world.grid)


def _goal_at_body(bodies: Bodies, row: int, within: float, line: int) -> Goal:
    is_low = line == TO_SEE and bodies.cells["gait"][row] == CROUCHING
    return Goal(bodies.position(row), within, TO_SEE_CROUCHING if is_low else line)
