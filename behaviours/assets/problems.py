"""What is wrong with a file, where, and why."""

import json
from collections.abc import Iterable
from typing import Literal

import msgspec

from behaviours.assets.wording import shortened

Place = tuple[str | int, ...]
DUPLICATE_ID = "duplicate-id"
MISSPELT = "misspelt"  # A warning to a game, which can run with it, and an error to `skulk check`.
NAMESAKE = "namesake"  # A file in a subfolder that is not read, since one in no subfolder has its name.


class Problem(msgspec.Struct, frozen=True):
    """One fault. `place` is a path into the document, or a phrase such as "line 3"."""

    file: str
    place: Place
    message: str
    severity: Literal["error", "warning"] = "error"
    traceback: str = ""  # The calls in a project's own code that led to it.
    code: str = ""  # Its kind, where a program has to tell: to offer a fix, or to fail a check.

    @property
    def where(self) -> str:
        if self.place[:1] == ("rows",) and self.file.lower().endswith(".csv"):
            row, *column = map(int, self.place[1:])
            return f"row {row + 1}" + "".join(f", column {column_letters(index)}" for index in column)
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.place)
        return "".join(steps).removeprefix(".")

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.where, self.message) if part)


class BadInput(Exception):
    """Input that cannot be used. `problems` says why."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Report:
    """A collection of problems, each once, in the order they were found."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._found: dict[Problem, None] = {}
        self._errors: dict[Problem, None] = {}
        self.add(*problems)

    @property
    def problems(self) -> list[Problem]:
        return list(self._found)

    @property
    def errors(self) -> list[Problem]:
        return list(self._errors)

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            self._found[problem] = None
            if problem.severity == "error":
                self._errors[problem] = None

    def error(self, file: str, place: Place, message: str, code: str = "") -> None:
        self.add(Problem(file, place, message, code=code))

    def warn(self, file: str, place: Place, message: str, code: str = "") -> None:
        self.add(Problem(file, place, message, "warning", code=code))

    def raise_errors(self) -> None:
        if errors := self.errors:
            raise BadInput(*errors)


def column_letters(index: int) -> str:
    """As a spreadsheet heads it."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def quoted(value: object) -> str:
    """A value as a file would spell it, cut short."""
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return shortened(text, 60)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that a name is not known, and offers the nearest that is."""
    from behaviours.assets.suggesting import spellings_of  # Here, since it imports numpy.

    spellings = spellings_of(tuple(known))
    by_fold = spellings.by_fold
    message = f"unknown {what} {quoted(name)}"
    if near := spellings.nearest(name):
        return f"{message}; did you mean {quoted(near)}?"
    if 0 < len(by_fold) <= 10:
        return f"{message}; expected one of {', '.join(by_fold.values())}"
    return message
