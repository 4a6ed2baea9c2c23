"""The events of formations."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("took_place", "moves", "takes {detail} with {it}"),
    EventKind("waits_for", "moves", "slows for {it}", without_detail="no longer slows for {it}"),
    EventKind(
        "fell_in",
        "moves",
        "falls into file behind {it}",
        without_detail="has room for its place with {it} again",
    ),
    EventKind("place", "", "has a place with {it}", without_detail="leaves {it}", keeps="places"),
)
