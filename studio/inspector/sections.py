"""Sorts a form's rows into sections, sums those up, searches them, and remembers which are folded."""

from collections.abc import Iterable, Sequence
from typing import cast

from PySide6.QtCore import QSettings

from studio.inspector.rows import Editor, Row

_UNSAID = ("button", "preview", "curve", "compound")


def in_sections(rows: Iterable[Row]) -> list[Row]:
    """First those with no section, and then each section in the order of its first row."""
    sections: list[list[Row]] = [last := []]
    by_title: dict[str, list[Row]] = {}
    for row in rows:
        if row.editor.kind == "heading":
            sections.append(last := [row])
            by_title[row.label] = last
        elif not row.section:
            last.append(row)
        elif row.section in by_title:
            by_title[row.section].append(row)
        else:
            by_title[row.section] = [Row(("section", row.section), row.section, Editor("heading")), row]
            sections.append(by_title[row.section])
    return [row for section in sections for row in section]


def summary_of(rows: Sequence[Row]) -> str:
    """What a folded section says: the values that are its own, or else those that it has all the same."""
    said = [row for row in rows if row.editor.kind not in _UNSAID and row.value not in (None, "", [], ())]
    own = [row for row in said if row.tone != "dim"]
    return " · ".join(map(_phrase, own or [row for row in said if row.value])) or "nothing set"


def _phrase(row: Row) -> str:
    if row.editor.kind == "flag":
        return row.label if row.value else f"{row.label}: no"
    return f"{row.label}: {row.editor.text(row.value)}"


def matches(search: str, *texts: str) -> bool:
    """Whether each word is somewhere in the texts. An underscore is as good as a space."""
    whole = " ".join(texts).casefold().replace("_", " ")
    return all(word in whole for word in search.casefold().replace("_", " ").split())


class Folds:
    """The sections that the user has folded or opened, for each kind of form. They outlast the window."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings
        self._lists = {
            is_folded: set(map(str, cast(list[object], settings.value(_name(is_folded), [], list))))
            for is_folded in (True, False)
        }

    def is_folded(self, kind: str, title: str, at_first: bool) -> bool:
        return at_first != (f"{kind}: {title}" in self._lists[not at_first])

    def set(self, kind: str, title: str, is_folded: bool) -> None:
        self._lists[is_folded].add(f"{kind}: {title}")
        self._lists[not is_folded].discard(f"{kind}: {title}")
        for state, sections in self._lists.items():
            self._settings.setValue(_name(state), sorted(sections))


def _name(is_folded: bool) -> str:
    return "inspector/folded" if is_folded else "inspector/opened"
