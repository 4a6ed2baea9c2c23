"""The event of a match."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind(
        "round",
        "commands",
        "round {detail} is won by {it}",
        "success",
        by_subject={"": "round {detail} is drawn"},
    ),
)
