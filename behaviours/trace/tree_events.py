"""The events of nodes and keys."""

from behaviours.engine.events import Event
from behaviours.trace.faults import Raised
from behaviours.trace.kinds import EventKind, Mark

_ABORT = Mark("abort", "failure")


def _fault(event: Event, node: str) -> str:
    return f"{node} raised an error: {Raised.of(event)}"


def _possess(event: Event, _: str) -> str:
    return "is possessed" if event.detail else "is given back to its tree"


EVENTS = (
    EventKind("start", "nodes", "{it} starts", "text"),
    EventKind("success", "nodes", "{it} succeeds", "success"),
    EventKind("failure", "nodes", "{it} fails", "failure", gives_reason=True),
    EventKind("abort", "nodes", "{it} is aborted", "failure"),
    EventKind("halt", "nodes", "{it} is aborted between passes", "failure"),
    EventKind("refuse", "nodes", "{it} refuses", gives_reason=True),
    EventKind("allow", "nodes", "{it} now allows it", "accent"),
    EventKind("preempt", "nodes", "{it} takes over", "running", _ABORT),
    EventKind("interrupt", "nodes", "{it} {detail}", "running", _ABORT),
    EventKind("tick", "nodes", "{it} runs", "service"),
    EventKind("skip", "nodes", "{it} has no item to run for, and ends in {detail}"),
    EventKind("outscore", "nodes", "{it} takes over with a score of {detail}", "running", _ABORT),
    EventKind("fault", "nodes", _fault, "failure", Mark("fault", "failure")),
    EventKind("write", "keys", "{it} ← {detail}", "accent"),
    EventKind("fire", "keys", "{it} fires, with {detail}", "accent"),
    EventKind("consume", "keys", "uses up {it}", "accent"),
    EventKind("possess", "commands", _possess, "task"),
    EventKind("edit", "commands", "takes up an edit to {it}", "task", Mark("edit", "task"), writer="an edit"),
)
