"""The event of a pose."""

from behaviours.trace.kinds import EventKind

EVENTS = (EventKind("posed", "moves", "takes the pose {it}"),)
