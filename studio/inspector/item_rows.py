"""The rows of a list of objects, such as a thing's wires or a routine's entries."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from runtime.names.naming import as_object
from studio.documents.changes import ABSENT, with_value
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Button, Editor, Row


def items_of(fields: Fields, name: str) -> list[Any]:
    raw = (fields.inherited | fields.own).get(name)
    return list(raw) if isinstance(raw, list | tuple) else []


def item_rows(
    fields: Fields,
    name: str,
    noun: str,
    rows_of: Callable[[Fields], Iterator[Row]],
    new: Mapping[str, Any] = {},
    at: int | None = None,
    summary_of: Callable[[Any], str] | None = None,
    title: str = "",
) -> Iterator[Row]:
    """Each item is under a heading, and a new one goes `at` that index, or last.

    An inherited list is copied here by its first change.
    """
    items, is_own = items_of(fields, name), name in fields.own

    def change(index: int, field: str, value: Any) -> None:
        fields.set(name, with_value({name: items}, (name, index, field), value)[name])

    def heading(last: int | str, title: str, button: Button) -> Row:
        return Row((*fields.place, name, last), title, Editor("heading"), button=button, field=str(last))

    for index, item in enumerate(items):
        rest = [*items[:index], *items[index + 1 :]]
        remove = partial(fields.set, name, rest or ([] if name in fields.inherited else ABSENT))
        own = heading(
            index, f"{title or noun} {index + 1}", Button("close", f"Delete this {noun.lower()}", remove)
        )
        yield replace(own, value=summary_of(item)) if summary_of else own
        place = (*fields.place, name, index)
        for row in rows_of(Fields(fields.workspace, fields.file, place, {} if is_own else as_object(item))):
            yield row if is_own else replace(row, commit=partial(change, index, row.field))
    adding, at = f"Add a {noun.lower()}", len(items) if at is None else at
    yield heading(
        "new",
        adding,
        Button("plus", adding, partial(fields.set, name, [*items[:at], dict(new), *items[at:]])),
    )
