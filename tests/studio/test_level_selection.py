"""Selecting, moving and copying parts of a level, and the panels beside it, with the mouse and keys."""

import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.installed import TOOLS
from tests.support.designer import LEFT, SHIFT
from tests.support.ids import labels, new_one
from tests.support.rooms import GLASS, LEVELS, ROOM, VAULT, YARD

ALT, CTRL = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def studio(open_studio):
    studio = open_studio("blank", "build")
    studio.workspace.edit("Add rooms", LEVELS)
    studio.click_asset(VAULT)
    studio.view.setFocus()
    return studio


def level(studio, file=VAULT):
    return studio.workspace.document(file)


def selected(studio):
    return OpenLevel(studio.window.context).selected.summary


def click(studio, point, keys):
    QTest.mouseClick(studio.view, LEFT, keys, studio.pixel(point))


def status(studio):
    return studio.window.statusBar().currentMessage()


def test_a_furnished_room_is_copied_to_a_second_level_where_its_door_and_patrol_work(studio):
    studio.drag(*ROOM)
    assert selected(studio) == "1 agent, 1 thing, 2 zones, 2 waypoints, 72 tiles"
    studio.press("Ctrl+C")
    studio.click_asset(YARD)
    studio.press("Ctrl+V")
    bare = studio.view.grab().toImage()
    studio.press("Shift+R")
    assert studio.view.grab().toImage() != bare and level(studio, YARD) is LEVELS[YARD]
    studio.click_world((14.5, 8))
    assert (
        '"lever" is not in this level, so door no longer has it' in studio.view.note
        and studio.view.tool is None
    )
    guard, (tile,) = (
        studio.world.agents[studio.placed("guard_2")],
        studio.world.level.zones[new_one(studio.world.level.zones, "door")].solid_tiles(studio.world.grid),
    )
    was_open, furthest = False, 99
    for _ in range(16):
        studio.run(0.5)
        was_open, furthest = was_open or tile in studio.world.changed_tiles, min(furthest, guard.at[0])
    assert was_open and furthest < tile[0] - 2
    assert math.dist(studio.world.agents["guard"].at, (2.5, 15.5)) < 0.5
    studio.press("Ctrl+Z")
    assert level(studio, YARD) is LEVELS[YARD]


def test_a_room_is_dragged_nudged_and_cut_a_step_each_and_undo_brings_its_selection_back(studio):
    history = studio.workspace.history
    studio.drag(*ROOM)
    studio.drag((8.5, 9.5), (13.5, 9.5), release=False)
    studio.press("Esc")
    assert history.count() == 1
    studio.drag((8.5, 9.5), (11.5, 9.5))
    studio.press("Down")
    assert level(studio)["tiles"][8] == "#....###+####......#" and level(studio)["tiles"][2].count("#") == 2
    assert level(studio)["agents"][0]["keys"]["last_seen"] == [10.5, 6.5]
    assert studio.world.agents["guard"].at == (7.5, 5.5)
    moved = level(studio)
    studio.press("Ctrl+X")
    assert list(studio.world.agents) == ["thief"] and history.count() == 4
    studio.press("Ctrl+Shift+V")
    assert level(studio)["tiles"] == moved["tiles"] and level(studio)["zones"][1] == moved["zones"][0]
    for _ in range(4):
        studio.press("Ctrl+Z")
    assert level(studio) is LEVELS[VAULT] and OpenLevel(studio.window.context).selected.area.left == 2


def test_shift_ctrl_and_alt_shape_a_selection_and_its_shared_fields_are_edited_together(studio):
    studio.drag(*ROOM, ALT)
    assert selected(studio) == "1 agent, 1 thing, 2 zones, 2 waypoints"
    studio.press("Ctrl+A")
    studio.drag((10.5, 0.5), (19.9, 13.9), CTRL)
    assert selected(studio).endswith("140 tiles")
    studio.click_world((12.5, 5.5))
    for point in ((4.5, 4.5), (16.5, 11.5), (14.5, 2.5), (14.5, 2.5)):
        click(studio, point, SHIFT)
    assert selected(studio) == "2 agents"
    studio.fill("Speed", "1.25")
    assert [agent["speed"] for agent in level(studio)["agents"]] == [1.25, 1.25]
    assert studio.workspace.history.count() == 2
    studio.view.setFocus()
    studio.press("Ctrl+Shift+Down")
    assert [agent["at"] for agent in level(studio)["agents"]] == [[4.5, 11.5], [16.5, 11.5]]
    studio.press("Down")
    for _ in range(3):
        studio.press("Down")
    assert "would start in a wall" in status(studio) and level(studio)["agents"][0]["at"] == [4.5, 12.5]


def test_things_that_are_alike_keep_their_ids_and_places_when_edited_together(studio):
    things = [{"id": f"pot{x}", "at": [x, 10]} for x in (12, 13, 14)]
    studio.workspace.set_value("Add pots", VAULT, ("things",), [*level(studio)["things"], *things])
    studio.drag((11, 9), (15, 11))
    studio.fill("Radius", "0.5")
    assert level(studio)["things"] == [*LEVELS[VAULT]["things"], *(one | {"radius": 0.5} for one in things)]


def test_a_stamp_is_kept_and_placed_again_and_again(studio, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("corner", True))
    studio.drag((7.2, 2.2), (9.8, 4.8))
    studio.press("Shift+K")
    assert [one.name for one in studio.window.swatches.swatches.offered] == ["corner"]
    studio.click_world((12.5, 6.5))
    studio.press("Shift+H")
    studio.click_world((99, 6.5))
    assert [row[11:] for row in level(studio)["tiles"][5:8]] == ["k##...##k", "..#...#..", ".=#...#=."]
    assert [labels(thing["id"]) for thing in level(studio)["things"][2:]] == ["idol_2", "idol_3"]


def test_a_kind_of_tile_is_made_in_the_palette_painted_and_picked_up(studio):
    palette = studio.window.swatches
    glass = next(one for one in palette.swatches.offered if one.name == "glass")
    assert glass.about == "Blocks movement."
    palette.new_tile.trigger()
    studio.fill("Name", "rug")
    studio.click_world((12.5, 6.5))
    assert (
        level(studio)["legend"] == {"k": GLASS, "a": {"name": "rug"}} and level(studio)["tiles"][6][12] == "a"
    )
    click(studio, (6.5, 2.5), ALT)
    assert palette.swatches.current.name == "glass"
    studio.type("i")
    studio.click_world((7.5, 3.5))
    studio.click_world((12.5, 9.5))
    assert labels(level(studio)["things"][-1]) == {"id": "prop", "kind": "prop", "at": [12.5, 9.5]}
    studio.click_row(palette.swatches, palette.swatches.item(2))
    assert studio.view.option == "pickup"


def test_a_hidden_layer_is_not_drawn_and_no_tool_changes_a_locked_one(studio):
    layers, pictures = studio.window.layers, [studio.view.grab().toImage()]
    for row in range(5):
        studio.click_cell(layers, row, 1)
        pictures.append(studio.view.grab().toImage())
        assert pictures[-1] != pictures[-2]
    assert studio.world.project.documents[VAULT] is LEVELS[VAULT]
    studio.window.commands["open layers"].trigger()
    studio.click_cell(layers, 0, 2)
    studio.drag(*ROOM)
    assert "agent" not in selected(studio)
    studio.press("Del")
    assert "the agents layer is locked" in status(studio), "the guard would lose its patrol"
    studio.type("b")
    studio.click_world((4.5, 4.5))
    for row in range(1, 5):
        studio.click_cell(layers, row, 2)
    for key in ("V", *(tool.key for tool in TOOLS)):
        studio.view.setFocus()
        studio.type(key.lower())
        for start in ((4.5, 4.5), (7.5, 3.5), (3.5, 3.5), (4, 6), (12.5, 5.5)):
            studio.drag(start, (13.5, 9.5))
    assert level(studio) is LEVELS[VAULT]


def test_the_contents_are_searched_share_the_selection_and_are_renamed(studio, monkeypatch):
    contents = studio.bring_up("contents")
    studio.drag(*ROOM)
    assert len(contents.table.selectionModel().selectedRows()) == 5
    studio.press("Ctrl+L")
    studio.type("patrol")
    assert contents.table.texts() == [["round", "2 waypoints"]]
    studio.press("Return")
    assert selected(studio) == "2 waypoints" and (studio.view.camera.x, studio.view.camera.y) == (4.5, 7)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("beat", True))
    studio.press("F2")
    assert level(studio)["agents"][0]["patrol"] == "beat" == next(iter(level(studio)["patrols"]))


def test_the_ruler_adds_up_its_legs_and_says_where_there_is_no_way(studio):
    def reading():
        studio.view.grab()
        return " ".join(one.face.text for one in studio.view._hover.labels.placed)

    studio.type("u")
    studio.pick_option("player")
    studio.drag((11.5, 9.5), (15.5, 9.5))
    studio.click_world((15.5, 5.5))
    assert "2 legs: 8.0 m straight. 8.0 m on foot: 2.0 s for player, at 4 m/s." in reading()
    studio.click_world((9.5, 5.5))
    assert "No way for player on leg 3: it is in a wall tile." in reading()
    studio.press("Backspace")
    assert "2 legs" in reading() and level(studio) is LEVELS[VAULT]


def test_pasting_what_is_no_level_says_so(studio):
    QApplication.clipboard().setText("hello")
    studio.press("Ctrl+V")
    assert status(studio) == "Paste: the clipboard holds no part of a level."
