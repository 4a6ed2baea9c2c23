"""Checks and builds arithmetic and comparisons. Any sum with none is none; any ordering with it is false."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from behaviours.expressions.parsing import Syntax
from behaviours.expressions.terms import BOOL, FLOAT, INT, POINT, Term, common_type, fits, sane
from behaviours.keys.comparing import passes
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import NUMBERS, ValueType

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else None,
    "%": lambda a, b: a % b if b else None,
}
_WITH_POINTS = {
    ("point", "+", "point"),
    ("point", "-", "point"),
    ("point", "*", "number"),
    ("number", "*", "point"),
    ("point", "/", "number"),
}


def arithmetic(syntax: Syntax, left: Term, right: Term) -> Term:
    sign, work = syntax.kind, ARITHMETIC[syntax.kind]
    first, second = ("number" if term.type.name in NUMBERS else term.type.name for term in (left, right))
    if first == second == "number":
        whole = left.type == right.type == INT and sign != "/"
        return _unless_none(syntax, INT if whole else FLOAT, left, right, lambda a, b: sane(work(a, b)))
    if (first, sign, second) not in _WITH_POINTS:
        hint = "; use position(…) for where an actor is" if "actor" in (first, second) else ""
        raise syntax.error(f'"{sign}" cannot be used on {left.type} and {right.type}{hint}')

    def on_each_axis(a: Any, b: Any) -> Any:
        pairs = zip(a if first == "point" else (a, a), b if second == "point" else (b, b), strict=True)
        point = tuple(sane(work(*pair)) for pair in pairs)
        return None if None in point else point

    return _unless_none(syntax, POINT, left, right, on_each_axis)


def comparison(syntax: Syntax, left: Term, right: Term) -> Term:
    sign, first, second = syntax.kind, left.run, right.run
    if sign == "in":
        if right.type.of is None:
            raise right.syntax.error(f'"in" needs a list, but this is of type {right.type}')
        if not (fits(left, right.type.of) | fits(right, ValueType("list", of=left.type))):
            raise syntax.error(f"a {right.type} cannot hold a value of type {left.type}")
        return Term(syntax, BOOL, lambda mind: first(mind) in (second(mind) or ()))
    kind = common_type(left, right)
    if kind is None:
        raise syntax.error(f"{left.type} cannot be compared with {right.type}")
    if sign not in ("==", "!=") and kind.name not in (*NUMBERS, "enum"):
        raise syntax.error(f'"{sign}" needs numbers or an enum, not {kind}')
    choices = kind.values
    return Term(syntax, BOOL, lambda mind: passes(first(mind), sign, second(mind), choices))


def _unless_none(
    syntax: Syntax, kind: ValueType, left: Term, right: Term, work: Callable[[Any, Any], Any]
) -> Term:
    first, second = left.run, right.run

    def run(mind: MindView) -> Any:
        a, b = first(mind), second(mind)
        return None if a is None or b is None else work(a, b)

    return Term(syntax, kind, run)
