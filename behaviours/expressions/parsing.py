"""Parses an expression, or a script of assignments, into a syntax tree."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from behaviours.assets import limits
from behaviours.assets.problems import quoted
from behaviours.expressions.tokens import ExpressionError, Token, spelled, tokens_of

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
# How tightly each operator holds its sides.
_CHOICE, _NOT, _COMPARISON, _NEGATION = 1, 4, 5, 8
_BINDING = {"?": _CHOICE, "or": 2, "and": 3, "+": 6, "-": 6, "*": 7, "/": 7, "%": 7, "[": 9}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARISON)
_KEPT = 16384  # Checking, finding names and compiling each read the same texts.
_CONSTANTS = {"true": True, "false": False, "none": None}
_SET_TESTS = {("is", "set"): True, ("is", "unset"): False, ("is", "not", "set"): False}


class Syntax(NamedTuple):
    """A node in the syntax tree of an expression.

    `kind` is "constant", "key", "call", "list", "index", "negate", "=", or an operator.
    """

    kind: str
    value: Any
    parts: tuple["Syntax", ...]
    start: int
    end: int
    depth: int = 1

    def error(self, cause: str) -> ExpressionError:
        return ExpressionError(cause, self.start, self.end)

    def walk(self) -> Iterator["Syntax"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@lru_cache(_KEPT)
def parse_expression(source: str) -> Syntax:
    parser = _Parser(source)
    syntax = parser.expression()
    parser.skip(";")
    parser.expect("end", "the end of the expression")
    return syntax


@lru_cache(_KEPT)
def parse_script(source: str) -> list[Syntax]:
    """Assignments, parted by ";" or line breaks. The list is shared, and must not be changed."""
    parser, statements = _Parser(source), []
    parser.skip(";")
    while parser.next.kind != "end":
        statements.append(parser.assignment())
        if parser.next.kind != "end":
            parser.expect(";", '";" before the next assignment')
        parser.skip(";")
    return statements


def renamed(source: str, old: str, new: str, script: bool = False) -> str:
    """The text with one key renamed, and nothing else touched: not a function or a text of that name."""
    roots = parse_script(source) if script else [parse_expression(source)]
    places = {
        (one.start, one.end)
        for root in roots
        for one in root.walk()
        if one.kind == "key" and one.value == old
    }
    for start, end in sorted(places, reverse=True):
        source = source[:start] + spelled(new) + source[end:]
    return source


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = tokens_of(source)[::-1]
        self._nesting = 0

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    def take(self) -> Token:
        return self._tokens.pop() if len(self._tokens) > 1 else self.next

    def skip(self, kind: str) -> None:
        while self.next.kind == kind:
            self.take()

    def expect(self, kind: str, what: str) -> Token:
        if self.next.kind != kind:
            raise self._unexpected(what)
        return self.take()

    def assignment(self) -> Syntax:
        name = self.expect("name", "a key's name, as in searches = searches + 1")
        target = Syntax("key", name.text, (), name.start, name.end)
        if self.next.kind not in ("=", "+=", "-=", "*=", "/="):
            raise self._unexpected('"="')
        sign, value = self.take().kind, self.expression()
        if sign != "=":
            value = _joined(sign[0], target, value)
        return _joined("=", target, value)

    def expression(self, looser: int = 0) -> Syntax:
        """Reads on for as long as the operators hold more tightly than `looser`."""
        self._nesting += 1
        if self._nesting > limits.EXPRESSION_DEPTH:
            raise ExpressionError(_TOO_DEEP, self.next.start, self.next.end)
        left, compared = self._operand(), False
        while (binding := self._binding()) > looser:
            if compared and binding == _COMPARISON:
                cause = 'comparisons cannot be chained; join them with "and"'
                raise ExpressionError(cause, self.next.start, self.next.end)
            left, compared = self._continued(left, binding), binding == _COMPARISON
        self._nesting -= 1
        return left

    def _binding(self) -> int:
        is_not_in = self.next.kind == "not" and self._tokens[-2].kind == "in"
        return _COMPARISON if is_not_in or self._set_test() else _BINDING.get(self.next.kind, 0)

    def _set_test(self) -> tuple[str, ...]:
        """The words of an `is set` or the like, if they come next. Keys can still have these names."""
        ahead = tuple("" if token.kind == "text" else token.text for token in self._tokens[:-4:-1])
        return next((words for words in (ahead[:2], ahead) if words in _SET_TESTS), ())

    def _continued(self, left: Syntax, binding: int) -> Syntax:
        if words := self._set_test():
            unset = _joined("not", left)._replace(end=[self.take() for _ in words][-1].end)
            return _joined("not", unset) if _SET_TESTS[words] else unset
        sign = self.take().kind
        if sign == "not":
            return _joined("not", self._continued(left, binding))
        if sign == "[":
            return _joined("index", left, self.expression())._replace(end=self.expect("]", '"]"').end)
        if sign == "?":
            chosen = self.expression()
            self.expect(":", '":" and the other choice')
            return _joined("?", left, chosen, self.expression())
        return _joined(sign, left, self.expression(binding))

    def _operand(self) -> Syntax:
        if self.next.kind not in ("number", "text", "name", "not", "-", "(", "[", *_CONSTANTS):
            raise self._unexpected("a value")
        token = self.take()
        kind, text, start, end = token
        if kind == "number":
            if float(text) > limits.NUMBER:
                raise ExpressionError(f"the number is past the limit of {limits.NUMBER:g}", start, end)
            return Syntax("constant", int(float(text)) if text.isdigit() else float(text), (), start, end)
        if kind == "text" or kind in _CONSTANTS:
            return Syntax("constant", text if kind == "text" else _CONSTANTS[kind], (), start, end)
        if kind in ("not", "-"):
            inner = self.expression(_NOT if kind == "not" else _NEGATION)
            return _joined("not" if kind == "not" else "negate", inner)._replace(start=start)
        if kind == "[":
            return self._items("list", None, token, "]")
        if kind == "(":
            group = self._items("call", "point", token, ")")
            if len(group.parts) > 1 and any(
                isinstance(part.value, str) and part.kind == "constant" for part in group.parts
            ):
                raise group.error("round brackets make a point; a list goes in square ones")
            return group.parts[0] if len(group.parts) == 1 else group
        if self.next.kind == "(":
            self.take()
            return self._items("call", text, token, ")")
        return Syntax("key", text, (), start, end)

    def _items(self, kind: str, value: Any, opening: Token, closing: str) -> Syntax:
        items: list[Syntax] = []
        while self.next.kind != closing:
            if items:
                self.expect(",", f'"," or "{closing}"')
            items.append(self.expression())
        depth = 1 + max((item.depth for item in items), default=0)
        return Syntax(kind, value, tuple(items), opening.start, self.take().end, depth)

    def _unexpected(self, wanted: str) -> ExpressionError:
        token = self.next
        found = "the text ends" if token.kind == "end" else f"found {quoted(token.text)}"
        hint = _HINTS.get(token.text, "")
        return ExpressionError(f"expected {wanted}, but {found}{hint}", token.start, token.end)


_HINTS = dict.fromkeys(("=", "is"), '; to compare, write "=="')
_HINTS |= dict.fromkeys(("AND", "OR", "NOT", "IN"), "; write it in lower case")
_HINTS |= {"+": "; to add one, write += 1", "if": "; to choose, write test ? a : b"}
_TOO_DEEP = f"the expression is past the limit of {limits.EXPRESSION_DEPTH} operations deep"


def _joined(kind: str, *parts: Syntax) -> Syntax:
    joined = Syntax(kind, None, parts, parts[0].start, parts[-1].end, 1 + max(part.depth for part in parts))
    if joined.depth > limits.EXPRESSION_DEPTH:
        raise joined.error(_TOO_DEEP)
    return joined
