"""The node types and kinds of event that the trace of a BehaviorTree.CPP program declares."""

from behaviours.custom.stand_ins import Declaration
from behaviours.trace.header import Declarations
from behaviours.trace.kinds import EventKind, Mark

AGENT = "program"  # The trace's one agent, and the name of its tree and its blackboard.
FOUND = "found"  # As an event's basis: it is from a list of statuses, and happened at some earlier time.
FORCED = "forced"  # The mapping of the agent's state that has each node's forced result.

_PORTS = {"name": "ports", "role": "ports", "default": None, "doc": "Its attributes in the program's XML."}


def _node(kind: str, what: str, icon: str) -> Declaration:
    return Declaration(
        kind, f"{what} of a BehaviorTree.CPP program, which runs it.", icon, "{ports}", [_PORTS]
    )


# They are the same for every tree, since a program may come back with another one.
_NODES = {
    "CppAction": _node("task", "An action", "lightning-bolt-outline"),
    "CppCondition": _node("task", "A condition", "help-rhombus-outline"),
    "CppSequence": _node("composite", "A sequence", "arrow-right-bold"),
    "CppFallback": _node("composite", "A fallback", "help"),
    "CppParallel": _node("composite", "A parallel node", "arrow-split-horizontal"),
    "CppControl": _node("composite", "A control node", "source-branch"),
    "CppDecorator": _node("composite", "A decorator", "rhombus-outline"),
    "CppSubtree": _node("composite", "A subtree", "file-tree"),
}
_TROUBLE, _CHANGE = Mark("fault", "failure"), Mark("edit", "task")
_EVENTS = [
    EventKind("before_tick", "nodes", "{it} is about to be ticked", "accent"),
    EventKind("after_tick", "nodes", "{it} has been ticked", "accent"),
    EventKind("skipped", "nodes", "{it} is skipped"),
    EventKind("unseen", "nodes", "{it} has ended, and its result was not reported"),
    EventKind(
        "force",
        "nodes",
        "{it} is forced to end in {detail} at every tick",
        "task",
        _CHANGE,
        without_detail="{it} is no longer forced",
        keeps=FORCED,
    ),
    EventKind("force_once", "nodes", "{it} is forced to end in {detail} this time", "task", _CHANGE),
    EventKind("lost", "commands", "has lost transitions; its statuses are read afresh", "failure", _TROUBLE),
    EventKind("disconnect", "commands", "has gone", "failure", _TROUBLE),
    EventKind("reconnect", "commands", "is back, with {detail}", "task", _CHANGE),
    EventKind("omitted", "commands", "{detail}", "task", _CHANGE),
]
DECLARATIONS = Declarations(_NODES, {}, _EVENTS)
