"""The event of a mission."""

from behaviours.trace.kinds import EventKind

EVENTS = (EventKind("mission", "commands", "the mission {it} is {detail}", "success"),)
