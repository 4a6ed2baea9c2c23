"""The forms of a level's art: its tilesets, its picture layers, and the look of a kind of tile."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from levels.art.fields import ArtFields, PictureLayer, TileLook, Tileset
from studio.documents import level_art_edits as edits
from studio.documents.changes import ABSENT, value_at
from studio.documents.selection import Subject
from studio.inspector.cell_field import cell_editor
from studio.inspector.document_fields import Fields
from studio.inspector.media_field import media_editor
from studio.inspector.rows import Button, Editor, Form, Row
from studio.media.cell_grid import tileset_titles
from studio.media.tilesets import TILESET_PICTURE, add_tileset
from studio.panels.context import Context

_LAYER_FIELDS = ("visible", "above", "opacity", "tint", "offset", "order")


def art_rows(context: Context, level: Fields) -> Iterator[Row]:
    """The section of the level's own form."""
    workspace, file = context.workspace, level.file
    compiled = workspace.project.level(asset_name(file), Report())
    yield Row(("art",), "Art", Editor("heading"), tip="Pictures that are only drawn.", field="art")
    if compiled is None:
        return
    art = compiled.art.fields if compiled.art else ArtFields()

    def add_layer() -> None:
        document, place = edits.with_layer(level.own)
        workspace.edit("Add picture layer", {file: document})
        context.selection.inspect(Subject(file, place))

    def add(picture: str) -> None:
        context.selection.inspect(Subject(file, add_tileset(workspace, file, picture)))

    if art.layers:
        yield from level.inside("art").rows(ArtFields, ["background"])
    for symbol in dict.fromkeys((".", "#", *art.looks)):
        if kind := compiled.grid.legend.get(symbol):
            yield _link(context, file, ("legend", symbol), f"Look of {kind.name or symbol}")
    for title, key in tileset_titles(art.tilesets).items():
        yield _link(context, file, ("art", "tilesets", key), f"Tileset: {title}")
    tip = "Choose a picture to cut into cells."
    yield Row(("art", "new tileset"), "New tileset", media_editor(workspace, TILESET_PICTURE), "", add, tip)
    for index, layer in reversed(list(enumerate(art.layers))):
        yield _link(context, file, ("art", "layers", index), f"Layer: {layer.name}")
    yield _button(("art", "new layer"), Button("plus", "New picture layer", add_layer))


def look_rows(context: Context, file: str, symbol: str) -> Iterator[Row]:
    """For a kind of tile. A picture and a cell each take the other's place."""
    workspace, place = context.workspace, ("art", "looks", symbol)
    look = Fields(workspace, file, place)

    def change(name: str, value: Any = "") -> None:
        workspace.set_value("Change look of tile", file, place, {name: value} if value else ABSENT)

    yield Row(place, "Look", Editor("heading"), tip="With none, it is drawn by what it does.", field="look")
    has_tilesets = value_at(workspace.document(file), ("art", "tilesets"))
    names, editors = (
        ["picture", "cell"] if has_tilesets else ["picture"],
        {"cell": cell_editor(workspace, file)},
    )
    for row in look.rows(TileLook, names, editors):
        reset = row.button and replace(row.button, press=partial(change, row.field))
        yield replace(row, commit=partial(change, row.field), button=reset)


def art_form(context: Context, file: str, place: Place) -> Form | None:
    fields = Fields(context.workspace, file, place)
    if len(place) != 3 or not isinstance(value_at(context.workspace.document(file), place), dict):
        return None
    back = Button("arrow-left", "Back to the level", partial(context.selection.inspect, Subject(file)))
    if place[1] == "looks":
        return Form(f"Tile {place[2]}", "grid", "accent", "", [*look_rows(context, file, str(place[2]))])
    form = _tileset_form(context, fields) if place[1] == "tilesets" else _layer_form(context, fields)
    return replace(form, rows=[*form.rows, _button(("art",), back)])


def _tileset_form(context: Context, fields: Fields) -> Form:
    workspace, file, key = context.workspace, fields.file, str(fields.place[2])
    is_collection = bool(fields.own.get("pictures")) and not fields.own.get("picture")
    names = ["name", "picture", "cell_size", "margin", "spacing", "transparent", "tile_size", "offset", "fit"]
    rows = _checked_rows(fields, Tileset, names[:1] + names[6:] if is_collection else names)
    level = workspace.project.level(asset_name(file), Report())
    if level and level.art and key not in level.art.numbers:
        delete = partial(workspace.set_value, "Delete tileset", file, fields.place, ABSENT)
        rows.append(_button((*fields.place, "delete"), Button("close", "Delete this tileset", delete)))
    summary = "A tileset. Paint its cells from the palette's Art tab, or make one the look of a kind of tile."
    return Form(str(fields.own.get("name") or key), "view-grid-outline", "accent", summary, rows)


def _layer_form(context: Context, fields: Fields) -> Form:
    workspace, file, index = context.workspace, fields.file, int(fields.place[2])

    def rename(name: str) -> None:
        workspace.edit("Rename layer", {file: edits.with_layer_named(workspace.document(file), index, name)})

    def move(to: int) -> None:
        workspace.edit("Move layer", {file: edits.with_layer_moved(workspace.document(file), index, to)})
        context.selection.inspect(Subject(file, ("art", "layers", to)))

    def delete() -> None:
        context.selection.inspect(Subject(file))
        workspace.edit("Delete layer", {file: edits.without_layer(workspace.document(file), index)})

    rows = [replace(row, commit=rename) for row in fields.rows(PictureLayer, ["name"])]
    rows += _checked_rows(fields, PictureLayer, list(_LAYER_FIELDS))
    for way, to in (("up", index + 1), ("down", index - 1)):
        if 0 <= to < len(workspace.document(file)["art"]["layers"]):
            rows.append(
                _button((*fields.place, way), Button(f"arrow-{way}", f"Move {way}", partial(move, to)))
            )
    rows.append(_button((*fields.place, "delete"), Button("close", "Delete this layer", delete)))
    summary = "A picture layer. It is only drawn; the tiles say what blocks the way."
    return Form(str(fields.own.get("name", "")), "image-outline", "accent", summary, rows)


def _checked_rows(fields: Fields, struct: type[msgspec.Struct], names: list[str]) -> list[Row]:
    """A size is typed as a point, which can be any two numbers."""

    def commit(name: str, value: Any) -> None:
        if (
            name.endswith("_size")
            and value
            and not all(type(side) is int and 0 < side <= 10**6 for side in value)
        ):
            raise ValueError("Type a width and a height in whole pixels.")
        fields.set(name, ABSENT if value is None else value)

    return [replace(row, commit=partial(commit, row.field)) for row in fields.rows(struct, names)]


def _link(context: Context, file: str, place: Place, title: str) -> Row:
    button = Button("pencil", "Edit it", partial(context.selection.inspect, Subject(file, place)))
    return Row(place, title, Editor("button"), tone="dim", button=button)


def _button(place: Place, button: Button) -> Row:
    return Row(place, button.tip, Editor("button"), tone="dim", button=button)
