"""The events of things. A change to one of their keys is a write, as to any other key."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark


class ItemChange(EventKind, frozen=True):
    """The kind of event whose detail is an agent, and how many of an item it has gained."""

    def words(self, event: Event, it: str, detail: str) -> str:
        agent, count = event.detail
        return f"{agent} {'gets' if count > 0 else 'gives up'} the {it}"


EVENTS = (
    EventKind("reserved", "moves", "reserves {it}, to {detail}"),
    EventKind("using", "moves", "begins to use {it}: {detail}", "running"),
    EventKind(
        "used_thing", "moves", "uses {it}: {detail}", "success", Mark("stimulus", "success"), writer="a use"
    ),
    EventKind("released", "moves", "lets go of {it}", gives_reason=True, writer="leaving a thing"),
    EventKind("use_refused", "moves", "cannot use {it}", "failure", gives_reason=True),
    ItemChange("item", "moves", "the {it} changes hands"),
    EventKind("wire_loop", "moves", "the wires from {it} go round in a loop, which is cut short", "failure"),
    EventKind("wire_fault", "moves", "a wire cannot set {it}", "failure", gives_reason=True),
)
