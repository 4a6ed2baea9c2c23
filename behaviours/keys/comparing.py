"""The tests that can be made on a key's value."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from behaviours.keys.types import NUMBERS, ValueType

Test = Literal["set", "unset", "==", "!=", "<", "<=", ">", ">="]

TEST_LABELS = {
    "set": "is set",
    "unset": "is not set",
    "==": "equals",
    "!=": "does not equal",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
COMPARES = {"test": ("==", "!=", "<", "<=", ">", ">=")}  # When a test needs a value.
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WORDS = {"==": "is", "!=": "is not", "<=": "≤", ">=": "≥"}


def passes(held: Any, test: str, value: Any, choices: tuple[str, ...]) -> bool:
    """`choices` are the key's if it is an enum, which is unset at its first and ordered as listed."""
    if test == "set":
        return held != choices[0] if choices else bool(held)
    if test == "unset":
        return held == choices[0] if choices else not held
    if test == "==":
        return bool(held == value)
    if test == "!=":
        return bool(held != value)
    if choices:
        return (
            held in choices and value in choices and _ORDERS[test](choices.index(held), choices.index(value))
        )
    return isinstance(held, int | float) and isinstance(value, int | float) and _ORDERS[test](held, value)


def near(first: float, second: float) -> bool:
    """Whether they are within a 32-bit float's epsilon, which is how BehaviorTree.CPP compares reals."""
    return abs(first - second) <= 2**-23


def number_from(text: str) -> float | None:
    """The number that BehaviorTree.CPP takes a text for, if any. It is an `int` if it is written as one."""
    if re.fullmatch(r"-?[0-9]{1,18}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text) else None


def comparison_faults(given: Mapping[str, Any], key: ValueType | None) -> Iterator[tuple[str, str]]:
    test = given.get("test", "set")
    if not isinstance(test, str) or test in ("set", "unset"):
        return
    if "value" not in given:
        yield "value", f'the test "{test}" needs a value to compare with'
    if test in _ORDERS and key and key.name not in (*NUMBERS, "enum"):
        yield "test", f'"{test}" needs a number or an enum, but the key is of type {key}'


def comparison_phrase(text: Mapping[str, str]) -> str:
    test = text["test"]
    if test in ("set", "unset"):
        return f"{text['key']} is {test}"
    return f"{text['key']} {_WORDS.get(test, test)} {text['value']}"
