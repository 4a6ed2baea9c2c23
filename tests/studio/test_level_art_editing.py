"""Giving tiles looks, and painting a tileset's cells, with the mouse and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from behaviours.assets.ids import label_of
from runtime.project.media import MediaFile
from runtime.view.level_art import ArtPainter
from runtime.view.pixels import pixels_of
from studio.documents.level_layers import PICTURE
from studio.documents.selection import Subject
from tests.studio.test_import_dialog import drop
from tests.support.level_art import png_of, speckled
from tests.support.maps import layer, tmx
from tests.support.media import png

LEFT, PLAIN, ALT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.AltModifier
HALL, SHEET = "levels/hall.json", speckled(64, 32)
TILES = ["########", "#...#..#", "#...#..#", "#...#..#", "########"]


@pytest.fixture
def studio(open_studio):
    studio = open_studio("blank", "build")
    pictures = {"art/sheet.png": MediaFile(png_of(SHEET)), "art/red.png": MediaFile(png())}
    studio.workspace.edit("Add", {HALL: {"tiles": TILES}, **pictures})
    studio.click_asset(HALL)
    studio.view.setFocus()
    return studio


def art(studio):
    return studio.workspace.document(HALL).get("art")


def rows(studio, index=0):
    return art(studio)["layers"][index]["cells"][1:4]


def pick_picture(studio, name):
    picker = QApplication.activeModalWidget()
    studio.qtbot.keyClicks(picker.search, name)
    studio.click(picker.choose_button)


def pick_cells(grid, first, last):
    start, end = (grid.visualRect(grid.model().index(*place)).center() for place in (first, last))
    QTest.mousePress(grid.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(grid.viewport(), end)
    QTest.mouseRelease(grid.viewport(), LEFT, PLAIN, end)


def add_tileset(studio):
    studio.window.swatches.art.commands["new_tileset"].trigger()
    pick_picture(studio, "sheet")
    return studio.window.swatches.art.chooser.grid


def colour_at(studio, point):
    studio.window.context.edits.pass_on()
    return studio.view.grab().toImage().pixel(studio.pixel(point))


def test_a_wall_is_given_a_picture_and_then_a_cell(studio):
    palette = studio.window.swatches
    studio.click_row(palette.swatches, palette.swatches.item(0))
    palette._edit.trigger()
    studio.click(studio.inspector.field("Picture").button)
    pick_picture(studio, "red")
    assert art(studio) == {"looks": {"#": {"picture": "art/red.png"}}}
    assert colour_at(studio, (0.5, 0.5)) == 0xFFFF0000
    studio.press("Ctrl+Shift+T")
    assert colour_at(studio, (0.5, 0.5)) != 0xFFFF0000
    studio.press("Ctrl+Shift+T")
    add_tileset(studio)
    studio.window.context.selection.inspect(Subject(HALL, ("legend", "#")))
    pick_cells(studio.inspector.field("Or a cell").chooser.grid, (1, 2), (1, 2))
    assert art(studio)["looks"] == {"#": {"cell": "a6"}}
    assert colour_at(studio, (0.5, 0.5)) in SHEET[16:, 32:48]
    assert "legend" not in studio.workspace.document(HALL)


def test_cells_are_painted_filled_picked_up_erased_and_undone(studio):
    grid = add_tileset(studio)
    assert art(studio)["tilesets"] == {
        "a": {"name": "sheet", "picture": "art/sheet.png", "cell_size": [16, 16]}
    }
    before = studio.workspace.document(HALL)
    pick_cells(grid, (0, 1), (1, 2))
    studio.click_world((5.5, 1.5))
    assert rows(studio) == [".*5 a1 a2", ".*5 a5 a6", ""]
    studio.type("f")
    studio.click_world((1.5, 1.5))
    assert rows(studio) == [". a1 a2 a1 . a1 a2", ". a5 a6 a5 . a5 a6", ". a1 a2 a1"]
    QTest.mouseClick(studio.view, LEFT, ALT, studio.pixel((6.5, 2.5)))
    studio.click_world((5.5, 3.5))
    assert rows(studio)[2] == ". a1 a2 a1 . a6*2"
    studio.window.swatches.art.commands["erase_cells"].trigger()
    studio.type("r")
    studio.drag((1.5, 1.5), (5.5, 3.5))
    assert rows(studio) == [".*6 a2", ".*6 a6", ".*6 a6"]
    assert studio.workspace.document(HALL)["tiles"] == TILES
    for _ in range(4):
        studio.press("Ctrl+Z")
    assert studio.workspace.document(HALL) == before


def test_layers_are_added_named_moved_locked_and_deleted(studio):
    add_tileset(studio)
    studio.click_world((1.5, 1.5))
    studio.window.swatches.art.commands["new_picture_layer"].trigger()
    studio.fill("Name", "Ground")
    assert [one["name"] for one in art(studio)["layers"]] == ["Ground", "Layer"]
    studio.fill("Name", "Rugs")
    studio.click_world((2.5, 2.5))
    assert rows(studio, 1) == ["", ".*2 a0", ""]
    studio.window.context.level.toggle(f"{PICTURE}Rugs", True)
    studio.click_world((3.5, 2.5))
    assert rows(studio, 1) == ["", ".*2 a0", ""]
    studio.click(studio.inspector.button("Move down"))
    assert [one["name"] for one in art(studio)["layers"]] == ["Rugs", "Ground"]
    studio.click(studio.inspector.button("Delete this layer"))
    assert [one["name"] for one in art(studio)["layers"]] == ["Ground"]


def test_a_map_and_its_pictures_are_previewed_and_imported_as_one_undo_step(studio, tmp_path):
    (tmp_path / "blue.png").write_bytes(png(10, 10, (0, 0, 255, 255)))
    tileset = '<tileset firstgid="1" tilewidth="10" tileheight="10"><image source="blue.png"/></tileset>'
    (tmp_path / "pond.tmx").write_text(tmx(tileset, layer("water", "1,1,1,1,1,1")))
    dialog = drop(studio, tmp_path / "pond.tmx")
    assert dialog.preview.grab().toImage().pixel(dialog.preview.rect().center()) == 0xFF0000FF
    studio.click(dialog.go)
    assert colour_at(studio, (1.5, 1.5)) == 0xFF0000FF and "art/pond/blue.png" in studio.workspace.unsaved
    studio.workspace.history.undo()
    assert not {"levels/pond.json", "art/pond/blue.png"} & set(studio.workspace.unsaved)


@pytest.fixture
def pole(studio):
    """A prop that is 2.5 m tall."""
    fields = {"kind": "prop", "look": "art/pole.png", "radius": 0.7, "tags": ["light"]}
    level = {"tiles": TILES, "things": [{"id": "first", "at": [2.5, 2.5]} | fields]}
    studio.workspace.edit("Add", {HALL: level, "art/pole.png": MediaFile(png(4, 16))})
    studio.window.context.edits.pass_on()
    return fields


def test_the_eyedropper_takes_a_thing_by_its_picture_and_puts_down_its_like(studio, pole):
    studio.type("i")
    studio.click_world((2.5, 1.4))
    assert studio.window.swatches.swatches.current.name == "pole"
    studio.click_world((5.5, 2.5))
    placed = studio.workspace.document(HALL)["things"][1]
    assert placed | {"id": label_of(placed["id"])} == {"id": "prop", "at": [5.5, 2.5]} | pole
    studio.workspace.check()
    names = [one.name for one in studio.window.swatches.swatches.offered]
    assert names[:3] == ["marker", "prop", "pickup"] and names[-1] == "pole" and "pole (2)" not in names


def test_the_selection_goes_round_the_whole_of_a_tall_picture(studio, pole):
    studio.view.show_overlay("labels", False)
    before = pixels_of(studio.view.grab().toImage())
    studio.click_world((2.5, 2.5))
    marked = (pixels_of(studio.view.grab().toImage()) != before).any(1).nonzero()[0]
    assert marked[0] < studio.pixel((0, 1.25)).y() and marked[-1] > studio.pixel((0, 3.75)).y()


def test_the_selection_turns_with_a_picture(studio, pole):
    studio.workspace.set_value("Turn", HALL, ("things", 0, "facing"), 90)
    studio.window.context.edits.pass_on()
    studio.view.show_overlay("labels", False)
    before = pixels_of(studio.view.grab().toImage())
    studio.click_world((2.5, 2.5))
    marked = (pixels_of(studio.view.grab().toImage()) != before).any(0).nonzero()[0]
    assert marked[0] < studio.pixel((1.25, 0)).x()


def test_several_things_do_not_show_none_for_fields_that_differ(studio, pole):
    things = [*studio.workspace.document(HALL)["things"], {"at": [5.5, 2.5], "icon": "bed"}]
    studio.workspace.set_value("Add", HALL, ("things",), things)
    studio.window.context.edits.pass_on()
    studio.press("Ctrl+A")
    icon, look = studio.inspector.field("Icon"), studio.inspector.field("Look")
    assert (icon.currentText(), icon.placeholderText()) == ("", "They differ")
    assert look.button.text() == "They differ"


def test_art_is_stretched_while_the_view_zooms_and_is_exact_once_it_rests(studio, monkeypatch):
    tilesets, cells = {"a": {"picture": "art/sheet.png", "cell_size": [16, 16]}}, ["a0 a1*6 a2"] * 5
    studio.workspace.set_value(
        "Art", HALL, ("art",), {"tilesets": tilesets, "layers": [{"name": "A", "cells": cells}]}
    )
    before, painted, patch = colour_at(studio, (4.52, 2.52)), [], ArtPainter.patch
    monkeypatch.setattr(ArtPainter, "patch", lambda *given: painted.append(1) or patch(*given))
    for _ in range(3):
        studio.view.zoom(1.2)
        assert colour_at(studio, (4.52, 2.52)) == before and not painted
    studio.qtbot.waitUntil(lambda: bool(painted))
    assert colour_at(studio, (4.52, 2.52)) == before


def test_pictures_of_one_name_are_told_apart_by_their_folders(studio):
    files = ["art/cave/red.png", "art/sheet.png", "art/red.png"]
    studio.workspace.edit("Add", {files[0]: MediaFile(png())})
    names = [studio.window.browser.assets[file].text(0) for file in files]
    assert names == ["cave/red.png •", "sheet.png •", "art/red.png •"]
