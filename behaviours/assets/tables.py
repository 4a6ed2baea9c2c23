"""Reads a table's rows as structs, the way a spreadsheet saves them and people type them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from behaviours.assets.csv_text import NAME
from behaviours.assets.fields import read_struct, unwrapped
from behaviours.assets.files import Document
from behaviours.assets.library import composed
from behaviours.assets.problems import Place, Problem, Report, quoted, unknown

RANK = "rank"
_TOTALS = ("total", "totals", "grand total")
_TRUTH = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_THOUSANDS = r"[+-]?[1-9]\d{0,2}[%s]\d{3}"


class TableEntry(NamedTuple):
    """One row, as the document that a JSON file would hold."""

    fields: Document
    row: int
    columns: dict[str, int]
    name: str = ""
    rank: int = 0  # In a table with a row for each rank.

    def place_of(self, field: object = None) -> Place:
        return ("rows", self.row, self.columns[field]) if field in self.columns else ("rows", self.row)


def field_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().casefold())


def header_row(document: Document) -> int | None:
    """The first with a name column. Whatever is above it is a title."""
    return next((at for at, row in enumerate(document.get("rows", ())) if NAME in map(field_name, row)), None)


def read_table(
    document: Document, struct: type[msgspec.Struct], file: str, report: Report, ranked: bool = False
) -> dict[str, TableEntry]:
    """The rows that have no error, by name. An empty cell takes its field's default.

    If it is `ranked`, the second rank is known as "name 2", and its empty cells take the first rank's values.
    """
    info, rows, top = inspect.type_info(struct), document.get("rows", []), header_row(document)
    assert isinstance(info, inspect.StructType)
    if top is None:
        report.error(file, (), f"no row has the heading {quoted(NAME)}")
        return {}
    kinds = {NAME: inspect.StrType()} | {field.name: unwrapped(field.type)[0] for field in info.fields}
    kinds |= {RANK: inspect.IntType()} if ranked else {}
    columns, entries = dict(_columns(rows[top], top, list(kinds), file, report)), {}
    decimal = _decimal_mark(
        document, [at for field, at in columns.items() if isinstance(kinds[field], inspect.FloatType)]
    )
    first_rows: dict[str, int] = {}
    for index, row in enumerate(rows[top + 1 :], top + 1):
        cells = {field: row[at].strip() for field, at in columns.items() if at < len(row) and row[at].strip()}
        entry, found, name = TableEntry({}, index, columns), Report(), composed(cells.pop(NAME, ""))
        if name.casefold().rstrip(":") in _TOTALS:
            report.warn(
                file, entry.place_of(NAME), "a row of totals is passed over; if it is not one, rename it"
            )
            continue
        if name and not re.search(r"\w", "".join(row)):  # A line drawn under the table.
            continue
        if ranked and name:
            rank = re.sub(r"([.,]0*)?([eE]\+?0+)?$", "", cells.pop(RANK, "1"))
            if re.fullmatch(r"[1-9]\d?", rank, re.ASCII):
                entry = entry._replace(name=name, rank=int(rank))
                name = name if rank == "1" else f"{name} {rank}"
            else:
                found.error(
                    file,
                    entry.place_of(RANK),
                    f"rank: expected a whole number from 1 to 99, got {quoted(rank)}",
                )
        for at in (at for at, cell in enumerate(row) if cell.strip() and at >= len(rows[top])):
            message = f"{quoted(row[at])} is past the last heading; a cell that holds a comma needs quotes"
            found.error(file, ("rows", index, at), message)
        if cells and not name:
            found.error(file, entry.place_of(NAME), "the row has no name")
        elif name and (first := first_rows.setdefault(name.casefold(), index)) != index:
            found.error(
                file, entry.place_of(NAME), f"duplicate name {quoted(name)}; row {first + 1} has it too"
            )
        for field, text in cells.items():
            try:
                entry.fields[field] = _value(text, kinds[field], decimal)
            except ValueError as error:
                found.error(file, entry.place_of(field), f"{field}: {error}")
        checked = Report()
        if name or cells:  # An empty row lacks every required field.
            read_struct(entry.fields, struct, file, (), checked)
        for problem in checked.problems:
            field = str(problem.place[0]) if problem.place else name
            found.add(Problem(file, entry.place_of(field), f"{field}: {problem.message}"))
        report.add(*found.problems)
        if name and not found.errors:
            entries[name] = entry
    return _with_ranks_filled(entries, file, report) if ranked else entries


def _decimal_mark(document: Document, number_columns: list[int]) -> str:
    """Excel's Unicode text has tabs in every country, so there only the numbers show which mark is in use."""
    if document.get("utf16") and document.get("delimiter") == "\t":
        cells = (row[at].strip() for row in document["rows"] for at in number_columns if at < len(row))
        if any(
            re.fullmatch(r"[+-]?\d*,\d+", one) and not re.fullmatch(_THOUSANDS % ",", one) for one in cells
        ):
            return ","
    return "," if document.get("delimiter") == ";" else "."


def _with_ranks_filled(entries: dict[str, TableEntry], file: str, report: Report) -> dict[str, TableEntry]:
    filled: dict[str, TableEntry] = {}
    latest: dict[str, TableEntry] = {}
    has_lost_rows = any(problem.file == file for problem in report.errors)
    for own, entry in sorted(entries.items(), key=lambda pair: pair[1].rank):
        before = latest.get(entry.name)
        if entry.rank == (before.rank if before else 0) + 1:
            filled[own] = latest[entry.name] = entry._replace(
                fields=(before.fields if before else {}) | entry.fields
            )
        elif not has_lost_rows:
            report.error(
                file,
                entry.place_of(RANK),
                f"{quoted(entry.name)} has no row for the rank before {entry.rank}",
            )
    return filled


def _columns(
    row: list[str], top: int, known: list[str], file: str, report: Report
) -> Iterator[tuple[str, int]]:
    seen = set()
    for at, field in enumerate(map(field_name, row)):
        if field in seen:
            report.error(
                file, ("rows", top, at), f"duplicate heading {quoted(row[at].strip())}; keep one of them"
            )
        elif field in known:
            seen.add(field)
            yield field, at
        elif field and not field.startswith(("#", "note")):
            report.warn(file, ("rows", top, at), unknown("heading", field, known))


def _value(text: str, kind: inspect.Type, decimal: str) -> Any:
    if isinstance(kind, inspect.BoolType):
        if text.casefold() not in _TRUTH:
            raise ValueError(f"expected TRUE or FALSE, got {quoted(text)}")
        return _TRUTH[text.casefold()]
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return _number(text, decimal)
    if isinstance(kind, inspect.VarTupleType):
        words = (word.strip() for word in re.split("[,;]", text) if word.strip())
        return [_value(word, unwrapped(kind.item_type)[0], decimal) for word in words]
    if isinstance(kind, inspect.DictType):
        return amounts_in(text, decimal)
    return field_name(text) if isinstance(kind, inspect.LiteralType) else text


def amounts_in(text: str, decimal: str = ".") -> dict[str, float]:
    """Raises `ValueError`."""
    amounts = {}
    for pair in filter(str.strip, re.split(r";|,(?!\d)", text)):
        if not (found := re.fullmatch(r"\s*(\w[\w ]*?)\s*[\s:=]\s*(\S+?)\s*%?\s*", pair)):
            raise ValueError(f'expected a name and a number, as in "armour 5", got {quoted(pair.strip())}')
        if (name := field_name(found[1])) in amounts:
            raise ValueError(f"{quoted(name)} is given twice")
        amounts[name] = _number(found[2], decimal)
    return amounts


def number_in(cell: str, table: Document) -> float | None:
    """None unless the cell is one plain number."""
    try:
        return _number(cell.strip(), _decimal_mark(table, []))
    except ValueError:
        return None


def _number(text: str, decimal: str) -> float:
    if re.fullmatch(_THOUSANDS % ",.".replace(decimal, ""), text):
        whole = re.sub("[,.]", "", text)
        raise ValueError(
            f"{quoted(text)} could be {whole} or {int(whole) / 1000:g}; write it as one of those"
        )
    plain = text.replace(",", ".").replace("\u2212", "-")
    if not _NUMBER.fullmatch(plain) or abs(number := float(plain)) == float("inf"):
        raise ValueError(f"expected a number, got {quoted(text)}")
    return int(number) if number % 1 == 0 else number
