"""The events of bodies and of carrying."""

from behaviours.trace.kinds import EventKind, Mark

EVENTS = (
    EventKind(
        "knocked_out",
        "combat",
        "is knocked out by {it}",
        "failure",
        Mark("loss", "running"),
        by_subject={"": "is knocked out"},
    ),
    EventKind("withstood", "combat", "is not knocked out by {it}", "running", gives_reason=True),
    EventKind("fell", "combat", "lies {it}", "failure", writer="a fall"),
    EventKind(
        "woke",
        "combat",
        "is woken by {it}",
        "success",
        Mark("stimulus", "success"),
        by_subject={"": "comes round"},
    ),
)
