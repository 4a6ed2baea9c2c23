"""A checked piece of an expression, and the rules for which types go together."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from behaviours.assets.problems import unknown
from behaviours.expressions.parsing import Syntax
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import NUMBERS, ValueType

BOOL, INT, FLOAT, STRING, POINT = map(ValueType, ("bool", "int", "float", "string", "point"))
NONE = ValueType("none")
# Arithmetic past this gives none, so that nothing downstream meets an infinity.
_HUGE = 1e100
_NAMED_BY_TEXT = ("enum", "actor", "asset")

Run = Callable[[MindView], Any]


class Term(NamedTuple):
    """A checked piece of an expression: its syntax, its type and the function that evaluates it."""

    syntax: Syntax
    type: ValueType
    run: Run
    parts: tuple[Term, ...] = ()
    asks: bool = False  # It is a call whose result does not follow from recorded keys.


def sane(value: Any) -> Any:
    """None in place of NaN or an overflow."""
    if type(value) in (int, float):
        return value if abs(value) < _HUGE else None
    return value


def truth(term: Term) -> Callable[[MindView], bool]:
    """As for a key: true, not 0, not empty, not none, or an enum past its first value."""
    run, choices = term.run, term.type.values
    if choices:
        return lambda mind: run(mind) not in (None, choices[0])
    return lambda mind: bool(run(mind))


def fits(term: Term, kind: ValueType) -> bool:
    """Whether a term can stand where this type is wanted. Raises an error for a choice that is misspelt."""
    own, syntax = term.type, term.syntax
    if own == NONE or kind == NONE:
        return True
    if own.of and kind.of:
        items = syntax.parts if syntax.kind == "list" else (syntax,)
        return (
            all(fits(Term(item, own.of, term.run), kind.of) for item in items if item.kind != "list")
            or own == kind
        )
    if own == STRING and kind.name in _NAMED_BY_TEXT:
        if kind.values:
            for text in _texts(syntax):
                if text.value not in kind.values:
                    raise text.error(unknown("choice", text.value, kind.values))
        return True
    return kind.takes(own)


def common_type(first: Term, second: Term) -> ValueType | None:
    """The type that can hold either, if there is one."""
    if not (fits(second, first.type) | fits(first, second.type)):
        return None
    if {first.type.name, second.type.name} == set(NUMBERS):
        return FLOAT
    if first.type.of and second.type.of and {first.type.of.name, second.type.of.name} == set(NUMBERS):
        return ValueType("list", of=FLOAT)
    vaguer = first.type in (NONE, STRING) or first.type.of in (NONE, STRING)
    return second.type if vaguer and second.type != NONE and second.type.of != NONE else first.type


def _texts(syntax: Syntax) -> list[Syntax]:
    """The written texts that a piece of syntax can come to."""
    if syntax.kind == "?":
        return _texts(syntax.parts[1]) + _texts(syntax.parts[2])
    return [syntax] if syntax.kind == "constant" and isinstance(syntax.value, str) else []
