"""Makes a node, decorator or service that works as soon as it is added."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from behaviours.assets.files import Document
from behaviours.engine.declaring import REQUIRED, Param
from behaviours.engine.part import Part
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType
from studio.documents.changes import ABSENT, value_at
from studio.documents.machines import MACHINE

Assets = Mapping[str, Sequence[str]]  # The names that can be chosen, by kind.
_ACTOR = ValueType("actor")


def new_part(
    cls: type[Part], keys: Mapping[str, KeySpec], assets: Assets, just_written: Collection[str] = ()
) -> Document:
    """With a fair first value for each parameter that it needs. It reads a key `just_written` if it can."""
    params: Document = {}
    for param in sorted(cls.params.values(), key=lambda param: (param.role != "key", bool(param.like))):
        if param.required or (param.is_expression and param.suggest is not REQUIRED):
            if (value := _first_value(param, params, keys, assets, just_written)) is not ABSENT:
                params[param.name] = value
        elif param.follows and param.default is None and _ACTOR in param.types:  # A target.
            actors = (name for name, spec in keys.items() if spec.type == _ACTOR and not spec.read_only)
            params |= {param.name: {"key": name}} if (name := next(actors, "")) else {}
    if cls.__name__ == MACHINE:  # A state is then left only by its transitions.
        params["otherwise"] = "repeat"
    part = {"type": cls.__name__}
    return part | ({"params": params} if params else {})


def keys_written_by(part: Document, cls: type[Part] | None) -> list[str]:
    written = (param.name for param in cls.params.values() if param.writes) if cls else ()
    return [name for own in written if isinstance(name := value_at(part, ("params", own)), str)]


def _first_value(
    param: Param, given: Document, keys: Mapping[str, KeySpec], assets: Assets, just_written: Collection[str]
) -> Any:
    if param.suggest is not REQUIRED:
        return param.suggest
    if kind := "trees" if param.role == "tree" else param.names:
        return next(iter(assets[kind]), ABSENT)
    if param.like in given and param.role == "key":
        param = param.typed_as(keys[given[param.like]].type)
    elif param.like and param.role == "value":
        start = keys[given[param.like]].type.start if param.like in given else None
        return [] if param.many or start == () else start
    fitting = [name for name, spec in keys.items() if not param.key_fault(spec) and not spec.read_only]
    usual = param.types[:1] if param.writes else param.types  # The first is what a writer usually gives.
    is_stale = {name: not param.writes and name not in just_written for name in fitting}
    fitting.sort(key=lambda name: (is_stale[name], name != param.name, keys[name].type not in usual))
    if param.role == "key":
        return fitting[0] if fitting else ABSENT
    return {"key": fitting[0]} if fitting else plain_start(param)


def plain_start(param: Param) -> Any:
    """A value to show when a parameter is not bound to a key."""
    for candidate in (param.default, param.suggest):
        if candidate is not REQUIRED:
            return list(candidate) if isinstance(candidate, tuple) else candidate
    start = param.types[0].start if param.types else None
    if start is None and not param.nullable:
        return [1.5, 1.5] if param.types[0].name == "point" else ""
    return [] if start == () else start
