"""The rows of an agent's form that hold its timetable."""

from collections.abc import Iterator
from typing import Any

import msgspec

from runtime.features.routines.archetype_fields import Entry
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ARCHETYPE
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.item_rows import item_rows, items_of
from studio.inspector.rows import Row
from studio.panels.context import Context


def _summary_of(raw: Any) -> str:
    try:
        entry = msgspec.convert(raw, Entry)
    except msgspec.ValidationError:
        return ""
    return f"{entry.time} {entry.title}"


def _routine_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    hours = [as_object(one).get("hour") for one in items_of(fields, "routine")]
    last = int(hours[-1]) if hours and isinstance(hours[-1], int | float) else 4
    free = next((hour for step in range(2, 26) if (hour := (last + step) % 24) not in hours), last + 0.5)
    new = {"hour": free, "do": "go"}
    return item_rows(
        fields,
        "routine",
        "Routine entry",
        lambda one: one.rows(Entry),
        new,
        summary_of=_summary_of,
        title="Routine",
    )


ROWS = (FieldRows(ARCHETYPE.folder, "routine", _routine_rows, after="slots"),)
