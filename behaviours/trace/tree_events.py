"""The events of nodes and keys, of agents' coming and going, and of commands."""

from behaviours.engine.events import Event
from behaviours.trace.faults import Raised
from behaviours.trace.kinds import EventKind, Mark

_ABORT = Mark("abort", "failure")


class _Fault(EventKind, frozen=True):
    """The kind whose detail is a traceback, of which a sentence needs only the cause and the place."""

    def words(self, event: Event, it: str, detail: str) -> str:
        return super().words(event, it, str(Raised.of(event)))


EVENTS = (
    EventKind("start", "nodes", "{it} starts", "text"),
    EventKind("success", "nodes", "{it} succeeds", "success"),
    EventKind("failure", "nodes", "{it} fails", "failure", gives_reason=True),
    EventKind("abort", "nodes", "{it} is aborted", "failure"),
    EventKind("halt", "nodes", "{it} is aborted between passes", "failure"),
    EventKind("refuse", "nodes", "{it} refuses", gives_reason=True),
    EventKind("refuse_again", "nodes", "{it} refuses again"),
    EventKind("test", "", "{it} is tested, and gives {detail}"),
    EventKind("admit", "", "{it} is let in by its conditions"),
    EventKind("allow", "nodes", "{it} now allows it", "accent"),
    EventKind("preempt", "nodes", "{it} takes over", "running", _ABORT),
    EventKind("interrupt", "nodes", "{it} {detail}", "running", _ABORT),
    EventKind("tick", "nodes", "{it} runs", "service"),
    EventKind("skip", "nodes", "{it} has no item to run for, and ends in {detail}"),
    EventKind("outscore", "nodes", "{it} takes over with a score of {detail}", "running", _ABORT),
    EventKind("transition", "nodes", "{it} is taken", "running", Mark("transition", "text")),
    # The subject of these two is a machine, and the detail its state. A leaving's basis is its transition.
    EventKind("enter", "", "{it} enters {detail}"),
    EventKind("leave", "", "{it} leaves {detail}"),
    # Its basis is the outer machines to which no transition could lead, since one was under way.
    EventKind("no_transition", "", "{it} ends in {detail}, and no transition is taken"),
    _Fault("fault", "nodes", "{it} raised an error: {detail}", "failure", Mark("fault", "failure")),
    EventKind("write", "keys", "{it} ← {detail}", "accent"),
    EventKind("fire", "keys", "{it} fires, with {detail}", "accent"),
    EventKind("consume", "keys", "uses up {it}", "accent"),
    EventKind("suspend", "nodes", "stops its tree", without_detail="starts its tree again"),
    EventKind("possess", "commands", "is possessed", "task", without_detail="is given back to its tree"),
    EventKind("edit", "commands", "takes up an edit to {it}", "task", Mark("edit", "task"), writer="an edit"),
    EventKind("spawn", "commands", "enters the world", writer="its starting value"),
    EventKind("gone", "commands", "leaves the world", writer="a removal"),
    EventKind("command", "commands", "the command {it} is given", mark=Mark("edit", "text"), writer="a poke"),
    EventKind("reject", "commands", "the command {it} is rejected", "failure", gives_reason=True),
    EventKind("revise", "commands", "{it} is edited", "task", writer="an edit"),
)
