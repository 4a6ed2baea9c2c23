"""The forms of a level as a whole, and of its things, zones, missions and kinds of ground."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from string import ascii_letters

import msgspec

from behaviours.assets import limits
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from levels.daylight import Daylight
from levels.document import LevelFile, Objective, Thing, Zone
from levels.generators.kinds import GENERATORS
from levels.level import Level
from levels.match import Match
from levels.missions import ONLY_FOR, Mission
from levels.terrain import GROUNDS, Ground, Hills, TerrainFields
from runtime.features.rpg.project_fields import RpgField
from runtime.project import settings
from studio.documents import level_edits
from studio.documents.changes import ABSENT, value_at
from studio.documents.mission_edits import entries
from studio.documents.selection import Subject
from studio.documents.workspace import Workspace
from studio.inspector.asset_forms import Fields
from studio.inspector.rows import Button, Editor, Form, Row, choice
from studio.panels.context import Context

_GENERATED = "A generated level. The world shows each change; bake it to draw on it."


def level_form(context: Context, file: str) -> Form:
    workspace, whole = context.workspace, Fields(context.workspace, file, ())
    level, name = workspace.document(file), asset_name(file)
    rows = [Fields(workspace, file, ()).row("description", Editor("text"), "", resets=False)]
    compiled = workspace.project.level(name, Report())
    if is_generated := isinstance(level.get("generator"), dict):
        rows += _generator_rows(context, whole, compiled)
    elif compiled:
        side, (columns, count) = (
            Editor("whole", "", 3, limits.LEVEL_SIDE),
            (compiled.grid.columns, compiled.grid.rows),
        )

        def resize(across: int, down: int) -> None:
            workspace.edit("Resize level", {file: level_edits.resized(level, across, down)})

        rows.append(Row(("columns",), "Columns", side, columns, lambda across: resize(across, count)))
        rows.append(Row(("rows",), "Rows", side, count, lambda down: resize(columns, down)))

    def start_here(yes: bool) -> None:
        workspace.set_value("Change start level", settings.FILE, ("start_level",), name if yes else ABSENT)

    is_first = workspace.document(settings.FILE).get("start_level") == name
    rows.append(
        Row(("start_level",), "Start level", Editor("flag"), is_first, start_here, "Whether it opens first.")
    )
    if RpgField.of(workspace.project.settings(Report())).rpg and not is_generated:
        rows += whole.rows(LevelFile, ["floor"])
    rows.append(Row(("objective",), "Objective", Editor("heading")))
    rows += Fields(workspace, file, ("objective",)).rows(Objective)
    missions = _opener(context, file, ("missions",), "Show and edit the mission graph")
    rows.append(
        Row(("missions",), f"Missions: {len(entries(level, 'missions'))}", Editor("heading"), button=missions)
    )
    rows.append(whole.switch("daylight"))
    if isinstance(level.get("daylight"), dict):
        rows += whole.inside("daylight").rows(Daylight)
    rows.append(whole.switch("match"))
    if isinstance(level.get("match"), dict):
        rows += whole.inside("match").rows(Match)
    if not is_generated:
        rows.append(whole.switch("terrain"))
        if isinstance(level.get("terrain"), dict):
            rows += _terrain_rows(context, whole.inside("terrain"))
        rows.append(whole.switch("generator"))
    summary = (
        _GENERATED if is_generated else "A level. Use the tools above the world, or click something in it."
    )
    return Form(name, "map", "accent", summary, rows)


def placed_form(workspace: Workspace, file: str, place: Place) -> Form:
    fields, is_zone = Fields(workspace, file, place), place[0] == "zones"
    rows = [replace(row, button=None) for row in fields.rows(Zone if is_zone else Thing)]
    summary = (
        "Expressions ask about it with in_zone(self, 'id')." if is_zone else "Nodes can name it by its id."
    )
    return Form(
        str(fields.own.get("id", "")), "selection-drag" if is_zone else "map-marker", "accent", summary, rows
    )


def mission_form(context: Context, file: str, place: Place) -> Form:
    fields = Fields(context.workspace, file, place)
    if not fields.own:
        summary = "Click one to edit it. The game is won when all that are not optional are done."
        return Form("Missions", "flag-variant", "accent", summary)
    kind = fields.own.get("kind", "reach")
    names = [name for name in Mission.__struct_fields__ if name not in ONLY_FOR or kind in ONLY_FOR[name]]
    summary = "A mission. Trees ask about it with mission_done('id')."
    return Form(
        str(fields.own.get("id", "")), "flag-variant", "accent", summary, list(fields.rows(Mission, names))
    )


def ground_form(context: Context, file: str, place: Place) -> Form:
    built_in = msgspec.to_builtins(GROUNDS.get(str(place[-1]), Ground()))
    fields = Fields(context.workspace, file, place, built_in)
    rows = [
        Row(("terrain",), "Back to the level", Editor("button"), button=_opener(context, file, (), "Back"))
    ]
    summary = "A layer of ground. Paint it with the brush, line, rectangle or fill."
    name = str((built_in | fields.own)["name"] or place[-1])
    return Form(name, "terrain", "accent", summary, [*fields.rows(Ground), *rows])


def _generator_rows(context: Context, whole: Fields, compiled: Level | None) -> Iterator[Row]:
    generator, world = whole.inside("generator"), context.session.snapshot
    if compiled:

        def bake() -> None:
            context.session.edits.pass_on()
            shown = world.level if world and world.level.document == compiled.document else compiled
            context.workspace.edit("Bake level", {whole.file: shown.baked})

        button = Button("pencil-ruler", "Replace the generator with the map that is shown", bake)
        yield Row(("baked",), "Bake to an editable level", Editor("button"), button=button)
    yield whole.switch("generator")
    seed = generator.own.get("seed", 0)
    roll = Button(
        "dice-5-outline", "Another map", partial(generator.set, "seed", seed + 1 if type(seed) is int else 0)
    )
    kind = str(generator.own.get("type", "town"))

    def retype(name: str) -> None:
        whole.set("generator", {"type": name})

    yield Row((*generator.place, "type"), "Type", choice(GENERATORS), kind, retype)
    for row in generator.rows(GENERATORS[kind]) if kind in GENERATORS else ():
        yield replace(row, button=roll) if row.place[-1] == "seed" else row


def _terrain_rows(context: Context, terrain: Fields) -> Iterator[Row]:
    yield from terrain.rows(TerrainFields, ["seed"])
    yield terrain.switch("hills")
    if isinstance(terrain.own.get("hills"), dict):
        yield from terrain.inside("hills").rows(Hills)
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
            Editor("heading"),
            button=_opener(context, layers.file, place, "Edit it"),
        )
    if free := next((letter for letter in ascii_letters if letter not in symbols), None):
        yield Row(
            layers.place,
            "New ground",
            Editor("heading"),
            button=Button("plus", "Add a layer", partial(add, free)),
        )


def _opener(context: Context, file: str, place: Place, tip: str) -> Button:
    return Button(
        "pencil" if place else "arrow-left", tip, partial(context.selection.inspect, Subject(file, place))
    )
