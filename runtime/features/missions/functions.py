"""The functions of expressions that ask about missions and loot."""

from behaviours.expressions.functions import expression_function
from levels.missions import CONTESTS
from runtime.features.missions.contests import contest_of, shares_of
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
def zone_holder(agent: AgentView, mission: str) -> str | None:
    """Who has the zone of a mission to capture or defend: 'nobody', 'players', 'enemies' or 'contested'."""
    found = agent.world.level.missions.get(mission)
    return contest_of(agent.world, mission).holder if found and found.kind in CONTESTS else None


@expression_function
def zone_progress(agent: AgentView, mission: str) -> float | None:
    """How much of its time a mission to capture or defend has been held for, from 0 to 1."""
    found = agent.world.level.missions.get(mission)
    return shares_of(contest_of(agent.world, mission), found)[0] if found and found.kind in CONTESTS else None


@expression_function
def loot(agent: AgentView) -> int:
    """The worth of all that the players have taken in this level."""
    return loot_taken(agent.world)
