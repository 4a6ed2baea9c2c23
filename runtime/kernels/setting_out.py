"""The start of a move: gives a body its goal, and finds whether it is there already."""

from runtime.kernels.arriving import Layers, goal_of, is_near_enough, is_still_kept_off, line_to
from runtime.kernels.bodies import NOBODY, TO_REACH
from runtime.kernels.compiling import Array, helper, inner
from runtime.kernels.geometry import is_plain_way

# Where a goal is: the body is at it, can walk straight to it, or needs a search.
REACHED, STRAIGHT_AHEAD, ELSEWHERE = range(3)

Target = tuple[
    float, float, float, int, int
]  # x, y, `within`, the line, and the body that it is or `NOBODY`.
Arrays = tuple[Array, ...]  # Those of `Layers`, which numba takes sooner so.


@helper
def _is_there(bodies: Array, index: int, layers: Layers, target: Target) -> bool:
    """Or has been as near to this very goal as others let it, and they still do."""
    body, (x, y, within, line, goal_body) = bodies[index], target
    if body.stopped_by != NOBODY:
        is_same = goal_body == NOBODY and goal_of(bodies, index) == (x, y, within, line)
        if is_same and is_still_kept_off(bodies, index):
            return True
        body.stopped_by = NOBODY
    return is_near_enough(layers, body.x, body.y, x, y, within, line_to(bodies, goal_body, line))


@helper
def _aim_at(bodies: Array, index: int, target: Target) -> None:
    body, (x, y, within, line, goal_body) = bodies[index], target
    old_x, old_y, _, _ = goal_of(bodies, index)
    if old_x != x or old_y != y:
        body.tries = 0
    body.goal_x, body.goal_y, body.goal_body, body.within, body.line = x, y, goal_body, within, line


@inner
def take_goal(
    bodies: Array, index: int, arrays: Arrays, cost: Array, target: Target, partial: bool, pace: float
) -> int:
    """Returns where the goal is. The body has yet to set out."""
    body, layers, (x, y, _, line, _) = bodies[index], Layers(*arrays), target
    is_there = _is_there(bodies, index, layers, target)
    _aim_at(bodies, index, target)
    body.partial, body.pace, body.stalled = partial, pace, 0
    body.falls_short = body.waits = body.settled = False
    if is_there:
        return REACHED
    is_plain = line == TO_REACH and is_plain_way(layers.solid, cost, body.x, body.y, x, y, body.radius)
    return STRAIGHT_AHEAD if is_plain else ELSEWHERE


@inner
def take_goal_if_there(bodies: Array, index: int, arrays: Arrays, target: Target) -> bool:
    is_there = _is_there(bodies, index, Layers(*arrays), target)
    if is_there:
        _aim_at(bodies, index, target)
    return is_there
