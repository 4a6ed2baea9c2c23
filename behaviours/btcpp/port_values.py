"""A port's text, to and from a value."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.engine.declaring import Param, bound_key
from behaviours.keys.types import NUMBERS, ValueType

_BOOLS = {"true": True, "1": True, "false": False, "0": False}


def pointed_at(port: str, text: str, format: int) -> str | None:
    """The key that `{key}` names, or format 3's `${key}`. None for any other text."""
    text = text.strip()
    text = text[1:] if format == 3 and text.startswith("${") else text
    if text in ("=", "{=}"):
        return port
    return text[1:-1] if len(text) > 2 and text[0] + text[-1] == "{}" else None


def value_from(text: str, kind: ValueType) -> Any:
    """Raises `ValueError` if the text does not spell a value of that type."""
    if kind.of:
        return [value_from(item, kind.of) for item in text.removesuffix(";").split(";")] if text else []
    if kind.name == "string":
        return text
    word = text.strip().lower()
    if kind.name == "bool" and word in _BOOLS:
        return _BOOLS[word]
    try:
        number = float(_BOOLS.get(word, word))
    except ValueError:
        number = math.nan
    if kind.name not in NUMBERS or math.isnan(number):
        raise ValueError(f"expected {kind.expected}, got {quoted(text)}")
    kind.coerce(number)
    return number if number % 1 else int(number)


def as_parameters(ports: Mapping[str, Any], params: Mapping[str, Param]) -> dict[str, Any]:
    """A placeholder's ports, for the parameters of the same names. Text that fits no type stays text."""
    found = {name: raw for name, raw in ports.items() if name in params}
    for name, raw in found.items():
        if params[name].role == "key":
            found[name] = bound_key(raw) or raw
        elif isinstance(raw, str) and params[name].role == "value" and params[name].types:
            with suppress(ValueError):
                found[name] = value_from(raw, params[name].types[0])
    return found


def text_from(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ";".join(map(text_from, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)
