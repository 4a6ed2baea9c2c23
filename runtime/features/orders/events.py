"""The event of an order."""

from behaviours.trace.kinds import EventKind

_STANCES = {"hold_fire": "gets the order: hold fire", "fire_at_will": "gets the order: fire at will"}

EVENTS = (
    EventKind(
        "order",
        "commands",
        "gets the order: {it} {detail}",
        "task",
        by_subject=_STANCES,
        without_detail="gets the order: {it}",
        writer="an order",
    ),
)
