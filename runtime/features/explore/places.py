"""Places of a level that are worth a player's trying."""

import math
from random import Random

import numpy as np

from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.features.senses.archetype_fields import SenseFields
from runtime.world.entities import Agent

_TRIES = 24
_BLIND_RANGE = 4.0  # Metres. How near the player goes to one that has no sight.


def rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def sight_of(agent: Agent) -> tuple[float, float]:
    """Its range, and its half angle."""
    sight = SenseFields.of(agent.bound_archetype).sight
    return (min(sight.range, 30.0), sight.half_angle) if sight else (_BLIND_RANGE, 90.0)


def is_open_to(agent: Agent, point: Point) -> bool:
    return not agent.world.grid.blocker(*point) and agent.surroundings.can_reach(point)


def in_view_of(
    target: Agent, walker: Agent, dice: Random, metres: tuple[float, float], degrees: tuple[float, float]
) -> Point | None:
    """A place that the walker can reach, so far from the target and so far round from where it faces."""
    for _ in range(_TRIES):
        angle = target.facing + dice.choice((-1, 1)) * dice.uniform(*degrees)
        point = rounded(offset(target.at, angle, dice.uniform(*metres)))
        if is_open_to(walker, point) and walker.surroundings.sight_is_clear(target.at, point):
            return point
    return None


def near(agent: Agent, dice: Random, reach: float, can_be_reached: bool) -> Point | None:
    """Of those that it cannot reach, shut-off floor is preferred to water, and that to the face of a wall."""
    grid = agent.world.grid
    points = (rounded(offset(agent.at, dice.uniform(0, 360), dice.uniform(2, reach))) for _ in range(_TRIES))
    fitting = [one for one in points if grid.holds(*one) and is_open_to(agent, one) == can_be_reached]

    def hardness(point: Point) -> int:
        tile = int(point[1]), int(point[0])
        return int(grid.solid[tile]) + int(grid.opaque[tile])

    return min(fitting, key=hardness, default=None)


def doorway_near(target: Agent, walker: Agent, dice: Random) -> Point | None:
    """The middle of one of the nearest gaps of one tile between two walls."""
    solid = np.pad(walker.navigator.grid.solid, 1, constant_values=True)
    up, down, left, right = solid[:-2, 1:-1], solid[2:, 1:-1], solid[1:-1, :-2], solid[1:-1, 2:]
    gaps = ~solid[1:-1, 1:-1] & ((up & down & ~left & ~right) | (left & right & ~up & ~down))
    points = [(column + 0.5, row + 0.5) for row, column in np.argwhere(gaps).tolist()]
    nearest = sorted(points, key=lambda point: math.dist(point, target.at))[:4]
    found = [point for point in nearest if is_open_to(walker, point)]
    return dice.choice(found) if found else None


def hideout(walker: Agent, dice: Random, reach: float) -> Point:
    """Within that reach, the place that the fewest enemies can see from where they are, stand or patrol.

    With no limit to its reach, it may also go back to where it started, whatever lies between.
    """
    world, around = walker.world, walker.surroundings
    lookouts: list[Point] = []
    for enemy in (one for one in world.agents.values() if one.mind and one.is_hostile_to(walker.id)):
        lookouts += (enemy.at, enemy.placement.at)
        lookouts += (point.at for point in enemy.patrol.points) if enemy.patrol else ()
    floor = (around.any_floor(dice.random()) for _ in range(3 * _TRIES))
    places = [
        rounded(one) for one in (walker.placement.at, *floor) if one and math.dist(one, walker.at) <= reach
    ]

    def exposure(place: Point) -> float:
        gaps = sorted((math.dist(place, one), one) for one in lookouts)[:12]
        return sum((4 if around.sight_is_clear(one, place) else 1) / (1 + gap * gap) for gap, one in gaps)

    reachable = (one for one in places if math.isinf(reach) or is_open_to(walker, one))
    return min(reachable, key=exposure, default=rounded(walker.at))
