"""The rows of a level's form that hold its weather."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from levels.weather import USUAL, Spell, Weather
from runtime.project.asset_kinds import LEVEL
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields, summary_of_struct, switch_row
from studio.inspector.item_rows import item_rows
from studio.inspector.rows import Row
from studio.panels.context import Context


def _read(raw: Any) -> Spell | None:
    try:
        return msgspec.convert(raw, Spell)
    except msgspec.ValidationError:
        return None


def _summary_of(raw: Any) -> str:
    spell = _read(raw)
    return f"{spell.kind}, {spell.seconds:g} s" if spell else ""


def _spell_rows(fields: Fields) -> Iterator[Row]:
    """An effect that is not given shows, dimly, as its kind's."""
    spell = _read(fields.own)
    usual = dict(zip(("sight", "hearing"), USUAL[spell.kind], strict=True)) if spell else {}
    for row in fields.rows(Spell):
        yield replace(row, value=usual.get(row.field)) if row.value is None else row


def _weather_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    if not level.has("weather"):
        turn_on = partial(level.set, "weather", {"spells": [{"kind": "rain"}]})
        yield switch_row(("weather",), "Weather", False, turn_on, summary_of_struct(Weather))
        return
    yield from level.section("weather", Weather)
    yield from item_rows(
        level.inside("weather"),
        "spells",
        "Spell of weather",
        _spell_rows,
        {"kind": "clear"},
        summary_of=_summary_of,
        title="Spell",
    )


ROWS = (FieldRows(LEVEL.folder, "weather", _weather_rows, after="daylight"),)
