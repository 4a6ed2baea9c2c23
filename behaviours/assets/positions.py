"""Where a place in a document is in its file's text."""

import json
import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from behaviours.assets.csv_text import delimiter_of
from behaviours.assets.files import is_table
from behaviours.assets.json_text import REPEATED
from behaviours.assets.problems import Place

_PHRASE = re.compile(r"line (\d+)(?:, column (\d+))?")
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}]|[^\s\[\]{}",:]+')


class Position(NamedTuple):
    """A line, and a character within it. Both count from 1."""

    line: int = 1
    column: int = 1


class _Item(NamedTuple):
    """A value, a row or a cell. A value in an object starts at its name."""

    start: int
    inner: dict[str | int, "_Item"]


class Positions:
    """The text of one file, which need not be valid."""

    def __init__(self, data: bytes, file: str) -> None:
        self._text, self._file = data.decode(json.detect_encoding(data), "replace"), file

    def of(self, place: Place) -> Position:
        """What the file lacks, such as a missing field, is at the nearest thing that would hold it."""
        if len(place) == 1 and (phrase := _PHRASE.fullmatch(str(place[0]))):
            return Position(int(phrase[1]), int(phrase[2] or 1))
        start = self._start_of(place) if place else 0
        line = bisect_right(self._line_starts, start)
        return Position(line, start - self._line_starts[line - 1] + 1)

    def _start_of(self, place: Place) -> int:
        if self._file.endswith(".py"):  # Its place is a phrase such as "class Nap".
            found = re.search(rf"\b{re.escape(str(place[0]))}\b", self._text)
            return found.start() if found else 0
        item = self._whole
        for step in place:
            if step not in item.inner:
                break
            item = item.inner[step]
        return item.start

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self._text))]

    @cached_property
    def _whole(self) -> _Item:
        return _read_csv(self._text) if is_table(self._file) else _read_json(self._text)


def _read_json(text: str) -> _Item:
    outside = _Item(0, {})
    holders: list[tuple[_Item, bool]] = [(outside, False)]  # Each open one, and whether it is an object.
    named: _Item | None = None
    for token in _TOKEN.finditer(text):
        word, (holder, is_object) = token[0], holders[-1]
        if word in ("]", "}"):
            holders, named = holders[: max(1, len(holders) - 1)], None
        elif is_object and named is None:
            name = _name_in(word)
            while name in holder.inner:
                name += REPEATED
            named = holder.inner[name] = _Item(token.start(), {})
        else:
            item = named or holder.inner.setdefault(len(holder.inner), _Item(token.start(), {}))
            named = None
            if word in ("[", "{"):
                holders.append((item, word == "{"))
    return outside.inner.get(0, outside)


def _name_in(word: str) -> str:
    try:
        return str(json.loads(word)) if "\\" in word else word[1:-1]
    except ValueError:
        return word


def _read_csv(text: str) -> _Item:
    """The csv module does not say where a cell starts, and one in quotes can hold line breaks."""
    mark = re.escape(delimiter_of(text))
    rows = _Item(0, {})
    row = rows.inner[0] = _Item(0, {})
    for cell in re.finditer(rf'(?:"[^"]*(?:""[^"]*)*")?[^{mark}\r\n]*(?:{mark}|(\r\n?|\n)|\Z)', text):
        row.inner[len(row.inner)] = _Item(cell.start(), {})
        if cell[1]:
            row = rows.inner[len(rows.inner)] = _Item(cell.end(), {})
    return _Item(0, {"rows": rows})
