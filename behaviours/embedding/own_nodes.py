"""Makes a game's own class a node type whose exceptions are caught, and whose attributes are saved.

A project's nodes are also timed, by a signal. That is no library's to do in someone else's process.
"""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from behaviours.custom.guarding import Fault
from behaviours.custom.plain import adapted
from behaviours.custom.wrapping import catching_faults, checking_keys, recover, saving_subclass
from behaviours.engine.mind import Mind
from behaviours.engine.part import Part


@cache  # A node keeps its state through an edit only if its type stays the same.
def guarded_type(cls: Any) -> type[Part]:
    """`cls` is a task, condition or service, or a plain py_trees behaviour."""
    source = Path(getattr(sys.modules.get(cls.__module__), "__file__", None) or f"<{cls.__module__}>")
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
