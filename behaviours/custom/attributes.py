"""Saves the attributes that a project's node sets on itself without declaring them."""

import copy
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from py_trees.common import Status

_CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


def encoded(value: Any) -> Any:
    """As JSON data from which the same types come back. Raises `TypeError` for anything that is not data."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind in (list, tuple):
        return {kind.__name__: [encoded(item) for item in value]}
    if kind in (set, frozenset):
        return {kind.__name__: sorted(map(encoded, value), key=repr)}
    if kind is deque:
        return {"deque": [value.maxlen, *map(encoded, value)]}
    if kind is dict:
        return {"dict": [[encoded(name), encoded(item)] for name, item in value.items()]}
    if kind is Status:
        return {"status": value.name}
    if (
        kind.__module__ == "numpy"
        and getattr(value, "dtype", None) is not None
        and value.dtype.kind in "biuf"
    ):
        return {"array": [value.dtype.str, list(value.shape), b64encode(value.tobytes()).decode()]}
    raise TypeError(f"a value of type {kind.__name__}")


def decoded(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    ((kind, items),) = data.items()
    if kind == "dict":
        return {decoded(name): decoded(item) for name, item in items}
    if kind == "deque":
        return deque(map(decoded, items[1:]), items[0])
    if kind == "array":
        import numpy as np  # Only a project that has imported it can have saved one.

        return np.frombuffer(bytearray(b64decode(items[2])), items[0]).reshape(items[1])[()]
    return Status[items] if kind == "status" else _CONTAINERS[kind](map(decoded, items))


def save_attributes(owner: object, skipping: Collection[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """Those that can be saved, and what each of the others holds."""
    saved, unsaveable = {}, {}
    for name, value in sorted(vars(owner).items()):
        if name not in skipping:
            try:
                saved[name] = encoded(value)
            except TypeError as error:
                unsaveable[name] = str(error)
            except RecursionError:
                unsaveable[name] = "something that holds itself"
    return saved, unsaveable


def load_attributes(owner: object, saved: Mapping[str, Any], skipping: Collection[str]) -> None:
    """Those that cannot be saved are left as they are."""
    for name in save_attributes(owner, skipping)[0].keys() - saved.keys():
        delattr(owner, name)
    for name, data in saved.items():
        setattr(owner, name, decoded(data))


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
