"""Rewrites an expression as a BehaviorTree.CPP script, where that language can say the same."""

import re
from collections.abc import Mapping
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.btcpp.port_values import text_from
from behaviours.btcpp.vocabulary import GLOBAL
from behaviours.expressions.parsing import COMPARISONS, Syntax, parse_expression, parse_script
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS, ValueType

_SIGNS = {"and": "&&", "or": "||"}
_TEXTS = ("string", "enum", "actor", "asset")
_BEYOND = {"%": "remainders", "list": "lists", "index": "lists", "in": "lists"}


def entry_name(key: str) -> str:
    """What a BehaviorTree.CPP blackboard calls a key."""
    name = re.sub(r"\W", "_", key.removeprefix(GLOBAL))
    name = re.sub(r"[^ -~]", lambda letter: f"u{ord(letter[0]):04x}", name)  # A script's names are ASCII.
    return "@" * key.startswith(GLOBAL) + re.sub(r"^(?=\d|(true|false)$)", "key_", name)


def literal(value: Any, kind: ValueType) -> str:
    """Raises `ValueError` if a script cannot hold it."""
    if kind.name in _TEXTS:
        text = value or ""
        if not text.isprintable() or "'" in text:
            raise ValueError(f"scripts cannot hold the text {quoted(text)}")
        return f"'{text}'"
    if kind.name not in (*NUMBERS, "bool"):
        raise ValueError(f"scripts have no {kind.name}s")
    if value is None:
        raise ValueError("scripts have nothing like none")
    # An entry that starts as a whole number refuses fractions.
    return repr(float(value)) if kind.name == "float" else text_from(value)


class ScriptExporter:
    """A translator from expressions to BehaviorTree.CPP's scripts.

    Each method raises `ValueError`, with the cause, for what has no counterpart.
    """

    def __init__(self, keys: Mapping[str, KeySpec], is_imported: bool) -> None:
        self._keys, self._is_imported = keys, is_imported
        self.notes: list[str] = []
        self.used: dict[str, KeySpec] = {}

    def condition(self, source: str) -> str:
        return self._tested(parse_expression(source))

    def script(self, source: str) -> str:
        return "; ".join(self._assignment(*one.parts) for one in parse_script(source)) or "true"

    def _assignment(self, key: Syntax, value: Syntax) -> str:
        return f"{self._text(key)} := {self._beside(key, value)}"

    def _type(self, syntax: Syntax) -> ValueType:
        if syntax.kind == "key":
            return self._keys[syntax.value].type
        if syntax.kind == "?":
            return self._type(syntax.parts[1])
        if syntax.kind == "constant" and isinstance(syntax.value, str | bool):
            return ValueType("string" if isinstance(syntax.value, str) else "bool")
        return ValueType("int")

    def _beside(self, other: Syntax, syntax: Syntax) -> str:
        """A constant takes the type of the key that it meets."""
        if syntax.kind == "constant" and other.kind == "key" and self._type(other).name != "int":
            return literal(syntax.value, self._type(other))
        return self._text(syntax)

    def _tested(self, syntax: Syntax) -> str:
        kind = self._type(syntax)
        if not self._needs_comparing(syntax):
            return self._text(syntax)
        return f"{_held(self._text(syntax), syntax)} != {literal(kind.start, kind)}"

    def _needs_comparing(self, test: Syntax) -> bool:
        """The library refuses as a test any text, and a whole number other than 0 or 1."""
        kind = self._type(test).name
        is_count = kind == "int" and test.kind in ("key", "?") and not self._is_imported
        return kind in _TEXTS or is_count

    def _is_real(self, syntax: Syntax) -> bool:
        if syntax.kind == "key":
            return self._type(syntax).name == "float"
        if syntax.kind in ("+", "-", "*", "negate", "?"):
            return any(map(self._is_real, syntax.parts[syntax.kind == "?" :]))
        return syntax.kind == "/" or (isinstance(syntax.value, float) and not syntax.value.is_integer())

    def _text(self, syntax: Syntax) -> str:
        kind, parts = syntax.kind, syntax.parts
        if kind == "constant":
            return literal(syntax.value, self._type(syntax))
        if kind == "key":
            spec = self._keys[syntax.value]
            if spec.is_trigger:
                raise ValueError("scripts have no triggers")
            literal(spec.type.start, spec.type)
            self.used[syntax.value] = spec
            return entry_name(syntax.value)
        if _is_near(syntax):
            return " == ".join(self._sides(*parts))
        if kind == "not" and _is_near(parts[0]):
            return " != ".join(self._sides(*parts[0].parts))
        if kind == "call" or kind in _BEYOND:
            raise ValueError(f"scripts have no {_BEYOND.get(kind) or f'function {syntax.value}'}")
        if kind == "negate":
            return f"-{_held(self._text(parts[0]), parts[0])}"
        if kind == "not":
            return f"!{self._held_test(parts[0])}"
        if kind == "?":
            chosen, other = (_held(self._text(part), part) for part in parts[1:])
            return f"{self._held_test(parts[0])} ? {chosen} : {other}"
        if kind in _SIGNS:
            loose = ("?", *(other for other in _SIGNS if other != kind))
            sides = (f"({self._tested(one)})" if one.kind in loose else self._tested(one) for one in parts)
            return f" {_SIGNS[kind]} ".join(sides)
        if kind in COMPARISONS and kind not in ("==", "!=") and any(self._type(one).values for one in parts):
            raise ValueError("scripts do not know an enum's order")
        left, right = self._sides(*parts)
        if kind == "/" and not (parts[1].kind == "constant" and parts[1].value) and not self._is_imported:
            self.notes.append("dividing by 0 gives infinity there, and not none")
        if kind in ("==", "!=") and any(map(self._is_real, parts)):
            if not self._is_imported:  # The library's == allows an epsilon, and its <= does not.
                exactly = f"{right} <= {left} <= {right}"
                return exactly if kind == "==" else f"!({exactly})"
            self.notes.append(f"{kind} is exact here, but allows an epsilon there, as near(a, b) does here")
        return f"{left} {kind} {right}"

    def _sides(self, left: Syntax, right: Syntax) -> tuple[str, str]:
        return _held(self._beside(right, left), left), _held(self._beside(left, right), right)

    def _held_test(self, syntax: Syntax) -> str:
        text = self._tested(syntax)
        return f"({text})" if syntax.parts or self._needs_comparing(syntax) else text


def _is_near(syntax: Syntax) -> bool:
    return syntax.kind == "call" and syntax.value == "near"


def _held(text: str, syntax: Syntax) -> str:
    return f"({text})" if syntax.parts else text
