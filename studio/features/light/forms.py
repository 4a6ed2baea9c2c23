"""The rows for a level's lighting, a kind's light, a placed lamp's reach and a carried light."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from behaviours.assets.library import asset_name
from levels.lighting import Lighting
from runtime.features.light.archetype_fields import Torch
from runtime.features.light.loading import switches_among
from runtime.features.light.thing_fields import Light
from runtime.features.things.assets import THING
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ARCHETYPE, LEVEL
from studio.features.things.forms import keys_in, optional_choice, whole_kind
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields, summary_of_struct
from studio.inspector.rows import Button, Editor, Row
from studio.panels.context import Context

_NO_LIGHTING = "The level has no lighting."


def _is_lit(fields: Fields) -> bool:
    return isinstance(fields.workspace.document(fields.file).get("lighting"), dict)


def _lighting_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    for row in level.section("lighting", Lighting):
        yield from _by_day(level.inside("lighting"), row) if row.field == "sky" else [row]


def _by_day(fields: Fields, row: Row) -> list[Row]:
    if isinstance(fields.workspace.document(fields.file).get("daylight"), dict):
        return [row]
    return fields.without_effect(row, "The level has no day and night.")


def _daylight_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    for row in usual:
        if row.field == "night_sight" and _is_lit(level):
            yield from level.inside("daylight").without_effect(row, "The level's lighting counts instead.")
        else:
            yield row


def _zone_rows(context: Context, zone: Fields, usual: list[Row]) -> Iterator[Row]:
    for row in usual:
        if not _is_lit(zone):
            yield from zone.without_effect(row, _NO_LIGHTING)
        else:
            yield from _by_day(zone, row) if row.field == "sky" else [row]


def _placed_rows(context: Context, thing: Fields, usual: list[Row]) -> Iterator[Row]:
    workspace, name = thing.workspace, thing.own.get("type")
    light = whole_kind(workspace.project, name).get("light") if isinstance(name, str) else None
    is_lamp = isinstance(light, dict)
    for row in usual:
        if is_lamp and _is_lit(thing):
            yield replace(row, value=row.value or as_object(light).get("reach", Light().reach))
        else:
            yield from thing.without_effect(row, _NO_LIGHTING if is_lamp else "Its kind gives no light.")
    if is_lamp and not _is_lit(thing):
        title = "Turn on the level's lighting"
        turn_on = partial(workspace.set_value, title, thing.file, ("lighting",), {})
        button = Button("lightbulb-on-outline", "A lamp shines only in a level with lighting", turn_on)
        yield Row((*thing.place, "lighting"), title, Editor("button"), button=button, field="lighting")


def _kind_rows(context: Context, kind: Fields, usual: list[Row]) -> list[Row]:
    keys = keys_in(whole_kind(kind.workspace.project, asset_name(kind.file))).values()
    picker = optional_choice(switches_among(keys))
    return [replace(row, editor=picker) if row.field == "doused_key" else row for row in usual]


def _dark_sight_rows(context: Context, agent: Fields, usual: list[Row]) -> Iterator[Row]:
    for row in usual:
        has_sight = isinstance((agent.inherited | agent.own).get("sight"), dict)
        yield from [row] if has_sight else agent.without_effect(row, "It has no sight.", 0)


def _torch_rows(context: Context, agent: Fields, usual: list[Row]) -> Iterator[Row]:
    """It can be inherited, and then null takes it away."""
    name = "carried_light"
    yield agent.switch(name, tip=summary_of_struct(Torch))
    for row in agent.inside(name).rows(Torch) if agent.has(name) else ():
        if row.field == "key" and not agent.tree:
            yield from agent.inside(name).without_effect(row, "It has no tree, and so no keys.", None)
        else:
            yield row


ROWS = (
    FieldRows(LEVEL.folder, "daylight", _daylight_rows),
    FieldRows(LEVEL.folder, "lighting", _lighting_rows, after="daylight"),
    *(FieldRows(f"{LEVEL.folder}/zones", field, _zone_rows) for field in ("ambient", "sky")),
    FieldRows(f"{LEVEL.folder}/things", "light_reach", _placed_rows, after="facing"),
    FieldRows(THING.folder, "light", _kind_rows),
    FieldRows(ARCHETYPE.folder, "sees_in_dark", _dark_sight_rows, after="sight"),
    FieldRows(ARCHETYPE.folder, "carried_light", _torch_rows),
)
