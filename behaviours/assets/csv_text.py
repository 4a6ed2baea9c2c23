"""A CSV file as a document: its cells as text, and what is needed to save it in the same style."""

import csv
import io
import re
from typing import Any

from behaviours.assets.clash_rows import clash_rows, is_clash_line, split_rows
from behaviours.assets.clashes import CLASHES
from behaviours.assets.problems import BadInput, Problem

MOST_CELLS = 1_000_000
NAME = "name"  # The heading that every table has.
_DELIMITERS = ",;\t"
_HEADER_WITHIN = 20  # Rows.
_HEADING = re.compile(r"[^\W\d][\w -]*")
# A spreadsheet would run such a cell. An apostrophe keeps it text, and is taken off again on reading.
_FORMULA = re.compile(r"'*[=+\-@\t\r](?![\d.,]*$)")


def delimiter_of(text: str) -> str:
    """The one that splits an early row into a "name" and the most other headings."""
    lines = [line for line in text.splitlines(keepends=True)[:_HEADER_WITHIN] if not is_clash_line(line)]
    return max(
        _DELIMITERS, key=lambda mark: max((_headings(line, mark) for line in lines), default=(False, 0))
    )


def parse_csv(text: str, encoding: str, name: str) -> dict[str, Any]:
    delimiter = delimiter_of(text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows: list[list[str]] = []
    cells = 0
    try:
        for row in reader:
            rows.append([cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row])
            if (cells := cells + len(row) + 1) > MOST_CELLS:
                raise BadInput(Problem(name, (), f"it is past the limit of {MOST_CELLS:,} cells"))
    except csv.Error as error:
        cause = "a quote is not closed" if "end of data" in str(error) else str(error)
        raise BadInput(Problem(name, ("rows", len(rows)), f"not valid CSV: {cause}")) from None
    rows, clashes = split_rows(rows)
    document = {"delimiter": delimiter, "marked": encoding == "utf-8-sig", "rows": rows}
    document |= {CLASHES: clashes} if clashes else {}
    # Excel splits a CSV file at tabs only if it is UTF-16, so it must be saved as that again.
    return document if encoding.startswith("utf-8") else document | {"utf16": True}


def csv_bytes(document: dict[str, Any]) -> bytes:
    text = io.StringIO()
    listed = [*document.get("rows", ()), *(clash_rows(document[CLASHES]) if CLASHES in document else ())]
    rows = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in listed)
    csv.writer(text, delimiter=document.get("delimiter", ","), lineterminator="\n").writerows(rows)
    if document.get("utf16"):
        return text.getvalue().encode("utf-16")
    return text.getvalue().encode("utf-8-sig" if document.get("marked") else "utf-8")


def _headings(line: str, delimiter: str) -> tuple[bool, int]:
    cells = [cell.strip().strip('"').strip().casefold() for cell in line.split(delimiter)]
    return NAME in cells, sum(bool(_HEADING.fullmatch(cell)) for cell in cells)
