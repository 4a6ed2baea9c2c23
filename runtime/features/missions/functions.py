"""The functions of expressions that ask about missions and loot."""

from behaviours.expressions.functions import expression_function
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.progress import loot_taken
from runtime.snapshots.entities import AgentView


@expression_function
def mission_done(agent: AgentView, mission: str) -> bool | None:
    """Whether the mission with that id is done."""
    world = agent.world
    return mission in MissionState.of(world.game_state).done if mission in world.level.missions else None


@expression_function
def mission_failed(agent: AgentView, mission: str) -> bool | None:
    """Whether the mission with that id has failed."""
    world = agent.world
    return mission in MissionState.of(world.game_state).failed if mission in world.level.missions else None


@expression_function
def loot(agent: AgentView) -> int:
    """The worth of all that the players have taken in this level."""
    return loot_taken(agent.world)
