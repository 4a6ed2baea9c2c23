"""The event of a mission."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("mission", "commands", lambda event, it: f"the mission {it} is {event.detail}", "success"),
)
