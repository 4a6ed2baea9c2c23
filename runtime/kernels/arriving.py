"""When a walker has reached its goal, or has come as near to it as other bodies allow."""

import math
from typing import NamedTuple

import numpy as np

from runtime.kernels.bodies import CROUCHING, NOBODY, STANDING, TO_SEE, TO_SEE_CROUCHING, TO_SHOOT
from runtime.kernels.compiling import Array, helper, inner, kernel
from runtime.kernels.cover import is_clear_shot, is_in_sight, screened_at
from runtime.kernels.geometry import length_of, line_is_clear

CONTACT = 0.12  # The gap, in metres, within which two bodies are up against each other.
_PARTED = 0.5  # The gap at which one no longer keeps the other from its goal.
# The seconds for which a walker tries to get nearer before it stops: behind one that has itself stopped
# short, and behind one that it might nudge aside.
_TRIES_FOR, _NUDGES_FOR = 0.25, 1.0


class Layers(NamedTuple):
    """The layers of the grid that can come between a walker and its goal."""

    solid: Array
    opaque: Array
    screening: Array
    tall_cover: Array
    low_cover: Array
    hills: Array


@inner
def is_near_enough(
    layers: Layers, x: float, y: float, goal_x: float, goal_y: float, within: float, line: int
) -> bool:
    """`line` is what must be clear between them: `TO_REACH`, `TO_SEE` and so on."""
    if length_of(goal_x - x, goal_y - y) > within + 1e-9:
        return False
    if line == TO_SHOOT:
        return is_clear_shot(layers.tall_cover, layers.low_cover, layers.hills, x, y, goal_x, goal_y)
    if (
        line == TO_SEE_CROUCHING
        and screened_at(layers.screening, layers.hills, goal_x, goal_y, x, y) < math.inf
    ):
        return False
    if line >= TO_SEE:
        return is_in_sight(layers.opaque, layers.hills, x, y, goal_x, goal_y)
    return line_is_clear(layers.solid, x, y, goal_x, goal_y)


@helper
def gap_between(body: Array, other: Array) -> float:
    return float(length_of(other.x - body.x, other.y - body.y) - body.radius - other.radius)


@helper
def line_to(bodies: Array, goal_body: int, line: int) -> int:
    """What must be clear, for a goal that may be a body that crouches."""
    is_low = line == TO_SEE and goal_body != NOBODY and bodies[goal_body].gait == CROUCHING
    return TO_SEE_CROUCHING if is_low else line


@inner
def goal_of(bodies: Array, index: int) -> tuple[float, float, float, int]:
    """Its x, y, `within` and line. If the goal is a body, it is where the body is now."""
    body = bodies[index]
    x, y = body.goal_x, body.goal_y
    if body.goal_body != NOBODY:
        x, y = bodies[body.goal_body].x, bodies[body.goal_body].y
    return x, y, body.within, line_to(bodies, body.goal_body, body.line)


@helper
def has_arrived(bodies: Array, index: int, layers: Layers) -> bool:
    x, y, within, line = goal_of(bodies, index)
    return is_near_enough(layers, bodies[index].x, bodies[index].y, x, y, within, line)


@helper
def covers_goal(other: Array, body: Array) -> bool:
    """Whether it takes up every place from which the body would be near enough to its goal, a point."""
    from_goal = length_of(other.x - body.goal_x, other.y - body.goal_y)
    return bool(body.goal_body == NOBODY and from_goal + body.within < body.radius + other.radius)


@helper
def has_gathered(other: Array, body: Array) -> bool:
    """Whether it has arrived at the point that the body is making for, or as near as it could."""
    if not other.settled or other.moving != STANDING or body.goal_body != NOBODY:
        return False
    return bool(length_of(other.goal_x - body.goal_x, other.goal_y - body.goal_y) <= 2 * body.radius)


@helper
def is_goal_beyond(other: Array, body: Array) -> bool:
    """Whether the body would be well nearer to its goal on the far side of the other."""
    from_goal = length_of(body.goal_x - body.x, body.goal_y - body.y)
    return bool(from_goal > length_of(other.x - body.x, other.y - body.y) + 2 * CONTACT)


@helper
def is_still_kept_off(bodies: Array, index: int) -> bool:
    """Whether it stopped short of its goal behind another body, and that is still in front of it."""
    body = bodies[index]
    if not body.settled or body.stopped_by == NOBODY:
        return False
    other = bodies[body.stopped_by]
    return bool(other.present and other.moving == STANDING and gap_between(body, other) < _PARTED)


@helper
def is_kept_off(bodies: Array, index: int) -> bool:
    """Whether it is up against a body that stands on its goal, or against a crowd that has gathered there."""
    body = bodies[index]
    is_making_for_a_place = body.detours and body.has_next
    if body.blocker == NOBODY or body.goal_body != NOBODY or is_making_for_a_place:
        return False
    other = bodies[body.blocker]
    if not other.present or other.moving != STANDING or gap_between(body, other) > CONTACT:
        return False
    if covers_goal(other, body):
        holds_its_place = other.settled or other.speed == 0
        return bool(body.held > _NUDGES_FOR or (holds_its_place and not is_goal_beyond(other, body)))
    if not has_gathered(other, body):
        return False
    return bool(body.held > (_TRIES_FOR if is_still_kept_off(bodies, body.blocker) else _NUDGES_FOR))


@kernel
def no_longer_there(bodies: Array, layers: Layers) -> Array:
    """The rows of those that lingered at a goal, and are not at it now. They linger no more."""
    rows, count = np.empty(len(bodies), np.int32), 0
    for index in range(len(bodies)):
        body = bodies[index]
        if body.lingers and not (is_still_kept_off(bodies, index) or has_arrived(bodies, index, layers)):
            body.lingers, rows[count] = 0, index
            count += 1
    return rows[:count]
