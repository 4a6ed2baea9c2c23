"""The types that keys and parameters can have, and how values are checked against them."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NewType

import msgspec

from behaviours.assets import limits
from behaviours.assets.problems import quoted, unknown

Point = tuple[float, float]
Actor = NewType("Actor", str)
Asset = NewType("Asset", str)

NUMBERS = ("int", "float")
_STARTS = {"bool": False, "int": 0, "float": 0.0, "string": "", "list": ()}
_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "string": "text",
    "point": "a point [x, y]",
    "actor": "an entity's id",
    "asset": "an asset's name",
    "list": "a list",
}
TYPE_NAMES = (*_EXPECTED, "enum", "trigger", "any")


class ValueType(msgspec.Struct, frozen=True):
    """The type of a key or a parameter.

    `values` are an enum's choices; `of` is a list's item type.
    """

    name: str
    values: tuple[str, ...] = ()
    of: "ValueType | None" = None

    def __str__(self) -> str:
        return f"list of {self.of}" if self.of else self.name

    @property
    def start(self) -> Any:
        """What a key of this type holds when it has no default."""
        return self.values[0] if self.values else _STARTS.get(self.name)

    @property
    def expected(self) -> str:
        return f"one of {', '.join(self.values)}" if self.values else _EXPECTED[self.name]

    def takes(self, other: "ValueType") -> bool:
        """Whether values of the other type can be of use where this one is wanted."""
        if self.of and other.of:
            return self.of.takes(other.of)
        pair = {self.name, other.name}
        return len(pair) == 1 or pair == set(NUMBERS) or pair == {"string", "enum"}

    def coerce(self, value: Any) -> Any:
        """The value in its stored form, which is immutable. Raises `ValueError` if it does not fit."""
        name = self.name
        if name == "point" and type(value) is tuple and len(value) == 2:  # The commonest write of all.
            x, y = value
            if type(x) is type(y) is float and abs(x) + abs(y) <= limits.NUMBER:
                return value
        if (name == "actor" and type(value) is str) or name == "any":  # Only hidden keys are "any".
            return value
        if value is None:
            if name in ("point", "actor", "asset", *NUMBERS):
                return None
        elif name == "bool":
            if isinstance(value, bool):
                return value
        elif name in NUMBERS:
            if _is_number(value):
                return self._number(value)
        elif name == "point":
            if _length_of(value) == 2 and _is_coordinate(value[0]) and _is_coordinate(value[1]):
                return float(value[0]), float(value[1])
        elif self.of:
            if _length_of(value) is not None:
                if len(value) > limits.LIST_ITEMS:
                    raise ValueError(f"the list is past the limit of {limits.LIST_ITEMS:,} items")
                return tuple(self.of.coerce(item) for item in value)
        elif isinstance(value, str):
            if self.values and value not in self.values:
                raise ValueError(unknown("choice", value, self.values))
            return value
        raise ValueError(f"expected {self.expected}, got {quoted(value)}")

    def _number(self, value: float) -> float:
        if abs(value) > limits.NUMBER:
            raise ValueError(f"{quoted(value)} is past the limit of ±{limits.NUMBER:g}")
        if self.name == "float":
            # One NaN object for all, so that `differs` can tell that it has not changed.
            return math.nan if math.isnan(value) else float(value)
        if value % 1:
            raise ValueError(f"expected a whole number, got {quoted(value)}")
        return int(value)


def _is_number(value: object) -> bool:
    """numpy's count too."""
    return isinstance(value, int | float | Real) and not isinstance(value, bool)


def _length_of(value: Any) -> int | None:
    """Of anything that is indexed as a list is, such as pygame's `Vector2` or numpy's array."""
    if isinstance(value, list | tuple):
        return len(value)
    if isinstance(value, str | bytes | Mapping) or not hasattr(value, "__getitem__"):
        return None
    try:
        return len(value)
    except TypeError:
        return None


def _is_coordinate(value: Any) -> bool:
    return _is_number(value) and abs(value) <= limits.NUMBER


def differs(a: object, b: object) -> bool:
    return a is not b and a != b


def frozen(value: Any) -> Any:
    """A key's value as it was before a trip through JSON."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    return math.nan if value != value else value


def shown(value: Any) -> str:
    """A value as a designer reads it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:g}"  # Adding 0 takes the sign off -0.
    if isinstance(value, list | tuple):
        items = ", ".join(map(shown, value))
        return f"({items})" if len(value) == 2 and all(map(_is_number, value)) else f"[{items}]"
    return str(value)


_POINT = ValueType("point")


def checked_point(value: Any) -> Point:
    """Raises `ValueError` unless it is a pair of numbers."""
    point: Point = _POINT.coerce(() if value is None else value)
    return point
