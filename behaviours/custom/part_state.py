"""Saves and loads what a project's own part holds: its declared state, attributes and changed parameters."""

import json
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import msgspec

from behaviours.custom import attributes
from behaviours.custom.definitions import SCALARS, definitions_of
from behaviours.custom.encoding import Writer
from behaviours.engine.declaring import StateField


def give_own_defaults(part: Any, unless_in: Mapping[str, Any]) -> None:
    """So that no two agents share what a default holds."""
    for name, field in _own_fields(part.__class__).items():
        if name not in unless_in:
            vars(part)[name] = attributes.own_copy(field.default, type(part))


def attribute_names(part: Any) -> frozenset[str]:
    owner, skipping = part.undeclared()
    return frozenset(vars(owner).keys() - skipping)


def save_part(part: Any, save_base: Callable[[], dict[str, Any]]) -> tuple[dict[str, Any], dict[str, str]]:
    """Its data, and what each attribute that cannot be saved holds. `save_base` is its base's `save`."""
    (owner, skipping), fields, given = part.undeclared(), _own_fields(part.__class__), part.plan.values
    changed = attributes.changed_parameters(part, given)
    saved, unsaveable, sharing = attributes.save_attributes(
        owner,
        skipping.difference(fields, changed),
        partial(_surroundings, part),
        part.mind.engine.outsider_names,
    )
    # The base saves a declared field as plain data, which is enough for most.
    held = {}
    for name, field in fields.items():
        if name not in sharing and _survives_as_data(vars(part)[name], field, saved.get(name, ...)):
            saved.pop(name, None)
            unsaveable.pop(name, None)
        else:
            held[name], vars(part)[name] = vars(part)[name], field.default
    try:
        data = save_base()
    finally:
        vars(part).update(held)
    rarer = {
        "_given": {name: repr(given[name]) for name in changed},
        "_unsaved": sorted(unsaveable.keys() & held.keys()),
        "_deleted": sorted(part._first_names - vars(owner).keys()),
    }
    return data | {"attributes": saved} | {name: one for name, one in rarer.items() if one}, unsaveable


def load_part(part: Any, data: Mapping[str, Any], load_base: Callable[[Mapping[str, Any]], None]) -> None:
    unsaved = {name: vars(part)[name] for name in data.get("_unsaved", ()) if name in part.state_fields}
    load_base(data)
    give_own_defaults(part, data)
    vars(part).update(unsaved)
    if "attributes" in data:
        # What `setup` made stays if the state lacks it, as one does from before that could be saved.
        owner, skipping = part.undeclared()
        keeping = skipping | part._first_names.difference(data.get("_deleted", ()))
        attributes.load_attributes(owner, data["attributes"], keeping, partial(_all_named, part))
    for name, value in part.plan.values.items():
        if data.get("_given", {}).get(name) != repr(value):  # An edit wins over the node's own change.
            vars(part)[name] = value


@cache
def _own_fields(cls: Any) -> dict[str, StateField]:
    """Without those of any built-in type that it extends."""
    is_skulks = (base for base in cls.__mro__[1:] if base.__module__.startswith(("behaviours.", "runtime.")))
    built_in = [getattr(base, "state_fields", {}) for base in is_skulks]
    return {name: one for name, one in cls.state_fields.items() if not any(name in own for own in built_in)}


def _survives_as_data(value: Any, field: StateField, encoded: Any) -> bool:
    """`encoded` is `...` for one that has no other way to be saved, such as a date."""
    if type(value) in SCALARS and field.annotation is type(value):
        return True
    try:
        if encoded is not ...:
            Writer(definitions_of(object)).attribute("", value)  # It holds nothing of the project's.
        back = field.loaded(json.loads(json.dumps(msgspec.to_builtins(value, order="deterministic"))))
        return encoded is ... or repr(Writer(definitions_of(object)).attribute("", back)) == repr(encoded)
    except (TypeError, RecursionError, msgspec.ValidationError):
        return False


def _surroundings(part: Any) -> dict[str, object]:
    mind = part.mind
    named = {"self": part.undeclared()[0], "mind": mind, "dice": mind.dice, "body": mind.body}
    return named | {f"key {label}": key for label, key in mind.keys.items()}


def _all_named(part: Any) -> Mapping[str, object]:
    return ChainMap(_surroundings(part), part.mind.engine.outsiders)
