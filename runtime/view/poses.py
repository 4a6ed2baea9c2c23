"""Turns an agent's pose into where its limbs are. Lengths are in radii, and it faces +x."""

import math
from typing import NamedTuple

from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView

_STEPS = {"walk": 0.2, "crouch": 0.13, "sprint": 0.32}  # Radians of its stride in a frame.


class Posture(NamedTuple):
    """Where the limbs and blade of a figure are, seen from above."""

    stride: float = 0.0  # From -1 to 1.
    heading: float = 0.0  # Degrees from its facing to where its legs go.
    twist: float = 0.0  # Of its shoulders, in degrees.
    lean: float = 0.0  # Forwards.
    left: Point = (0.55, -0.78)  # Its hands.
    right: Point = (0.55, 0.78)
    blade: tuple[float, float] | None = None  # Its angle in degrees, and how far its tip is.
    kick: Point | None = None


def moving_posture(agent: AgentView, rest: Posture) -> Posture:
    """What a stagger, a climb or a jump makes of the posture that it would otherwise have."""
    pose, frame = agent.pose, agent.world.frame
    if pose == "stagger":
        blade = rest.blade and (105.0, rest.blade[1])
        return Posture(0.7, 0, 16 * math.sin(frame / 3), -0.5, (0.3, -1.45), (0.15, 1.4), blade)
    if pose == "mantle":
        return rest._replace(stride=round(math.sin(frame / 3)), lean=0.4, left=(1.5, -0.6), right=(1.5, 0.6))
    if agent.height:
        return rest._replace(stride=1.0, left=(0.2, -1.35), right=(0.2, 1.35))
    return rest


def at_angle(degrees: float, length: float) -> Point:
    return length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))


def walking_posture(agent: AgentView) -> Posture:
    if (legs := agent.legs) == "idle":
        return Posture()
    cells, pace = agent.world.bodies.cells, _STEPS["sprint" if legs == "run" else agent.gait]
    stride = round(3 * math.sin(agent.world.frame * pace + agent.row)) / 3
    # Legs point where it goes, or just away from there when it backs off.
    way = math.degrees(math.atan2(cells["vy"][agent.row], cells["vx"][agent.row]))
    heading = (way - agent.facing + 100) % 180 - 100
    return Posture(stride, heading, 7 * stride, 0, (0.55 + 0.4 * stride, -0.78), (0.55 - 0.4 * stride, 0.78))
