"""Rewrites a BehaviorTree.CPP script as an expression, with its conversions between types written out."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from behaviours.assets.problems import quoted
from behaviours.btcpp.port_values import text_from, value_from
from behaviours.btcpp.script_parsing import ASSIGNMENTS, COMPARISONS, Phrase
from behaviours.expressions.compiling import compile_expression
from behaviours.expressions.terms import FLOAT
from behaviours.expressions.tokens import ExpressionError, spelled
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType

_BINDING = {"?": 1, "||": 2, "&&": 3, "!": 4, **dict.fromkeys(COMPARISONS, 5), "+": 6, "-": 6, "*": 7, "/": 7}
_WHOLE = 9
_WORDS = {"||": "or", "&&": "and"}
_SORTS = {"int": "number", "float": "number"}
_SORTS_OF_CONSTANTS = {bool: "bool", int: "number", float: "number", str: "string"}


class _Text(NamedTuple):
    """A translated piece of a script, with its type and its precedence."""

    text: str
    sort: str  # "bool", "number", "string" or "list".
    binding: int = _WHOLE

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


class ScriptImporter:
    """A translator from BehaviorTree.CPP's scripts to expressions.

    `key_name` gives the name here for one in a script.
    """

    def __init__(self, keys: Mapping[str, KeySpec], key_name: Callable[[str], str]) -> None:
        self._keys = keys
        self._key_name = key_name

    def rewritten(self, statements: list[Phrase], purpose: Literal["condition", "script"]) -> str:
        """A script's statements that assign nothing are left out. Raises `ValueError`, with the cause."""
        if purpose == "script":
            text = "; ".join(self._assignment(one) for one in statements if one.kind in ASSIGNMENTS)
        elif len(statements) != 1 or statements[0].kind in ASSIGNMENTS:
            raise ValueError("a condition here is one expression, and cannot assign")
        else:
            text = self._tested(statements[0]).text
        try:
            compile_expression(text, purpose, self._keys)
        except ExpressionError as error:
            raise ValueError(str(error).partition(": ")[2]) from None
        return text

    def _assignment(self, phrase: Phrase) -> str:
        key = self._text(phrase.parts[0])
        value, kind = phrase.parts[1], self._type(phrase.parts[0])
        if key.sort != "number" and phrase.kind not in (":=", "="):
            raise ValueError(f"{quoted(phrase.kind)} needs a number here")
        if kind.of and value.kind == "constant" and isinstance(value.value, str):
            items = (_constant(item).text for item in value_from(value.value, kind))
            return f"{key.text} = [{', '.join(items)}]"
        return f"{key.text} {phrase.kind.removeprefix(':')} {self._as(key.sort, value).text}"

    def _type(self, key: Phrase) -> ValueType:
        return self._keys[self._key_name(key.value)].type

    def _is_whole(self, phrase: Phrase) -> bool:
        """Whether it can only be a whole number, or true or false."""
        if phrase.kind == "key":
            return self._type(phrase).name in ("int", "bool")
        if phrase.kind == "constant":
            return not isinstance(phrase.value, str) and phrase.value % 1 == 0
        if phrase.kind in ("+", "-", "*", "negate", "?"):
            return all(map(self._is_whole, phrase.parts[phrase.kind == "?" :]))
        return phrase.kind != "/"

    def _text(self, phrase: Phrase) -> _Text:
        kind, parts, binding = phrase.kind, phrase.parts, _BINDING.get(phrase.kind, _WHOLE)
        if kind == "constant":
            return _constant(phrase.value)
        if kind == "key":
            spec = self._keys[self._key_name(phrase.value)]
            return _Text(spelled(spec.name), _SORTS.get(spec.type.name, spec.type.name))
        if kind == "negate":
            return _Text(f"-{self._as('number', parts[0]).within(_WHOLE)}", "number", _WHOLE - 1)
        if kind == "!":
            return _Text(f"not {self._tested(parts[0]).within(_WHOLE)}", "bool", binding)
        if kind == "?":
            chosen, other = self._alike(parts[1], parts[2])
            text = f"{self._tested(parts[0]).within(2)} ? {chosen.within(2)} : {other.within(2)}"
            return _Text(text, chosen.sort, binding)
        if kind in COMPARISONS:
            left, right = self._alike(parts[0], parts[1], ordered=kind not in ("==", "!="))
            if kind in ("==", "!=") and left.sort == "number" and not all(map(self._is_whole, parts)):
                near = f"near({left.text}, {right.text})"
                return _Text(near, "bool") if kind == "==" else _Text(f"not {near}", "bool", _BINDING["!"])
            return _Text(f"{left.within(binding + 1)} {kind} {right.within(binding + 1)}", "bool", binding)
        left, right = (self._tested(part) if kind in _WORDS else self._as("number", part) for part in parts)
        text = f"{left.within(binding)} {_WORDS.get(kind, kind)} {right.within(binding + 1)}"
        return _Text(text, "bool" if kind in _WORDS else "number", binding)

    def _tested(self, phrase: Phrase) -> _Text:
        return _constant(bool(phrase.value)) if phrase.kind == "constant" else self._text(phrase)

    def _alike(self, first: Phrase, second: Phrase, ordered: bool = False) -> tuple[_Text, _Text]:
        left, right = self._text(first), self._text(second)
        if left.sort == right.sort and not (ordered and left.sort == "bool"):
            return left, right
        return _converted("number", first, left), _converted("number", second, right)

    def _as(self, sort: str, phrase: Phrase) -> _Text:
        return _converted(sort, phrase, self._text(phrase))


def _converted(sort: str, phrase: Phrase, own: _Text) -> _Text:
    if own.sort == sort:
        return own
    if sort == "number" and phrase.kind == "constant":
        return _constant(value_from(text_from(phrase.value), FLOAT))
    if (own.sort, sort) == ("bool", "number"):
        return _Text(f"{own.within(2)} ? 1 : 0", sort, 1)
    if (own.sort, sort) == ("number", "bool"):
        return _Text(f"{own.within(2)} ? true : false", sort, 1)
    raise ValueError(f"{own.text} is a {own.sort}, and cannot be used as a {sort}")


def _constant(value: object) -> _Text:
    if isinstance(value, str):
        return _Text(f'"{value}"' if "'" in value else f"'{value}'", "string")
    return _Text(text_from(value), _SORTS_OF_CONSTANTS[type(value)])
