"""Chooses where to back away to. A place is judged by the path to it, and not by the straight line."""

import math

import numpy as np

from behaviours.bodies.interface import Bounds
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from levels.vectors import lengths
from runtime.kernels.discs import misses_discs
from runtime.paths.lattice import Lattice
from runtime.world.entities import Agent

_STEP = 0.5
_FURTHEST = 64.0
_LEEWAY = 0.2  # How much nearer a way may pass, as it must to round a corner that is beside it.
_EFFORT = 0.05  # What a metre of walking counts against a metre of distance gained.


def retreat(agent: Agent, threat: Point, walk: float, least: float, enough: float = math.inf) -> Point | None:
    """The place within a walk that is furthest from the threat, or the nearest that is far enough.

    The way there comes no nearer to the threat than `least`.
    """
    at, radius, navigator = agent.at, agent.radius, agent.navigator
    gap, fixed = math.dist(at, threat), agent.world.fixed
    away = at if gap else offset(threat, agent.facing, -1.0)
    straight = towards(threat, away, min(gap + walk, enough))
    if agent.surroundings.can_slide_to(straight) and misses_discs(fixed, *at, *straight, radius):
        return straight
    bounds, walk = Bounds(threat, least - _LEEWAY), min(walk, _FURTHEST)
    discs = np.vstack((fixed, (*threat, max(0.0, bounds.least) - radius)))
    lattice = Lattice(navigator.grid, navigator.cost[:0], discs, radius, at, walk, _STEP)
    if (start := lattice.nearest(at, reach=2 * _STEP)) < 0:
        return None
    places, walks = lattice.walks_from(start)
    gaps = np.minimum(lengths(*(places - threat).T), enough)
    # The shortest path to the best place may not be the safe one that was found, so fall back on nearer ones.
    for most in (walk, walk / 2, walk / 4):
        best = np.where(walks <= most, gaps - _EFFORT * walks, -math.inf).argmax()
        place = places.item(best, 0), places.item(best, 1)
        if gaps[best] < min(gap + _STEP, enough):
            return None
        if agent.surroundings.keeps_within(bounds, agent.surroundings.way_to(place)):
            return place
    return None
