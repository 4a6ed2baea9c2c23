"""Keeps a crowd that is sent to one point compact. Without this it would grow back along the way it came."""

import math

import numpy as np

from behaviours.bodies.ways import length_along
from behaviours.keys.types import Point
from levels.vectors import lengths
from runtime.kernels.bodies import STANDING
from runtime.kernels.geometry import line_is_clear
from runtime.kernels.searching import smooth
from runtime.paths.goal import Goal
from runtime.paths.lattice import Lattice
from runtime.world.entities import Agent

_PACKING = 0.55  # The share of the ground that a crowd covers.
_WORTH_IT = 1.0  # Metres nearer.
_BERTH = 0.1  # The gap that a way round leaves.
_STEP = 0.25
_FURTHEST = 64.0
_OPEN_FLOOR = 2.0  # Square metres.
_MOST_PLACES = 400
_MOST_TRIES = 6  # For one goal, or a single push through; so a crowd is sure to come to rest.


def way_into_crowd(agent: Agent, goal: Goal, ahead: list[Point]) -> tuple[list[Point], int]:
    """Corners to a free place that is well nearer to the goal, or none; and the work that it took.

    It goes round the crowd, or through it if that fills a doorway. `ahead` is the rest of its path.
    """
    world, rows, tries = agent.world, agent.world.bodies.rows, agent.world.bodies["tries"]
    walk = length_along([agent.at, *ahead])
    if tries[agent.row] >= _MOST_TRIES or not goal.within + agent.radius + _WORTH_IT < walk < _FURTHEST:
        return [], 0
    is_bound_there = lengths(rows["goal_x"] - goal.at[0], rows["goal_y"] - goal.at[1]) <= 2 * agent.radius
    crowd = (rows["present"] & rows["settled"] & (rows["moving"] == STANDING) & is_bound_there).nonzero()[0]
    radii = rows["radius"][crowd]
    packed = math.sqrt(math.fsum((radii * radii).tolist()) / _PACKING)
    if walk < packed + _WORTH_IT:
        return [], 0
    gathered = np.column_stack((rows["x"][crowd], rows["y"][crowd], radii + _BERTH))
    discs, grid, plain = np.vstack((gathered, world.fixed)), world.grid, world.navigator.cost[:0]
    lattice = Lattice(grid, plain, discs, agent.radius, goal.at, walk + 2, _STEP)
    start = lattice.nearest(agent.at, reach=1.0)
    places, regions = lattice.places()
    gaps = lengths(*(places - goal.at).T)
    # It would rather go round, and it pushes through only to open floor: a gap in the crowd is no gain.
    is_open = np.bincount(regions)[regions] * _STEP * _STEP >= _OPEN_FLOOR
    worth = gaps + np.where(regions == lattice.region_of(start), 0, np.where(is_open, _WORTH_IT, math.inf))
    for index in np.argsort(worth, kind="stable")[:_MOST_PLACES].tolist():
        place = places.item(index, 0), places.item(index, 1)
        if worth[index] > walk - _WORTH_IT or not line_is_clear(grid.solid, *place, *goal.at):
            continue
        tries[agent.row] += 1
        if regions[index] != lattice.region_of(start):
            tries[agent.row] = _MOST_TRIES
            route = agent.route(agent.at, Goal(place, 0.0), partial=False)
            return [] if route.failure else route.corners, lattice.work + route.work
        way = np.vstack((agent.at, lattice.path(start, lattice.nearest(place))))
        return [(x, y) for x, y in smooth(way, grid.solid, plain, discs, agent.radius).tolist()], lattice.work
    return [], lattice.work
