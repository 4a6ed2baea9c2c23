"""The attributes of a project's own node as text, made without running any of the project's code."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from itertools import islice
from types import SimpleNamespace
from typing import Any

from behaviours.custom.sources import PACKAGE

SCALARS = frozenset({bool, int, float, str, type(None)})
_MOST_ITEMS = 12
_MOST_LETTERS = 200
_DEEPEST = 3
_BRACKETS: dict[Any, str] = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}
_PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib", "uuid")


def own_attributes(part: Any) -> dict[str, Any]:
    """Its declared state, what else it has set on itself, and each parameter that it has changed."""
    fields = vars(part)
    found = {name: fields[name] for name in part.state_fields if name in fields}
    for name, given in part.plan.values.items():
        if (value := fields.get(name, given)) is not given and as_text(value) != as_text(given):
            found[name] = value
    owner, skipping = part.undeclared()
    fields = vars(owner)
    for name in sorted(fields.keys() - skipping - part.plan.values.keys()):
        found[name] = fields[name]
    return found


def as_text(value: Any, depth: int = 0) -> str:
    """Much as `repr`, but short. What is left out shows as "…"."""
    kind = type(value)
    if kind in SCALARS or kind in (bytes, complex, range) or kind.__module__ in _PLAIN_MODULES:
        with suppress(ValueError):  # A whole number of thousands of digits.
            text = repr(value[: _MOST_LETTERS + 1] if kind in (str, bytes) else value)
            return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    if depth == _DEEPEST:
        return "…"
    if kind.__module__ == "numpy" and hasattr(value, "dtype"):
        corner = value[(slice(_MOST_ITEMS + 1),) * value.ndim] if value.ndim else value
        return as_text(corner.tolist(), depth) if value.dtype.kind in "biufU" else f"<{kind.__name__}>"
    if issubclass(kind, dict):
        pairs = (f"{as_text(key, depth + 1)}: {as_text(item, depth + 1)}" for key, item in dict.items(value))
        return _joined(pairs, "{}")
    for base, brackets in _BRACKETS.items():
        if issubclass(kind, base):
            items = (as_text(item, depth + 1) for item in base.__iter__(value))
            return _joined(items, brackets, is_sorted=brackets == "{}")
    if kind.__module__.startswith(PACKAGE) or is_dataclass(kind) or kind is SimpleNamespace:
        state = object.__getstate__(value)  # Its dict, or that and its slots.
        groups: Any = state if isinstance(state, tuple) else (state,)
        named = (pair for group in groups if group for pair in group.items())
        if not hasattr(kind, "state_fields"):  # Another node has its own state shown.
            return kind.__name__ + _joined((f"{name}={as_text(one, depth + 1)}" for name, one in named), "()")
    return f"<{kind.__name__}>"


def _joined(texts: Iterable[str], brackets: str, is_sorted: bool = False) -> str:
    first = list(islice(texts, _MOST_ITEMS + 1))
    shown = sorted(first[:_MOST_ITEMS]) if is_sorted else first[:_MOST_ITEMS]
    if len(first) > _MOST_ITEMS:
        shown.append("…")
    return f"{brackets[0]}{', '.join(shown)}{brackets[1]}"
