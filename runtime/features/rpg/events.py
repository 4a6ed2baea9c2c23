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
    EventKind("coins", "combat", "{it} coins are picked up", "success"),
    EventKind("talked", "combat", "the hero talks to {it}"),
    EventKind("quest_accepted", "combat", "the quest {it} is accepted", "running"),
    EventKind("quest_advanced", "combat", "the quest {it} moves on"),
    EventKind("quest_ready", "combat", "the quest {it} is ready to hand in", "success"),
    EventKind("quest_paid", "combat", "the quest {it} is paid for", "success"),
    EventKind("bought", "combat", "the hero buys {it}"),
    EventKind("sold", "combat", "the hero sells {it}"),
)
