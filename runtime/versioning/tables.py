"""Takes a table apart into its columns, by heading, and its rows, by name."""

from behaviours.assets.csv_text import NAME
from behaviours.assets.files import Document
from behaviours.assets.tables import RANK, field_name, header_row
from runtime.versioning.matching import matched_keys, new_key
from runtime.versioning.parts import Items, NewKeys, without

COLUMNS, ROWS, TITLE = "columns", "rows", "title"
HEADING = "heading"  # A column's field. One past the last heading has none.
WIDTH = "<width>"  # A row's field, if it has fewer or more cells than there are headings.


def split_table(table: Document, like: Document | None) -> Document:
    """A row is its cells that are not empty, by column. Whatever is above the headings is the `TITLE`."""
    rows, top = table.get("rows", []), header_row(table) or 0
    headings, body = rows[top] if rows else [], rows[top + 1 :]
    columns = _columns(headings, body, top, like)
    naming = [key for key, one in columns.items() if field_name(one.get(HEADING, "")) in (NAME, RANK)]

    def named(row: Document) -> tuple[str | None, Document]:
        name = " ".join(row[key].strip() for key in naming if key in row)
        return name or None, without(row, WIDTH, *naming)

    cells = [{key: cell for key, cell in zip(columns, row, strict=False) if cell} for row in body]
    pairs = [named(row) for row in cells]
    old = {key: named(row) for key, row in like[ROWS].items()} if like else {}
    items, taken = Items(), NewKeys(old)
    for index, key in enumerate(matched_keys([one[0] for one in pairs], [one[1] for one in pairs], old)):
        if key is None:
            key = taken.like(pairs[index][0] or new_key(cells[index]))
        width = len(body[index])
        items[key] = cells[index] if width == len(headings) else cells[index] | {WIDTH: width}
        items.places[key] = (top + 1 + index,)
    return {**table, TITLE: rows[:top], COLUMNS: columns, ROWS: items}


def _columns(headings: list[str], body: list[list[str]], top: int, like: Document | None) -> Items:
    count = max(map(len, (headings, *body)))
    names = [field_name(headings[at]) or None if at < len(headings) else None for at in range(count)]
    values = [[row[at] for row in body if at < len(row) and row[at]] for at in range(count)]
    old = {
        key: (
            field_name(one.get(HEADING, "")) or None,
            [row[key] for row in like[ROWS].values() if key in row],
        )
        for key, one in (like[COLUMNS].items() if like else ())
        if like
    }
    columns, taken = Items(), NewKeys((*old, WIDTH))
    for at, key in enumerate(matched_keys(names, values, old)):
        if key is None:
            key = taken.like(names[at] or f"#{at + 1}")
        columns[key], columns.places[key] = {HEADING: headings[at]} if at < len(headings) else {}, (top, at)
    return columns


def joined_table(parts: Document) -> Document:
    columns = parts[COLUMNS]
    keys = sorted(columns, key=lambda key: HEADING not in columns[key])
    headings = [columns[key][HEADING] for key in keys if HEADING in columns[key]]
    rows = [*parts.get(TITLE, ()), headings] if columns or parts[ROWS] else []
    for row in parts[ROWS].values():
        cells = [row.get(key, "") for key in keys]
        while len(cells) > row.get(WIDTH, len(headings)) and not cells[-1]:
            cells.pop()
        rows.append(cells)
    table: Document = without(parts, TITLE, COLUMNS)
    return table | {"rows": rows}
