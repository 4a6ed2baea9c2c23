"""The events of choosing a squad."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("squad", "commands", "the squad is {it}"),
    EventKind("left_out", "commands", "is left out of the squad"),
)
