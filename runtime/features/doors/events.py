"""The event of a door."""

from behaviours.trace.kinds import EventKind

EVENTS = (EventKind("door", "moves", "the door {it} opens", without_detail="the door {it} shuts"),)
