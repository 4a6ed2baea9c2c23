"""Changes to a table's rows, columns and cells, in words."""

import re

from behaviours.assets.csv_text import NAME
from behaviours.assets.files import Document
from behaviours.assets.problems import Place, column_letters
from behaviours.assets.tables import RANK, field_name, header_row
from runtime.versioning.changes import Change
from runtime.versioning.parts import ABSENT
from runtime.versioning.tables import COLUMNS, ROWS, TITLE
from studio.review.entries import Entry
from studio.review.field_words import FieldWords
from studio.review.labels import arrow, short, value_words


class TableWords(FieldWords):
    """The wording of the changes to one table. Its delimiter and its encoding are only formatting."""

    def entry(self, change: Change) -> Entry | None:
        table, place = self.side_of(change)
        if change.address[0] == TITLE:
            return self.made(change, "changed", "", "changed the rows above the headings")._replace(place=())
        if change.address[0] not in (ROWS, COLUMNS):
            return None
        is_row = change.address[0] == ROWS
        name = _row_name(table, int(place[1])) if is_row else f"column {_heading(table, place)}"
        if len(change.address) > 2:
            before, after = ("" if one is ABSENT else one for one in (change.before, change.after))
            if _plain(before) == _plain(after):
                return None
            label = _heading(table, place) if is_row else "heading"
            was, now = (value_words(one) if one else "empty" for one in (before, after))
            return self.made(change, "changed", name, f"{label} {arrow(was, now)}")
        if change.kind == "moved":
            old, new = change.before_place or place, place
            spots = [int(one[1]) + 1 if is_row else column_letters(int(one[2])) for one in (old, new)]
            words = "moved from {0} {1} to {0} {2}" if spots[0] != spots[1] else "is between other {0}s now"
            text = words.format("row" if is_row else "column", *spots)
            return self.made(change, "moved", name, text)
        if is_row and not any(cell.strip() for cell in table["rows"][place[1]]):
            return None
        if change.kind == "removed":
            return self.made(change, "removed", "", f"removed {name}")
        cells = enumerate(table["rows"][place[1]] if is_row else ())
        filled = [(_heading(table, (*place, at)), cell) for at, cell in cells if cell]
        about = ", ".join(
            f"{heading} {cell}" for heading, cell in filled if field_name(heading) not in (NAME, RANK)
        )
        return self.made(change, "added", "", f"added {name}" + (f" ({short(about)})" if about else ""))


def _plain(cell: str) -> str:
    """A spreadsheet saves 1.0 as 1, and true as TRUE."""
    cell = cell.strip()
    if re.fullmatch(r"-?\d+\.\d*", cell):
        return cell.rstrip("0").removesuffix(".")
    return cell.lower() if cell.lower() in ("true", "false") else cell


def _headings(table: Document) -> list[str]:
    return table["rows"][header_row(table) or 0] if table["rows"] else []


def _heading(table: Document, place: Place) -> str:
    headings, column = _headings(table), int(place[2])
    return (headings[column].strip() if column < len(headings) else "") or column_letters(column)


def _row_name(table: Document, row: int) -> str:
    cells = dict(zip(map(field_name, _headings(table)), map(str.strip, table["rows"][row]), strict=False))
    return f"row {cells.get(NAME) or row + 1}" + (f", rank {cells[RANK]}" if cells.get(RANK) else "")
