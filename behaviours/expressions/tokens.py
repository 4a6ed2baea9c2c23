"""Splits an expression into tokens that know their place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from behaviours.assets import limits
from behaviours.assets.problems import quoted

_WORDS = ("and", "or", "not", "in", "true", "false", "none")
# What people bring from other languages, or get from a word processor.
_SYNONYMS = {
    "&&": "and",
    "||": "or",
    "!": "not",
    "null": "none",
    "None": "none",
    "True": "true",
    "False": "false",
}
_SYNONYMS |= {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*", "\n": ";"}
_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_TOKEN = re.compile(
    rf"""(?P<space>[^\S\n]+)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>{_NAME}|`[^`\n]+`)
    |(?P<text>"[^"\n]*"|'[^'\n]*'|“[^”\n]*”)
    |(?P<sign>[-+*/<>=!]=|&&|\|\||[-+*/%<>=!?:;,()\[\]\n≤≥≠−×])""",
    re.VERBOSE,
)


class ExpressionError(ValueError):
    """An error at a place in an expression's text.

    `start` and `end` are offsets into the text; the message counts columns from 1.
    """

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(f"column {start + 1}: {cause}")
        self.start, self.end = start, end


class Token(NamedTuple):
    """A word, literal or sign of an expression, with its offsets in the text."""

    kind: str  # "number", "name", "text", "end", or the word or sign itself.
    text: str
    start: int
    end: int


def tokens_of(source: str) -> list[Token]:
    if len(source) > limits.EXPRESSION_LENGTH:
        cause = f"the expression is past the limit of {limits.EXPRESSION_LENGTH:,} characters"
        raise ExpressionError(cause, limits.EXPRESSION_LENGTH, len(source))
    found: list[Token] = []
    for token in _scan(source):
        # A line break parts two statements, unless the first is plainly unfinished.
        unfinished = not found or found[-1].kind not in ("number", "name", "text", ")", "]", *_WORDS[4:])
        if not (token.text == "\n" and unfinished):
            found.append(token)
    return [*found, Token("end", "", len(source), len(source))]


def spelled(name: str) -> str:
    """A key's name as an expression must write it."""
    is_plain = re.fullmatch(_NAME, name) and name not in _WORDS and name not in _SYNONYMS
    return name if is_plain else f"`{name}`"


def _scan(source: str) -> Iterator[Token]:
    at = 0
    while at < len(source):
        match = _TOKEN.match(source, at)
        if match is None:
            unclosed = source[at] in "\"'`“"
            raise ExpressionError(
                "this quote is never closed" if unclosed else f"unexpected {quoted(source[at])}", at, at + 1
            )
        kind, text = str(match.lastgroup), match[0]
        if kind == "sign" or text in _WORDS or text in _SYNONYMS:
            kind = _SYNONYMS.get(text, text)
        elif kind == "text" or text[0] == "`":
            text = text[1:-1]
        if kind != "space":
            yield Token(kind, text, at, match.end())
        at = match.end()


class UnknownFunction(ExpressionError):
    """The error for a call of a function that nothing declares."""
