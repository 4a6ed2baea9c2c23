"""Makes a game's own class a node type whose exceptions are caught, and whose attributes are saved.

A project's nodes are also timed, by a signal. That is no library's to do in someone else's process.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from py_trees.common import Status

from behaviours.custom.definitions import note_game_class
from behaviours.custom.guarding import Fault
from behaviours.custom.plain import adapted
from behaviours.custom.wrapping import catching_faults, checking_keys, recover, saving_subclass
from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan


@cache  # A node keeps its state through an edit only if its type stays the same.
def guarded_type(cls: Any) -> type[Part]:
    """`cls` is a task, condition or service, or a plain py_trees behaviour."""
    module = sys.modules.get(cls.__module__)
    note_game_class(cls, module or cls)
    source = Path(getattr(module, "__file__", None) or f"<{cls.__module__}>")
    base = cls if issubclass(cls, Part) else adapted(cls)
    own = saving_subclass(base, source.name, unshares=False)
    has_keys = any(param.role == "key" for param in base.params.values())

    def catching(method: Callable[..., Any], name: str) -> Callable[..., Any]:
        call = partial(checking_keys, method) if has_keys else method

        def caught(part: Any, *arguments: Any) -> Any:
            try:
                return call(part, *arguments)
            except Exception as error:
                return recover(part, name, Fault(error, source.parent, source))

        def update(part: Any) -> Any:
            if part._fault:  # Its `initialise` or `setup` raised.
                reason, part._fault = part._fault, ""
                return part.fail(reason)
            try:
                if type(status := call(part)) is Status:
                    return status
                raise TypeError(f"update returned {status!r}, not RUNNING, SUCCESS or FAILURE")
            except Exception as error:
                return recover(part, name, Fault(error, source.parent, source))

        return update if name == "update" else caught

    return catching_faults(own, catching)


def carry_attributes(old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """After an edit, the game's nodes hold the very objects that they did, saveable or not."""
    for address, part in new.items():
        if part.is_own and (before := old.get(address)) and before.plan.cls is part.plan.cls:
            (source, skipping), (target, _) = before.undeclared(), part.undeclared()
            if source is not before and not part.plan.same_settings(before.plan):
                continue  # A plain behaviour's attributes may be its constructor's arguments.
            for name, value in vars(source).items():
                is_state = name not in skipping or name in part.state_fields
                if is_state and getattr(value, "__self__", value) is not source:
                    vars(target)[name] = value


def parts_for_viewing(mind: Mind) -> dict[str, Any]:
    """What a viewer reads of `save_parts`, at a third of the cost. The game's own state goes as text."""
    parts, saved = mind.parts, {}
    for address, is_node, fields in _shown_parts(mind.plan):
        part: Any = parts[address]
        data = {}
        for name, usual in fields:
            if (value := getattr(part, name)) != usual:
                data[name] = value
        if is_node and (outcome := part.outcome):
            data["status"] = outcome
            if part.feedback_message:
                data["feedback_message"] = part.feedback_message
            if outcome == "refused":
                data["refused_by"] = part.decorated_node.refused_by.plan.address
        if data:
            saved[address] = data
    return saved


@lru_cache(64)
def _shown_parts(plan: TreePlan) -> list[tuple[str, bool, list[tuple[str, Any]]]]:
    """The address of each that has anything to show, whether it is a node, and its fields' defaults."""
    found = []
    for address, one in plan.parts.items():
        fields = [(name, field.default) for name, field in one.cls.state_fields.items()]
        fields = [] if one.cls.is_own else [*fields, *((name, None) for name in one.bound)]
        if fields or issubclass(one.cls, Node):
            found.append((address, issubclass(one.cls, Node), fields))
    return found
