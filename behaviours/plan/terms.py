"""Writes a checked expression as operations that need no knowledge of types to run."""

from collections.abc import Mapping

from behaviours.expressions.compiling import Expression, term_of
from behaviours.expressions.functions import FUNCTIONS, Function
from behaviours.expressions.parsing import COMPARISONS, Syntax, parse_expression, parse_script
from behaviours.expressions.terms import Term, common_type
from behaviours.keys.declarations import KeySpec
from behaviours.plan.data import ExpressionData, TermData, value_data

# What an engine asks of its game when an expression uses an actor as a place.
POSITION_OF = "position_of"
_LOGIC = ("and", "or", "not")


def expression_data(
    expression: Expression, purpose: str, scope: Mapping[str, KeySpec], functions: Mapping[str, Function]
) -> ExpressionData:
    writer = _TermWriter(scope, functions)
    if purpose == "script":
        term = TermData("script", tuple(map(writer.assignment, parse_script(expression.source))))
    else:
        syntax = parse_expression(expression.source)
        checked = term_of(syntax, scope, functions, None)
        write = writer.test if purpose == "condition" else writer.number
        term = write(syntax, checked)
    # Only Skulk's world writes the hidden keys that wake a function's readers, so elsewhere it is polled.
    polled = expression.polled or bool(expression.hidden)
    return ExpressionData(
        expression.source, term, expression.reads, polled, expression.random, expression.asks
    )


class _TermWriter:
    """The writer of one expression's terms. Each method takes a piece of syntax and its checked term."""

    def __init__(self, scope: Mapping[str, KeySpec], functions: Mapping[str, Function]) -> None:
        self._scope = scope
        self._functions = functions

    def assignment(self, syntax: Syntax) -> TermData:
        target, value = syntax.parts
        term = self.value(value, term_of(value, self._scope, self._functions, None))
        return TermData("=", (term,), self._scope[target.value].label)

    def test(self, syntax: Syntax, term: Term) -> TermData:
        value = self.value(syntax, term)
        if syntax.kind in (*_LOGIC, *COMPARISONS):
            return value
        return TermData("test", (value,), choices=term.type.values)

    def number(self, syntax: Syntax, term: Term) -> TermData:
        return TermData("number", (self.value(syntax, term),))

    def value(self, syntax: Syntax, term: Term) -> TermData:
        kind, pairs = syntax.kind, list(zip(syntax.parts, term.parts, strict=True))
        if kind == "constant":
            return TermData("constant", value=value_data(syntax.value))
        if kind == "key":
            return TermData("key", name=self._scope[syntax.value].label)
        if kind == "call":
            call = self._call(syntax.value, pairs)
            call.span = (syntax.start, syntax.end) if term.asks else ()
            return call
        tests = len(pairs) if kind in _LOGIC else int(kind == "?")
        parts = (*(self.test(*one) for one in pairs[:tests]), *(self.value(*one) for one in pairs[tests:]))
        if kind == "negate":
            return TermData("*", (*parts, TermData("constant", value=-1)))
        shared = common_type(*term.parts) if kind in ("<", "<=", ">", ">=") else None
        return TermData(kind, parts, choices=shared.values if shared else ())

    def _call(self, name: str, pairs: list[tuple[Syntax, Term]]) -> TermData:
        function = self._functions[name]
        parts = tuple(self._argument(wanted, *one) for wanted, one in zip(function.takes, pairs, strict=True))
        is_of_language = function is FUNCTIONS.get(name) and function.needs not in ("agent", "world")
        return TermData("call" if is_of_language else "ask", parts, name)

    def _argument(self, wanted: str, syntax: Syntax, term: Term) -> TermData:
        if wanted == "number":
            return self.number(syntax, term)
        if wanted == "place" and term.type.name != "point":
            return TermData("ask", (self.value(syntax, term),), POSITION_OF)
        return self.value(syntax, term)
