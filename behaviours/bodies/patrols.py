"""Where each agent has got to on its patrol."""

from __future__ import annotations

import math

from behaviours.bodies.body import Body
from behaviours.keys.types import Point
from behaviours.projects.placements import Patrol, Waypoint

# An agent this near its waypoint has reached it, however it came there.
NEAR = 0.5


def current_waypoint(agent: Body) -> Waypoint | None:
    patrol = agent.patrol
    return patrol.points[agent.progress.index] if patrol and agent.progress.index >= 0 else None


def is_waypoint(agent: Body, goal: Point) -> bool:
    """Whether that is the one that it is heading for. A goal on a wall's edge is moved by a hair."""
    waypoint = current_waypoint(agent)
    return waypoint is not None and math.dist(waypoint.at, goal) < 1e-6


def note_arrival(agent: Body, goal: Point) -> None:
    """A move to the waypoint reaches it, even one that stops well short by its `within`."""
    if is_waypoint(agent, goal):
        agent.progress.reached = math.dist(agent.at, goal)


def is_at(agent: Body, waypoint: Waypoint) -> bool:
    return math.dist(agent.at, waypoint.at) <= NEAR + (agent.progress.reached or 0.0)


def advance(agent: Body, patrol: Patrol) -> bool:
    """Moves on to the next waypoint. False if the patrol is walked once and has none left."""
    progress, count = agent.progress, len(patrol.points)
    if patrol.mode != "ping_pong":
        progress.direction = 1
    elif not 0 <= progress.index + progress.direction < count:
        progress.direction = -progress.direction
    if patrol.mode == "once" and progress.index == count - 1:
        progress.finished = True
        return False
    progress.index = (progress.index + progress.direction) % count
    progress.reached = None
    return True


def follow_edit(agent: Body, old: Patrol | None) -> None:
    """Keeps an agent heading for the same waypoint when its patrol is edited, wherever that has moved."""
    new, progress = agent.patrol, agent.progress
    if new == old or progress.index < 0:
        return
    progress.finished = False
    if new is None or old is None:
        progress.index, progress.reached = -1, None
        return
    was, places = old.points[progress.index].at, [point.at for point in new.points]
    if len(new.points) != len(old.points) and was in places:
        progress.index = places.index(was)
    progress.index = min(progress.index, len(places) - 1)
    if places[progress.index] != was:
        progress.reached = None
        key = agent.mind.keys.get(progress.key) if agent.mind else None
        if key and key.value == was:
            key.set(places[progress.index])
