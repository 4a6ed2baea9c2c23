"""The functions by which expressions read the weather."""

from behaviours.expressions.functions import expression_function
from runtime.features.weather.traits import weather_of
from runtime.snapshots.entities import AgentView


@expression_function
def weather_is(agent: AgentView, kind: str) -> bool:
    """Whether the weather is mostly 'clear', 'rain', 'fog', 'snow', 'wind' or 'storm'."""
    return weather_of(agent.world).kind == kind


@expression_function
def weather_sight(agent: AgentView) -> float:
    """The share of each sight range that the weather leaves."""
    return weather_of(agent.world).sight


@expression_function
def weather_hearing(agent: AgentView) -> float:
    """The share of its usual distance that a noise carries in this weather."""
    return weather_of(agent.world).hearing
