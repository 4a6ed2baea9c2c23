"""BehaviorTree.CPP's built-in nodes, and the type and parameters that each has here. Read both ways."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from behaviours.btcpp.markup import Element

# The tags that name a node by its ID attribute.
CATEGORIES = ("Action", "Condition", "Control", "Decorator")
SUBTREES = ("SubTree", "SubTreePlus")
SHARING = ("_autoremap", "__autoremap", "__shared_blackboard")
# What a subtree calls the top tree's key, which BehaviorTree.CPP writes with an @.
GLOBAL = "global."
# What 4.10 refuses in the name of a tree, a type of node or a port.
FORBIDDEN = re.compile(r"""[\x00-\x20\x7f<>&"'/\\:*?|.]""")
# No node of the program's own can have one of these as its tag.
RESERVED = ("root", "Root", "BehaviorTree", *CATEGORIES, *SUBTREES)

PortKind = Literal["int", "float", "bool", "condition", "script", "result", "key", "other"]


class Port(NamedTuple):
    """A port of a built-in BehaviorTree.CPP node, and the parameter that it maps to."""

    name: str
    param: str
    kind: PortKind
    required: bool = True
    in_3: str = ""  # Its name in format 3, if that differs.


class BuiltIn(NamedTuple):
    """A built-in BehaviorTree.CPP node, as the node type and parameters that it maps to."""

    type: str
    ports: tuple[Port, ...] = ()
    fixed: Mapping[str, Any] = {}  # Parameters that follow from its ID.
    formats: tuple[int, ...] = (3, 4)  # Those that it is written in. All are read in either.


def _switch(cases: int) -> BuiltIn:
    names = ("variable", *(f"case_{number + 1}" for number in range(cases)))
    return BuiltIn("Switch", tuple(Port(name, "", "other", False) for name in names))


_LOOP = (
    Port("queue", "queue", "other"),
    Port("value", "item", "key", False),
    Port("if_empty", "if_empty", "result", False),
)
_ENTRY = (Port("entry", "key", "key"),)
_ATTEMPTS = (Port("num_attempts", "count", "int"),)
_COMPARED = (
    Port("value_A", "", "other"),
    Port("value_B", "", "other"),
    Port("return_on_mismatch", "otherwise", "result", False),
)
# The type of the values that each of these works on.
QUEUES = {"LoopInt": "int", "LoopDouble": "float", "LoopBool": "bool", "LoopString": "string"}
CHECKS = {name.replace("Loop", "BlackboardCheck"): kind for name, kind in QUEUES.items()}

BUILT_INS = {
    "Sequence": BuiltIn("SkippingSequence", (), {"pauses": False}),
    "AsyncSequence": BuiltIn("SkippingSequence", (), {"pauses": True}, (4,)),
    "Fallback": BuiltIn("SkippingFallback", (), {"pauses": False}),
    "AsyncFallback": BuiltIn("SkippingFallback", (), {"pauses": True}, (4,)),
    "SequenceWithMemory": BuiltIn("SequenceWithMemory", (), {"pauses": True}, (4,)),
    "SequenceStar": BuiltIn("SequenceWithMemory", (), {"pauses": False}, (3,)),
    "ReactiveSequence": BuiltIn("ReactiveSequence"),
    "ReactiveFallback": BuiltIn("ReactiveFallback"),
    "IfThenElse": BuiltIn("IfThenElse"),
    "WhileDoElse": BuiltIn("WhileDoElse"),
    "TryCatch": BuiltIn("TryCatch", (Port("catch_on_halt", "catch_on_halt", "bool", False),), {}, (4,)),
    "Parallel": BuiltIn(
        "SkippingParallel",
        (
            Port("success_count", "successes", "int", False, "success_threshold"),
            Port("failure_count", "failures", "int", False, "failure_threshold"),
        ),
    ),
    "ParallelAll": BuiltIn("ParallelAll", (Port("max_failures", "failures", "int", False),), {}, (4,)),
    **{f"Switch{cases}": _switch(cases) for cases in range(2, 7)},
    "Inverter": BuiltIn("ChangeResult", (), {"to": "inverse"}),
    "ForceSuccess": BuiltIn("ChangeResult", (), {"to": "success"}),
    "ForceFailure": BuiltIn("ChangeResult", (), {"to": "failure"}),
    "Repeat": BuiltIn("Repeat", (Port("num_cycles", "count", "int"),)),
    "RetryUntilSuccessful": BuiltIn("RetryUntilSuccessful", _ATTEMPTS),
    "RetryUntilSuccesful": BuiltIn("RetryUntilSuccessful", _ATTEMPTS, {}, ()),
    "KeepRunningUntilFailure": BuiltIn("KeepRunningUntilFailure"),
    "Timeout": BuiltIn("Timeout", (Port("msec", "msec", "float"),)),
    "Delay": BuiltIn("Delay", (Port("delay_msec", "msec", "float"),)),
    "RunOnce": BuiltIn("RunOnce", (Port("then_skip", "then_skip", "bool", False),), {}, (4,)),
    "Precondition": BuiltIn(
        "Precondition",
        (Port("if", "condition", "condition"), Port("else", "otherwise", "result", False)),
        {"retests": False},
        (4,),
    ),
    **dict.fromkeys(CHECKS, BuiltIn("Precondition", _COMPARED, {"retests": True}, ())),
    **dict.fromkeys(QUEUES, BuiltIn("LoopQueue", _LOOP, {}, (4,))),
    "SkipUnlessUpdated": BuiltIn("WhenUpdated", _ENTRY, {"otherwise": "skipped"}, (4,)),
    "WaitValueUpdate": BuiltIn("WhenUpdated", _ENTRY, {"otherwise": "running"}, (4,)),
    "WasEntryUpdated": BuiltIn("WasEntryUpdated", _ENTRY, {}, (4,)),
    "AlwaysSuccess": BuiltIn("AlwaysSuccess"),
    "AlwaysFailure": BuiltIn("AlwaysFailure"),
    "Script": BuiltIn("Assign", (Port("code", "script", "script"),), {}, (4,)),
    "ScriptCondition": BuiltIn("ScriptCondition", (Port("code", "condition", "condition"),), {}, (4,)),
    "Sleep": BuiltIn("Sleep", (Port("msec", "msec", "float"),), {}, (4,)),
    "SetBlackboard": BuiltIn("SetKey", (Port("value", "", "other"), Port("output_key", "key", "key"))),
    "UnsetBlackboard": BuiltIn("SetKey", (Port("key", "key", "key"),), {}, ()),
}
# The decorator that stands for each ChangeResult, where nothing can be skipped.
MODIFIERS = {"Inverter": "Invert", "ForceSuccess": "ForceSuccess", "ForceFailure": "ForceFailure"}


class Hook(NamedTuple):
    """A pre- or post-condition."""

    type: str
    param: Literal["condition", "script"]
    fixed: Mapping[str, str] = {}


# In the order that a node lists them: the last script runs first, and the first condition is tested first.
HOOKS = {
    "_post": Hook("Afterwards", "script", {"when": "end"}),
    "_onSuccess": Hook("Afterwards", "script", {"when": "success"}),
    "_onFailure": Hook("Afterwards", "script", {"when": "failure"}),
    "_onHalted": Hook("Afterwards", "script", {"when": "abort"}),
    "_failureIf": Hook("Unless", "condition", {"then": "failure"}),
    "_successIf": Hook("Unless", "condition", {"then": "success"}),
    "_skipIf": Hook("Unless", "condition", {"then": "skipped"}),
    "_while": Hook("While", "condition"),
}


def id_of(element: Element) -> str:
    """A node's type, in either way of writing it. For a subtree, the tree's ID."""
    return element.attributes.get("ID", element.tag) if element.tag in CATEGORIES + SUBTREES else element.tag


def ports_of(element: Element) -> dict[str, str]:
    own = ("name", "ID")
    return {name: text for name, text in element.attributes.items() if name not in own and name[0] != "_"}
