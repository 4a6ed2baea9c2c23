"""The events of an RPG."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("afflicted", "combat", "gains the status {it}", "running"),
    EventKind("relieved", "combat", "loses the status {it}"),
    EventKind("shrugged", "combat", "shrugs off {it}"),
    EventKind("summon", "combat", "{it} is summoned or dismissed"),
    EventKind("level_up", "combat", "{it} gains a level", "success"),
    EventKind("drop", "combat", "{it} is dropped"),
    EventKind("loot", "combat", "{it} is picked up", "success"),
)
