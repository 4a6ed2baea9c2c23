"""The forms of a level as a whole, and of its things, zones, waypoints and kinds of ground."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from string import ascii_letters
from typing import Any

import msgspec

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.projects.placements import PatrolFields, Waypoint
from levels.daylight import Daylight
from levels.document import LevelFile, Objective, Thing, Zone
from levels.generators.cave_packs import Pack, Theme
from levels.generators.kinds import GENERATORS
from levels.level import Level
from levels.terrain import GROUNDS, Ground, Hills, TerrainFields
from runtime.project import settings
from runtime.project.asset_kinds import LEVEL
from studio.documents import level_edits
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.selection import Subject
from studio.inspector.art_forms import art_rows
from studio.inspector.declarations import with_features_rows
from studio.inspector.document_fields import Fields, summary_of_struct
from studio.inspector.item_rows import item_rows, items_of
from studio.inspector.rows import Button, Editor, Form, Row, choice
from studio.panels.context import Context

_GENERATED = "A generated level. The world shows each change; bake it to draw on it."
_GENERATOR = "Makes the map from a seed, in place of the one that is drawn."
_DRAWN = "A level. Use the tools above the world, or click something in it."


def level_form(context: Context, file: str, place: Place) -> Form:
    workspace, whole, name = context.workspace, Fields(context.workspace, file, ()), asset_name(file)
    compiled, is_generated = (
        workspace.project.level(name, Report()),
        isinstance(whole.own.get("generator"), dict),
    )

    def start_here(yes: bool) -> None:
        workspace.set_value("Change start level", settings.FILE, ("start_level",), name if yes else ABSENT)

    usual = {
        "description": [whole.row("description", Editor("text"), "", "A note for other designers.", False)]
    }
    if compiled and not is_generated:
        usual["tiles"] = _size_rows(whole, compiled.grid.columns, compiled.grid.rows)
    is_first = workspace.document(settings.FILE).get("start_level") == name
    usual["start_level"] = [
        Row(
            ("start_level",),
            "Start level",
            Editor("flag"),
            is_first,
            start_here,
            "Whether the game starts in this level.",
        )
    ]
    if is_generated:
        usual["generator"] = list(_generator_rows(context, whole, compiled))
    usual["objective"] = [
        Row(
            ("objective",),
            "Objective",
            Editor("heading"),
            tip=summary_of_struct(Objective),
            field="objective",
        ),
        *whole.inside("objective").rows(Objective),
    ]
    usual |= whole.by_field(LevelFile, ["music", "tense_music"])
    usual["daylight"] = whole.section("daylight", Daylight, "Day and night")
    if not is_generated:
        usual["terrain"] = [whole.switch("terrain", tip=summary_of_struct(TerrainFields))]
        if isinstance(whole.own.get("terrain"), dict):
            usual["terrain"] += _terrain_rows(context, whole.inside("terrain"))
        usual["generator"] = [whole.switch("generator", "Map generator", _GENERATOR)]
    usual["art"] = list(art_rows(context, whole))
    rows = with_features_rows(LEVEL.folder, context, whole, usual)
    return Form(name, "map", "accent", _GENERATED if is_generated else _DRAWN, rows)


def _size_rows(level: Fields, columns: int, rows: int) -> list[Row]:
    def resize(across: int, down: int) -> None:
        level.workspace.edit("Resize level", {level.file: level_edits.resized(level.own, across, down)})

    side = Editor("whole", "", 3, limits.LEVEL_SIDE)
    return [
        Row(
            ("columns",), "Columns", side, columns, lambda across: resize(across, rows), "Its width in tiles."
        ),
        Row(("rows",), "Rows", side, rows, lambda down: resize(columns, down), "Its height in tiles."),
    ]


def waypoint_form(context: Context, file: str, place: Place) -> Form:
    workspace = context.workspace
    point = value_at(workspace.document(file), place)
    whole: Document = point if isinstance(point, dict) else {"at": point}

    def change(name: str, value: Any) -> None:
        is_default = value is None or (name == "wait" and value == 0)
        new = with_value(whole, (name,), ABSENT if is_default else value)
        workspace.set_value(
            f"Change waypoint's {name}", file, place, new["at"] if list(new) == ["at"] else new
        )

    rows = [
        replace(row, commit=partial(change, str(row.place[-1])), tone="", button=None)
        for row in Fields(workspace, file, place, whole).rows(Waypoint)
    ]
    rows.append(Row(place[:2], f"Patrol {place[1]}", Editor("heading")))
    rows += Fields(workspace, file, place[:2]).rows(PatrolFields, ["mode"])
    summary = "A point of a patrol. The Next Waypoint node makes an agent wait and turn here."
    return Form(f"Waypoint {int(place[3]) + 1}", "map-marker", "accent", summary, rows)


def placed_form(context: Context, file: str, place: Place) -> Form:
    fields, is_zone = Fields(context.workspace, file, place), place[0] == "zones"
    usual = {
        name: [row if row.no_effect else replace(row, button=None) for row in own]
        for name, own in sorted(
            fields.by_field(Zone if is_zone else Thing).items(), key=lambda one: one[0] != "id"
        )
    }
    rows = with_features_rows(f"{LEVEL.folder}/{place[0]}", context, fields, usual)
    summary = (
        "Expressions ask about it with in_zone(self, 'id')." if is_zone else "Nodes can name it by its id."
    )
    return Form(
        str(fields.own.get("id", "")), "selection-drag" if is_zone else "map-marker", "accent", summary, rows
    )


def ground_form(context: Context, file: str, place: Place) -> Form:
    built_in = msgspec.to_builtins(GROUNDS.get(str(place[-1]), Ground()))
    fields = Fields(context.workspace, file, place, built_in)
    rows = [
        Row(("terrain",), "Back to the level", Editor("button"), button=opener(context, file, (), "Back"))
    ]
    summary = "A layer of ground. Paint it with the brush, line, rectangle or fill."
    name = str((built_in | fields.own)["name"] or place[-1])
    return Form(name, "terrain", "accent", summary, [*fields.rows(Ground), *rows])


def _generator_rows(context: Context, whole: Fields, compiled: Level | None) -> Iterator[Row]:
    generator = whole.inside("generator")
    if compiled:

        def bake() -> None:
            world = context.session.snapshot
            context.edits.pass_on()
            shown = world.level if world and world.level.document == compiled.document else compiled
            context.workspace.edit("Bake level", {whole.file: shown.wholly_baked()})

        button = Button("pencil-ruler", "Replace the generator with the map that is shown", bake)
        yield Row(("baked",), "Bake to an editable level", Editor("button"), button=button)
    yield whole.switch("generator", "Map generator", _GENERATOR)
    seed = generator.own.get("seed", 0)
    roll = Button(
        "dice-5-outline", "Another map", partial(generator.set, "seed", seed + 1 if type(seed) is int else 0)
    )
    kind = str(generator.own.get("type", "town"))

    def retype(name: str) -> None:
        whole.set("generator", {"type": name})

    yield Row(
        (*generator.place, "type"), "Type", choice(GENERATORS), kind, retype, "The kind of map.", field="type"
    )
    if kind in GENERATORS:
        for row in generator.rows(GENERATORS[kind]):
            yield replace(row, button=roll) if row.place[-1] == "seed" else row
    if kind == "cave":
        yield from item_rows(generator, "themes", "Theme", _theme_rows)


def _theme_rows(theme: Fields) -> Iterator[Row]:
    yield from theme.rows(Theme)
    packs = items_of(theme, "packs")
    for index in range(len(packs)):
        remove = partial(theme.set, "packs", [*packs[:index], *packs[index + 1 :]])
        (row,) = replace(theme, place=(*theme.place, "packs", index)).rows(Pack)
        yield replace(row, label=f"Pack {index + 1}", button=Button("close", "Delete this pack", remove))
    add = Button("plus", "Add a pack to this theme", partial(theme.set, "packs", [*packs, {}]))
    yield Row((*theme.place, "packs", "new"), "Add a pack", Editor("button"), button=add)


def _terrain_rows(context: Context, terrain: Fields) -> Iterator[Row]:
    yield from terrain.rows(TerrainFields, ["seed"])
    layers = terrain.inside("layers")
    symbols = list(dict.fromkeys((*GROUNDS, *layers.own)))

    def add(symbol: str) -> None:
        context.workspace.set_value(
            "Add ground", layers.file, (*layers.place, symbol), {"name": f"layer {symbol}"}
        )
        context.selection.inspect(Subject(layers.file, (*layers.place, symbol)))

    for symbol in symbols:
        name = value_at(layers.own, (symbol, "name")) or GROUNDS.get(symbol, Ground(symbol)).name
        place = (*layers.place, symbol)
        yield Row(
            place,
            f"Ground: {name}",
            Editor("button"),
            tone="dim",
            button=opener(context, layers.file, place, "Edit this kind of ground"),
        )
    if free := next((letter for letter in ascii_letters if letter not in symbols), None):
        yield Row(
            layers.place,
            "New ground",
            Editor("button"),
            tone="dim",
            button=Button("plus", "Add a kind of ground", partial(add, free)),
        )
    yield from terrain.section("hills", Hills)


def opener(context: Context, file: str, place: Place, tip: str) -> Button:
    """It goes to the form of that place."""
    return Button(
        "pencil" if place else "arrow-left", tip, partial(context.selection.inspect, Subject(file, place))
    )
