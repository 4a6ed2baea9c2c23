"""Parses BehaviorTree.CPP's scripts, as far as Skulk's expressions can say the same."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from behaviours.assets import limits
from behaviours.assets.problems import quoted

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
ASSIGNMENTS = (":=", "=", "+=", "-=", "*=", "/=")
_LEVELS = (("||",), ("&&",), COMPARISONS, ("+", "-"), ("*", "/"))  # From the loosest.
_TOKEN = re.compile(
    r"""(?:\s|\\\n)*+(?:
    (?P<number>0[xX][0-9a-fA-F]+|[0-9]+(?:\.(?!\.)[0-9]*)?(?:[eE][-+]?[0-9]+)?)
    |(?P<name>@?[^\W\d]\w*)
    |(?P<text>'[^']*'|"[^"]*")
    |(?P<sign>[-+*/<>=!:]=|&&|\|\||\.\.|\S))""",
    re.VERBOSE,
)
_ONLY_BEFORE_4_10 = re.compile(r'".*"|[0-9]+\.(?:[eE].*)?', re.DOTALL)
_OLD_PRECEDENCE = "has && after ||; && binds tighter, as in 4.10, where 4.8 read them from left to right"
_BEYOND = dict.fromkeys("&|^~", "Skulk's expressions have no bitwise operators")
_BEYOND[".."] = "Skulk's expressions cannot join texts"


class Phrase(NamedTuple):
    """A node in the syntax tree of a BehaviorTree.CPP script.

    `kind` is "constant", "key", "negate", "?", or an operator's sign.
    """

    kind: str
    value: Any = None
    parts: tuple["Phrase", ...] = ()
    depth: int = 1

    def walk(self) -> Iterator["Phrase"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Script(NamedTuple):
    """A parsed BehaviorTree.CPP script."""

    statements: list[Phrase]  # `a := b := 2` is two: `b := 2`, and then `a := b`.
    remarks: list[str]  # On what the library's releases read differently.


def parse_foreign(source: str) -> Script:
    """Raises `ValueError`, with the cause."""
    if len(source) > limits.EXPRESSION_LENGTH:
        raise ValueError(f"it is past the limit of {limits.EXPRESSION_LENGTH:,} characters")
    parser, statements = _Parser(source), []
    while parser.next:
        if not parser.accept(";"):
            statements += _unchained(parser.statement())
    return Script(statements, list(parser.remarks))


def _unchained(phrase: Phrase) -> list[Phrase]:
    if phrase.kind in ASSIGNMENTS and (value := phrase.parts[1]).kind in ASSIGNMENTS:
        return [*_unchained(value), _joined(phrase.kind, phrase.parts[0], value.parts[0])]
    if any(inner.kind in ASSIGNMENTS for part in phrase.parts for inner in part.walk()):
        raise ValueError("Skulk's expressions cannot assign in the middle of a calculation")
    return [phrase]


class _Parser:
    def __init__(self, source: str) -> None:
        found = _TOKEN.finditer(source.rstrip())
        self._tokens = [(str(match.lastgroup), match[str(match.lastgroup)]) for match in found][::-1]
        self._nesting = 0
        self.remarks: dict[str, None] = {}
        for kind, text in self._tokens:
            if _ONLY_BEFORE_4_10.fullmatch(text) or (kind == "name" and not text.isascii()):
                self.remarks[f"has {text}, which runs here but which BehaviorTree.CPP 4.10 refuses"] = None

    @property
    def next(self) -> str:
        return self._tokens[-1][1] if self._tokens else ""

    def accept(self, *signs: str) -> str:
        return self._tokens.pop()[1] if self.next in signs else ""

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self._unexpected(quoted(sign))

    def statement(self) -> Phrase:
        left = self._choice()
        if not (sign := self.accept(*ASSIGNMENTS)):
            return left
        if left.kind != "key":
            raise ValueError(f"expected a key's name before {quoted(sign)}")
        return _joined(sign, left, self._nested(self.statement))

    def _nested(self, parse: Callable[[], Phrase]) -> Phrase:
        self._nesting += 1
        if self._nesting > limits.EXPRESSION_DEPTH:
            raise ValueError(_TOO_DEEP)
        phrase = parse()
        self._nesting -= 1
        return phrase

    def _choice(self) -> Phrase:
        test = self._operation(0)
        if not self.accept("?"):
            return test
        chosen = self._nested(self.statement)
        self.expect(":")
        return _joined("?", test, chosen, self._nested(self._choice))

    def _operation(self, level: int, follows_or: bool = False) -> Phrase:
        if level == len(_LEVELS):
            return self._operand()
        operands, signs = [self._operation(level + 1)], []
        while sign := self.accept(*_LEVELS[level]):
            signs.append(sign)
            operands.append(self._operation(level + 1, sign == "||"))
        if signs and follows_or:
            self.remarks[_OLD_PRECEDENCE] = None
        if signs and _LEVELS[level] is COMPARISONS:  # a < b < c means a < b && b < c.
            operands = [_joined(sign, *pair) for sign, pair in zip(signs, pairwise(operands), strict=True)]
            signs = ["&&"] * (len(signs) - 1)
        left = operands[0]
        for sign, right in zip(signs, operands[1:], strict=True):
            left = _joined(sign, left, right)
        return left

    def _operand(self) -> Phrase:
        prefixes = list(iter(lambda: self.accept("-", "!"), ""))
        if self.accept("("):
            phrase = self._nested(self.statement)
            self.expect(")")
        elif not self._tokens or self._tokens[-1][0] == "sign":
            raise self._unexpected("a value")
        else:
            phrase = _atom(*self._tokens.pop())
        for sign in reversed(prefixes):
            phrase = _joined("negate" if sign == "-" else sign, phrase)
        return phrase

    def _unexpected(self, wanted: str) -> ValueError:
        found = f"found {quoted(self.next)}" if self.next else "it ends"
        return ValueError(_BEYOND.get(self.next, f"expected {wanted}, but {found}"))


def _atom(kind: str, text: str) -> Phrase:
    if kind == "number":
        number = int(text, 16) if text[1:2] in ("x", "X") else float(text)
        if number > limits.NUMBER:
            raise ValueError(f"a number is past the limit of {limits.NUMBER:g}")
        return Phrase("constant", int(number) if text.isdigit() else number)
    if kind == "text":
        return Phrase("constant", text[1:-1])
    return Phrase("constant", text == "true") if text in ("true", "false") else Phrase("key", text)


_TOO_DEEP = f"it is past the limit of {limits.EXPRESSION_DEPTH} operations deep"


def _joined(kind: str, *parts: Phrase) -> Phrase:
    depth = 1 + max(part.depth for part in parts)
    if depth > limits.EXPRESSION_DEPTH:
        raise ValueError(_TOO_DEEP)
    return Phrase(kind, None, parts, depth)
