"""The event of a change of weather."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("weather", "senses", "the weather turns to {it}", by_subject={"clear": "the weather clears"}),
)
