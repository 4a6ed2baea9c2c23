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
    EventKind("no_knockout", "combat", "does not knock {it} out", "failure", gives_reason=True),
    EventKind("lifted", "moves", "picks up {it}", "task"),
    EventKind("looted", "moves", "takes {detail} from {it}", "task"),
    EventKind("set_down", "moves", "puts down {it}", gives_reason=True),
    EventKind("stowed", "moves", "hides {it} in {detail}", "task"),
    EventKind("uncovered", "moves", "finds {it} in {detail}", "success", Mark("stimulus", "success")),
    EventKind("not_handled", "moves", "gives up on {it}", "failure", gives_reason=True),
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
