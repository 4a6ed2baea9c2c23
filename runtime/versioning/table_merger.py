"""The three-way merge of a table: first its columns, and then its rows."""

from collections.abc import Collection

from behaviours.assets.clashes import Step
from behaviours.assets.files import Document
from behaviours.assets.tables import number_in
from runtime.versioning.merger import Merger
from runtime.versioning.parts import ABSENT, Items, same, without
from runtime.versioning.steps import preceding, value_step
from runtime.versioning.tables import COLUMNS, ROWS, TITLE, WIDTH


def merged_table(merger: Merger, base: Document, ours: Document, theirs: Document) -> Document:
    sides = [
        side | {COLUMNS: Items(side[COLUMNS]), ROWS: _rows(side[ROWS]), TITLE: side[TITLE] or ABSENT}
        for side in (base, ours, theirs)
    ]
    _give_way(sides[0], sides[1], sides[2])
    _give_way(sides[0], sides[2], sides[1])
    for key in sorted(ours[COLUMNS].keys() ^ theirs[COLUMNS].keys()):
        _settle_column(merger, key, sides)
    for key in base[COLUMNS].keys() - ours[COLUMNS].keys() - theirs[COLUMNS].keys():
        _copy_column(key, None, sides)
    merged = merger.fields((), *sides)
    rows = Items()
    for name, row in merged.get(ROWS, {}).items():
        own = ours if name in ours[ROWS] else theirs
        is_kept = WIDTH in own[ROWS][name] and list(own[COLUMNS]) == list(merged[COLUMNS])
        rows[name] = row | {WIDTH: own[ROWS][name][WIDTH]} if is_kept else row
    return {TITLE: [], COLUMNS: Items()} | merged | {ROWS: rows}


def _rows(rows: Items) -> Items:
    return Items((name, without(row, WIDTH)) for name, row in rows.items())


def _give_way(base: Document, side: Document, other: Document) -> None:
    """A cell that a spreadsheet has only spelled anew, as 25.0 for 25, gives way to an edit."""

    def meaning(cell: str, table: Document) -> object:
        return cell.strip() if (number := number_in(cell, table)) is None else number

    for name, row in side[ROWS].items():
        old, rival = base[ROWS].get(name, row), other[ROWS].get(name, {})
        if row != old != rival:
            contested = (key for key in row if key in old and row[key] != old[key] != rival.get(key))
            alike = {key: old[key] for key in contested if meaning(row[key], side) == meaning(old[key], base)}
            side[ROWS][name] = row | alike


def _settle_column(merger: Merger, key: str, sides: list[Document]) -> None:
    """Gives all sides the same cells in a column that only one has, so that it changes no row."""
    base, ours, theirs = sides
    holder = ours if key in ours[COLUMNS] else theirs
    if key not in base[COLUMNS]:
        _copy_column(key, holder, sides)
        return
    other = theirs if holder is ours else ours
    changed = [
        name for name, row in holder[ROWS].items() if base[ROWS].get(name, row).get(key) != row.get(key)
    ]
    is_changed = bool(changed) or not same(base[COLUMNS][key], holder[COLUMNS][key])
    if is_changed:
        whole = [
            value_step((COLUMNS, key), holder[COLUMNS][key], preceding(holder[COLUMNS], key, other[COLUMNS])),
            *(Step((ROWS, name, key), row[key]) for name, row in holder[ROWS].items() if key in row),
        ]
        gone = [value_step((COLUMNS, key), ABSENT)]
        if holder is ours:
            merger.clash("ours changed it, and theirs deleted it", whole, gone)
        else:
            merger.clash("ours deleted it, and theirs changed it", gone, whole)
    # From here on it is a column that ours has added, or that no one ever had. But a changed cell of a row
    # that was deleted too must still make that row a clash.
    stays = is_changed and holder is ours
    _copy_column(key, ours if stays else None, sides, {name for name in changed if name not in other[ROWS]})
    for side in (base, theirs) if stays else sides:
        side[COLUMNS].pop(key, None)


def _copy_column(key: str, source: Document | None, sides: list[Document], but: Collection[str] = ()) -> None:
    """A row that the source lacks gets an empty cell."""
    rows = dict(source[ROWS]) if source else {}
    for side in sides:
        for name, row in side[ROWS].items():
            if name not in but:
                cell = rows.get(name, {}).get(key)
                side[ROWS][name] = row | {key: cell} if cell else without(row, key)
