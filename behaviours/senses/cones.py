"""Who is in an agent's cones, in plain Python. A test holds the kernels of Skulk's world to this."""

import math

from behaviours.angles import bearing, direction
from behaviours.bodies.body import BodyView
from behaviours.bodies.interface import NO_ROW
from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from behaviours.senses.sight_settings import ConeShape

EDGE = 1e-9  # Something exactly on the edge of a cone is in it.
CROUCHING = 1  # As the column "gait" has it.


def eye_of(agent: BodyView, cone: ConeShape) -> Point:
    """Where a cone starts. Walking up to a wall must not put the eye through it."""
    if not (cone.ahead or cone.aside):
        return agent.at
    is_mounted = agent.placement.mounted
    eye = eye_at(agent.at, agent.placement.facing if is_mounted else agent.facing, cone)
    return eye if is_mounted or agent.surroundings.sight_is_clear(agent.at, eye) else agent.at


def eye_at(at: Point, facing: float, cone: ConeShape) -> Point:
    """Where a cone would start with no wall in the way."""
    (x, y), (across, down) = at, direction(facing)
    return x + (across * cone.ahead - down * cone.aside), y + (down * cone.ahead + across * cone.aside)


def rate_in(agent: BodyView, cone: ConeShape, gap: float) -> float:
    """The share of its meter's rise that is left so far from a cone's eye."""
    meter = senses_of(agent).suspicion
    return cone.rate * (meter.far_rate if meter and gap > cone.near else 1.0)


def cone_holding(
    agent: BodyView, at: Point, is_crouching: bool = False, keeping: bool = False, scale: float = 1.0
) -> int:
    """Of the cones that hold a place, the one in which suspicion rises fastest; or `NO_ROW`.

    `keeping` is for one that it has in sight, and `scale` multiplies the cones' ranges.
    """
    sight, best, fastest = senses_of(agent).sight, NO_ROW, -1.0
    for index, cone in enumerate(sight.all_cones.values() if sight else ()):
        eye = eye_of(agent, cone)
        dx, dy = at[0] - eye[0], at[1] - eye[1]
        reach = min((cone.keep if keeping else cone.range) * scale, cone.crouch if is_crouching else math.inf)
        if (square := dx * dx + dy * dy) > reach * reach + EDGE:
            continue
        if square and abs(turn_between(agent.facing + cone.turn, bearing(dx, dy))) > cone.half_angle + EDGE:
            continue
        rate = rate_in(agent, cone, math.sqrt(square))
        if rate > fastest and agent.surroundings.sight_is_clear(eye, at):
            best, fastest = index, rate
    return best


def cone_seeing(agent: BodyView, row: int, keeping: bool = False) -> int:
    """As `cone_holding`, for the body in a row."""
    bodies = agent.world.bodies
    is_crouching, scale = bodies.cells["gait"][row] == CROUCHING, 1 - bodies.cells["range_cut"][row]
    return cone_holding(agent, bodies.position(row), is_crouching, keeping, scale) if scale > 0 else NO_ROW


def is_in_view(agent: BodyView, target: Point | str) -> bool:
    if isinstance(target, str):
        return cone_seeing(agent, agent.world.entities[target].row) != NO_ROW
    return cone_holding(agent, target) != NO_ROW


def turn_between(facing: float, wanted: float) -> float:
    """In degrees, from -180 up to 180."""
    return (wanted - facing + 180) % 360 - 180
