"""The function by which expressions read the light."""

from behaviours.expressions.functions import expression_function
from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView


@expression_function
def light_at(agent: AgentView, place: Point) -> float | None:
    """The light there, from 0 to 1. In a level with no lighting, it is light()."""
    return agent.surroundings.light_at(place)
