"""The functions of expressions that ask about routines and the time of day."""

from behaviours.expressions.functions import expression_function
from runtime.features.routines.archetype_fields import Timetable
from runtime.features.routines.clock import CLOCK, Clock
from runtime.snapshots.entities import AgentView


def _wake_at(agent: AgentView, *hours: float) -> None:
    if clock := Clock.find(agent.world):
        for one in hours:
            clock.wake_at(agent, one % 24)


@expression_function
def has_routine(agent: AgentView) -> bool:
    """Whether this agent has a routine."""
    return bool(Timetable.of(agent.spec.archetype).routine)


def hour(agent: AgentView) -> float:
    """The time of day, from 0 up to 24. In a level with no daylight, it is 12."""
    return agent.world.hour


def hour_between(agent: AgentView, start: float, end: float) -> bool:
    """Whether it is from the first hour up to the second, as in hour_between(22, 6) across midnight."""
    _wake_at(agent, start, end)
    now, first, last = agent.world.hour, start % 24, end % 24
    return end - start >= 24 or (first <= now < last if first <= last else not last <= now < first)


# An ordering can change at the other side's hour, and at midnight.
HOUR = expression_function(hour)._replace(
    wakes_by=CLOCK, compared=lambda agent, other: _wake_at(agent, other, 0)
)
HOUR_BETWEEN = expression_function(hour_between)._replace(wakes_by=CLOCK)
