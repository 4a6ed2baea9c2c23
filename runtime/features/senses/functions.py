"""The functions of expressions that use sight."""

from behaviours.expressions.functions import expression_function
from behaviours.keys.types import Actor, Point
from behaviours.senses.perceiving import senses_of
from levels.vectors import lengths
from runtime.features.senses.game_fields import SpottedState
from runtime.features.senses.perceiving import can_see
from runtime.kernels.hills import ground_at
from runtime.snapshots.entities import AgentView


@expression_function
def nearest_in_sight(agent: AgentView, tag: str) -> Actor | None:
    """The nearest entity with that tag in this agent's cone."""
    world, sight = agent.world, senses_of(agent).sight
    if sight is None:
        return None
    (x, y), bodies = agent.at, world.bodies.rows
    gaps = lengths(bodies["x"] - x, bodies["y"] - y)
    reach = (sight.reach + 1) * (1 - bodies["range_cut"].clip(max=0))
    for row in sorted((bodies["present"] & (gaps <= reach)).nonzero()[0].tolist(), key=gaps.item):
        other = world.entities[world.ids[row]]
        if other is not agent and tag in other.tags and can_see(agent, other.id):
            return Actor(other.id)
    return None


@expression_function
def ground_height(agent: AgentView, place: Point) -> float:
    """The height of the hills there, in metres. It is 0 in a level with none."""
    terrain = agent.world.grid.terrain
    return ground_at(terrain.elevation, float(place[0]), float(place[1])) if terrain else 0.0


@expression_function
def times_spotted(agent: AgentView) -> int:
    """How often an alert enemy has seen a player, who had been out of sight for 10 s."""
    return SpottedState.of(agent.world.game_state).times_spotted
