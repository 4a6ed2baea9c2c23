"""The events of missions and loot."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("mission", "commands", "the mission {it} is {detail}", "success"),
    EventKind("zone_holder", "commands", "the zone of the mission {it} is {detail}"),
    EventKind("loot_taken", "commands", "loot worth {detail} is taken: {it}", "success"),
)
