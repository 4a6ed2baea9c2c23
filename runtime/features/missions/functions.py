"""The function of expressions that asks about missions."""

from behaviours.expressions.functions import expression_function
from runtime.features.missions.game_fields import MissionState
from runtime.snapshots.entities import AgentView


@expression_function
def mission_done(agent: AgentView, mission: str) -> bool | None:
    """Whether the mission with that id is done."""
    world = agent.world
    return mission in MissionState.of(world.game_state).done if mission in world.level.missions else None
