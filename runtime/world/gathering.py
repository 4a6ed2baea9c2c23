"""Keeps a crowd that is sent to one point compact. Without this it would grow back along the way it came."""

import math

import numpy as np

from behaviours.keys.types import Point
from levels.vectors import lengths
from runtime.world.bodies import STANDING
from runtime.world.entities import Agent
from runtime.world.kernels.geometry import line_is_clear
from runtime.world.kernels.searching import smooth
from runtime.world.paths.goal import Goal
from runtime.world.paths.lattice import Lattice

_PACKING = 0.55  # The share of the ground that a crowd covers.
_WORTH_IT = 1.0  # Metres nearer.
_BERTH = 0.1  # The gap that a way round leaves.
_STEP = 0.25
_FURTHEST = 64.0


def way_round_crowd(agent: Agent, goal: Goal) -> tuple[list[Point], int]:
    """Corners to a free place that is well nearer to the goal, or none; and the work that it took."""
    world, rows, gap = agent.world, agent.world.bodies.rows, math.dist(agent.at, goal.at)
    is_bound_there = lengths(rows["goal_x"] - goal.at[0], rows["goal_y"] - goal.at[1]) <= 2 * agent.radius
    crowd = (rows["present"] & rows["settled"] & (rows["moving"] == STANDING) & is_bound_there).nonzero()[0]
    radii = rows["radius"][crowd]
    packed = math.sqrt(math.fsum((radii * radii).tolist()) / _PACKING)
    if not max(packed, goal.within) + _WORTH_IT < gap < _FURTHEST:
        return [], 0
    discs = np.vstack(
        (np.column_stack((rows["x"][crowd], rows["y"][crowd], radii + _BERTH)), world.movement.fixed)
    )
    grid, plain = world.grid, world.navigator.cost[:0]
    lattice = Lattice(grid, plain, discs, agent.radius, goal.at, gap + 2, _STEP)
    if (start := lattice.nearest(agent.at, reach=1.0)) < 0:
        return [], lattice.work
    way = lattice.path(start, lattice.nearest(goal.at, lattice.region_of(start)))
    x, y = way[-1].tolist()
    if math.dist((x, y), goal.at) > gap - _WORTH_IT or not line_is_clear(grid.solid, x, y, *goal.at):
        return [], lattice.work
    corners = smooth(np.vstack((agent.at, way)), grid.solid, plain, discs, agent.radius)
    return [(x, y) for x, y in corners.tolist()], lattice.work
