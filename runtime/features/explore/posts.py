"""Whether an agent is at its post: on its patrol, or where it started."""

import math

from behaviours.bodies.patrols import current_waypoint
from behaviours.engine.node import Node
from runtime.kernels.bodies import WALKING
from runtime.world.entities import Agent
from runtime.world.goals import goal_of

_NEAR = 1.5  # Metres. Someone else may stand on the very spot.
# While one of these runs, the agent is where its duty takes it. By name, since a feature may be left out.
_DUTIES = frozenset({"NextWaypoint", "WalkPatrol", "FollowRoutine", "HoldFormation"})


def walks_a_patrol(agent: Agent) -> bool:
    """It has set out on one, and has somewhere still to go."""
    patrol, progress = agent.patrol, agent.progress
    return patrol is not None and len(patrol.points) > 1 and progress.index >= 0 and not progress.finished


def is_at_post(agent: Agent) -> bool:
    """One that is on its way there counts, and one that has stopped on its patrol does not."""
    if any(node.plan.cls.__name__ in _DUTIES for node in running_nodes(agent)):
        return True
    waypoint = current_waypoint(agent)
    post = waypoint.at if waypoint else agent.placement.at
    if agent.world.bodies.cells["moving"][agent.row] == WALKING:
        return math.dist(goal_of(agent).at, post) < 0.1
    places = () if walks_a_patrol(agent) else (post, agent.placement.at)
    return any(math.dist(agent.at, place) <= _NEAR for place in places)


def running_nodes(agent: Agent) -> list[Node]:
    return list(agent.mind.running()) if agent.mind else []
