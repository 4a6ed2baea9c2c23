"""Saves the attributes that a project's node, rule or sense sets on itself."""

import copy
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.definitions import SCALARS, definitions_of
from behaviours.custom.encoding import Reader, Surroundings, Writer


class SavedAttributes(NamedTuple):
    """An object's attributes, as data."""

    saved: dict[str, Any]
    unsaveable: dict[str, str]  # What each of the others holds.
    sharing: set[str]  # Those that hold an object which has two names.


def save_attributes(
    owner: object,
    skipping: Collection[str],
    surroundings: Surroundings = dict,
    outsiders: Mapping[int, str] | None = None,
) -> SavedAttributes:
    writer, saved, unsaveable = Writer(definitions_of(type(owner)), surroundings, outsiders=outsiders), {}, {}
    for name in sorted(name for name in vars(owner) if name not in skipping):
        try:
            saved[name] = writer.attribute(name, vars(owner)[name])
        except TypeError as error:
            unsaveable[name] = str(error)
    return SavedAttributes(saved, unsaveable, writer.sharing)


def load_attributes(
    owner: object, saved: Mapping[str, Any], keeping: Collection[str], surroundings: Surroundings = dict
) -> None:
    """Any other is deleted, unless it is among `keeping` or cannot be saved."""
    for name in save_attributes(owner, keeping, surroundings).saved.keys() - saved.keys():
        delattr(owner, name)
    reader = Reader(definitions_of(type(owner)), surroundings)
    for name in sorted(saved):
        try:
            vars(owner)[name] = reader.attribute(name, saved[name])
        except ValueError as error:
            raise BadInput(Problem("saved state", (f"{type(owner).__name__}.{name}",), str(error))) from None


def changed_parameters(owner: object, given: Mapping[str, Any]) -> list[str]:
    """Those that it has set to another value than the one that it was given."""
    now = vars(owner)
    return [
        name
        for name, value in given.items()
        if now.get(name, value) is not value and repr(now[name]) != repr(value)
    ]


def own_copy(value: Any, cls: type) -> Any:
    """A deep copy of a default of that class's, which still refers to the project's constants."""
    if type(value) not in SCALARS:
        with suppress(TypeError):  # It holds something, such as a lock, that cannot be copied.
            return copy.deepcopy(value, {id(one): one for one in definitions_of(cls).things.values()})
    return value


def unshare_class_attributes(owner: object, cls: type, until: type) -> None:
    """Copies the containers and the project's own objects on a class, which all agents would share."""
    package = cls.__module__.partition(".")[0]
    for base in (base for base in cls.__mro__ if base not in until.__mro__):
        for name, value in vars(base).items():
            is_constant = name.isupper() or name.startswith("__") or hasattr(until, name)
            is_state = type(value) in (list, set, dict, deque) or type(value).__module__.startswith(
                f"{package}."
            )
            if is_state and not is_constant and name not in vars(owner):
                with suppress(TypeError):  # It holds something, such as a lock, that cannot be copied.
                    setattr(owner, name, copy.deepcopy(value))
