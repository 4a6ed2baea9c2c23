"""The events of missions and loot."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("mission", "commands", "the mission {it} is {detail}", "success"),
    EventKind("loot_taken", "commands", "loot worth {detail} is taken: {it}", "success"),
)
