"""A table's clashes, as rows beneath its own."""

import json
from typing import Any

_HEAD, _CLASH = "<<clashes>>", "<<clash>>"
_SIDES = {f"<<{side}>>": side for side in ("ours", "theirs", "base")}
_MARKS = (_HEAD, _CLASH, *_SIDES)
_MARKED = frozenset(_MARKS)


def is_clash_line(line: str) -> bool:
    return line.lstrip('"').startswith(_MARKS)


def clash_rows(stored: dict[str, Any]) -> list[list[str]]:
    rows = [[_HEAD, str(stored["format"]), stored["help"]]]
    for clash in stored["list"]:
        rows.append([_CLASH, clash["what"], clash["why"]])
        for mark, side in _SIDES.items():
            rows += ([mark, json.dumps(step, ensure_ascii=False)] for step in clash.get(side, ()))
    return rows


def split_rows(rows: list[list[str]]) -> tuple[list[list[str]], dict[str, Any] | None]:
    """The table's own rows, and the clashes as JSON would hold them. A spreadsheet may have padded a row."""
    if not (marked := [_mark_first(row) for row in rows if not _MARKED.isdisjoint(row)]):
        return rows, None
    stored: dict[str, Any] = {"format": 1, "help": "", "list": []}
    for mark, first, second, *_ in marked:
        if mark == _HEAD:
            stored |= {"format": _value(first), "help": second}
            continue
        if mark == _CLASH or not stored["list"]:
            stored["list"].append({"what": first, "why": second, "ours": [], "theirs": []})
        if mark in _SIDES:
            stored["list"][-1].setdefault(_SIDES[mark], []).append(_value(first))
    return [row for row in rows if _MARKED.isdisjoint(row)], stored


def _mark_first(row: list[str]) -> list[str]:
    """The table's columns may have been moved, or one put in."""
    return [*sorted(filter(None, row), key=lambda cell: (cell not in _MARKED, not cell.isdigit())), "", ""]


def _value(text: str) -> Any:
    """What is no JSON stays text, which is then reported."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
