"""The events of light. A lamp that goes out is a write to its key."""

from behaviours.trace.kinds import EventKind

EVENTS = (
    EventKind("torch", "moves", "{it}'s torch {detail}", writer="working a torch"),
    EventKind("doused", "moves", "{detail} puts out {it}", writer="a dousing"),
)
