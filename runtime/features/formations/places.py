"""Who follows whom, in the present and the past."""

from behaviours.keys.types import Point
from runtime.features.formations.agent_fields import Following, Place
from runtime.snapshots.entities import AgentView


def place_of(agent: AgentView) -> tuple[AgentView, Place, Point] | None:
    """Its leader, its place and where that now is."""
    for own, place in (Following.of(agent.state).places or {}).items():
        if leader := agent.world.agents.get(own):
            return leader, place, (leader.at[0] + place.offset[0], leader.at[1] + place.offset[1])
    return None


def followers_of(leader: AgentView) -> list[AgentView]:
    """It asks every agent, so it is for the one that is watched."""
    return [
        one for one in leader.world.agents.values() if leader.id in (Following.of(one.state).places or {})
    ]
