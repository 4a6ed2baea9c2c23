"""The attributes of a project's own node as text, made without running any of the project's code."""

from collections import deque
from dataclasses import is_dataclass
from enum import Enum
from itertools import islice
from types import SimpleNamespace
from typing import Any

from behaviours.assets.wording import shortened
from behaviours.custom.definitions import SCALARS
from behaviours.custom.encoding import PYGAME_TYPES
from behaviours.custom.sources import PACKAGE

_GONE = object()
_MOST_ITEMS = 12
_MOST_LETTERS = 200
_DEEPEST = 3
_BRACKETS: dict[Any, str] = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}
_PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib", "uuid")


class AttributeTexts:
    """An own part's declared state, its other attributes and the parameters that it has changed, as text."""

    def __init__(self, part: Any) -> None:
        self.texts: dict[str, str] = {}
        self.can_change_in_place = False
        self._part = part
        self._fields: dict[str, Any] = vars(part.undeclared()[0])
        self._count = -1  # Of those fields. While it is the same, only `_values` need be compared.
        self._values: dict[str, Any] = {}

    def update(self) -> list[tuple[str, str | None]]:
        """Returns each that has changed, with None for one that has gone."""
        fields, values = self._fields, self._values
        changes: list[tuple[str, str | None]] = []
        if len(fields) != self._count:
            return self._update_names()
        for name, old in values.items():
            if (value := fields.get(name, _GONE)) is old and type(value) in SCALARS:
                continue
            if value is _GONE:
                return [*changes, *self._update_names()]
            values[name] = value
            if (text := self._text_of(name, value)) != self.texts.get(name):
                changes.append((name, text))
                if text is None:
                    del self.texts[name]
                else:
                    self.texts[name] = text
        return changes

    def _update_names(self) -> list[tuple[str, str | None]]:
        part, fields, old = self._part, self._fields, self.texts
        hidden = part.undeclared()[1].difference(part.state_fields, part.plan.values)
        self._values = {name: value for name, value in fields.items() if name not in hidden}
        texts = ((name, self._text_of(name, value)) for name, value in self._values.items())
        self.texts, self._count = {name: text for name, text in texts if text is not None}, len(fields)
        return [
            (name, self.texts.get(name)) for name in old | self.texts if self.texts.get(name) != old.get(name)
        ]

    def _text_of(self, name: str, value: Any) -> str | None:
        """None for a parameter that is as the tree gives it."""
        given = self._part.plan.values.get(name, _GONE)
        if value is given:
            return None
        self.can_change_in_place |= type(value) not in SCALARS
        text = as_text(value)
        return None if given is not _GONE and text == as_text(given) else text


def as_text(value: Any, depth: int = 0) -> str:
    """Much as `repr`, but short. What is left out shows as "…"."""
    kind = type(value)
    try:
        if kind in SCALARS or kind in (bytes, complex, range) or kind.__module__ in _PLAIN_MODULES:
            text = repr(value[: _MOST_LETTERS + 1] if kind in (str, bytes) else value)
            return shortened(text, _MOST_LETTERS)
        return _composed(value, kind, depth + 1) or f"<{kind.__name__}>"
    except Exception:  # Such as a number of thousands of digits. No value may stop a run by being recorded.
        return f"<{kind.__name__}>"


def _composed(value: Any, kind: type, depth: int) -> str:
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    if depth > _DEEPEST:
        return "…"
    for base, brackets in _BRACKETS.items():
        if issubclass(kind, base):
            items = [as_text(item, depth) for item in islice(base.__iter__(value), _MOST_ITEMS)]
            return _joined(sorted(items) if brackets == "{}" else items, base.__len__(value), brackets)
    if issubclass(kind, dict):
        pairs = islice(dict.items(value), _MOST_ITEMS)
        texts = [f"{as_text(key, depth)}: {as_text(item, depth)}" for key, item in pairs]
        return _joined(texts, dict.__len__(value), "{}")
    if kind.__module__ == "numpy" and value.dtype.kind in "biufU":
        if not value.ndim:
            return as_text(value.item())
        return _joined([as_text(item, depth) for item in value[:_MOST_ITEMS]], len(value), "[]")
    if kind.__name__ in PYGAME_TYPES and kind.__module__.startswith("pygame"):
        return kind.__name__ + _joined([as_text(item) for item in value], 0, "()")
    for base in (int, float, str):
        if issubclass(kind, base):
            return f"{kind.__name__}({base.__repr__(value)[:_MOST_LETTERS]})"
    is_plain = kind.__module__.startswith(PACKAGE) or is_dataclass(kind) or kind is SimpleNamespace
    if not is_plain or hasattr(kind, "state_fields"):  # Another node has its own state shown.
        return ""
    state = object.__getstate__(value)  # Its dict, or that and its slots.
    groups: Any = state if isinstance(state, tuple) else (state,)
    named = [pair for group in groups if group for pair in group.items()]
    texts = [f"{name}={as_text(one, depth)}" for name, one in named[:_MOST_ITEMS]]
    return kind.__name__ + _joined(texts, len(named), "()")


def _joined(texts: list[str], count: int, brackets: str) -> str:
    rest = f", … {count - len(texts):,} more" if count > len(texts) else ""
    return f"{brackets[0]}{', '.join(texts)}{rest}{brackets[1]}"
