"""The kinds of event that moves and turns have."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("displace", "nodes", "{it} loses the {detail} channel", "running"),
    EventKind("arrived", "moves", "arrives"),
    EventKind("turned", "moves", "has turned"),
    EventKind("gave_up", "moves", "gives up", "failure", gives_reason=True),
)
