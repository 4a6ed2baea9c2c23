"""Lays a document out as text in which one edit is a small diff."""

import json
from typing import Any

# Ends a patrol's name in a document once for each earlier patrol of that name. It is never saved.
REPEATED = "\N{INVISIBLE SEPARATOR}"
_WIDTH = 120
# These read best, and diff best, with one item to a line however short they are.
_ONE_TO_A_LINE = frozenset({"children", "tiles", "agents", "things", "zones", "drafts", "keys", "patrols"})
_NESTED = frozenset({"children", "cells", "decals", "drawn_for"})  # The same, at any depth.
_line = json.JSONEncoder(ensure_ascii=False).encode


def json_text(document: dict[str, Any]) -> str:
    return _block(document, "") + "\n"


def _value(value: Any, indent: str, lead: str, spread: bool) -> str:
    if not isinstance(value, dict | list) or not value:
        return lead + _line(value)
    if not spread and not _has_children(value):
        line = lead + _line(value)
        if len(indent) + len(line) <= _WIDTH:
            return line
    return lead + _block(value, indent)


def _has_children(value: dict[str, Any] | list[Any]) -> bool:
    return isinstance(value, dict) and any(map(value.get, _NESTED))


def _block(value: dict[str, Any] | list[Any], indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict):
        spread = _NESTED if indent else _ONE_TO_A_LINE
        items = [
            _value(item, inner, f"{_line(name).replace(REPEATED, '')}: ", name in spread)
            for name, item in value.items()
        ]
        opening, closing = "{", "}"
    else:
        items = [_value(item, inner, "", False) for item in value]
        opening, closing = "[", "]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"
