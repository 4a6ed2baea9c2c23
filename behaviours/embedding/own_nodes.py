"""Makes a game's own class a node type whose exceptions are caught, and whose attributes are saved.

A project's nodes are also timed, by a signal. That is no library's to do in someone else's process.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from behaviours.custom.definitions import note_game_class
from behaviours.custom.guarding import Fault
from behaviours.custom.plain import adapted
from behaviours.custom.wrapping import catching_faults, checking_keys, recover, saving_subclass
from behaviours.engine.mind import Mind
from behaviours.engine.part import Part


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
                return call(part)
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
    """As `save_parts`, with only what the engine keeps of the game's own, which a trace has as text."""
    return {
        address: data
        for address, part in mind.parts.items()
        if (data := _engines_share(part) if part.is_own else part.save())
    }


def _engines_share(part: Any) -> dict[str, Any]:
    base: Any = next(one for one in type(part).__mro__ if one.__module__.startswith("behaviours.engine."))
    part.state_fields = {}
    try:
        data: dict[str, Any] = base.save(part)
    finally:
        del part.state_fields
    return data
