"""Placing, wiring and editing usable things with the mouse, from a blank project."""

import pytest

from runtime.features.things.assets import stock_kinds
from runtime.features.things.commands import SetThingKey
from runtime.lint.checking import check_project
from tests.support.ids import labels

ROOM = "levels/room.json"


@pytest.fixture
def studio(open_studio):
    studio = open_studio("blank", "build")
    tabs = studio.window.swatches.tabs
    things = next(index for index in range(tabs.count()) if tabs.tabText(index).lower() == "things")
    studio.click(tabs, tabs.tabRect(things).center())
    return studio


def place(studio, name, at):
    swatches = studio.window.swatches.swatches
    studio.click_row(swatches, swatches.item([one.name for one in swatches.offered].index(name)))
    studio.click_world(at)
    return studio.workspace.document(ROOM)["things"][-1]


def test_a_door_makes_its_gap_in_a_wall_with_one_click_and_one_undo_takes_all_back(studio):
    before = studio.workspace.project.documents
    door = place(studio, "locked door", (5.3, 0.6))
    assert labels(door) == {"id": "locked_door", "type": "locked_door", "at": [5.5, 0.5], "facing": 90}
    assert studio.workspace.document(ROOM)["tiles"][0][5] == "." and studio.world.grid.solid[0, 5]
    assert not check_project(studio.workspace.project)
    studio.press("V")
    studio.press("Shift+R")
    assert studio.workspace.document(ROOM)["things"][0]["facing"] == 180
    studio.press("Ctrl+Z")
    studio.press("Ctrl+Z")
    assert studio.workspace.project.documents == before and not studio.world.grid.solid[1, 5]


def test_a_wire_is_dragged_from_a_lever_to_a_door_and_goes_with_the_door(studio):
    door, lever = place(studio, "door", (12.5, 9.5))["id"], place(studio, "lever", (4.5, 9.5))["id"]
    studio.press("V")
    handle = next(one for one in studio.view.handles() if one.title == "Wire")
    studio.drag(handle.at, (12.5, 9.5))
    studio.choose("Other key", "locked")
    wires = [{"key": "on", "thing": door, "other_key": "locked"}]
    assert studio.workspace.document(ROOM)["things"][1]["wires"] == wires
    studio.window.context.edits.pass_on()
    studio.session.send(SetThingKey(lever, "on", True))
    assert studio.world.shared_value(f"/thing/{door}/locked")
    studio.click_world((12.5, 9.5))
    studio.bring_up("why")
    assert "A wire set locked (of door) to true." in studio.why()
    studio.view.setFocus()
    studio.press("Delete")
    assert studio.workspace.document(ROOM)["things"] == [{"id": lever, "type": "lever", "at": [4.5, 9.5]}]


def test_a_kind_is_given_a_key_and_a_use_in_its_form(studio):
    place(studio, "lamp", (4.5, 9.5))
    studio.click(studio.inspector.button("Edit its kind"))
    studio.fill("New key", "broken")
    studio.fill("Name", "smashed")
    studio.click(studio.inspector.button("Back to lamp"))
    studio.fill("New use", "smash")
    studio.fill("Effects", "smashed = true")
    studio.fill("Duration", "2")
    kind = studio.workspace.document("things/lamp.json")
    assert kind["uses"]["smash"] == {"effects": "smashed = true", "duration": 2}
    assert not check_project(studio.workspace.project)


def test_a_double_door_makes_a_gap_of_its_own_width(studio):
    assert place(studio, "double door", (5.3, 0.6))["at"] == [6, 0.5]
    assert studio.workspace.document(ROOM)["tiles"][0][4:8] == "#..#"
    assert not check_project(studio.workspace.project)


def test_a_kind_takes_parts_of_the_shipped_one_and_keeps_what_is_its_own(studio):
    place(studio, "lamp", (4.5, 9.5))
    file, shipped = "things/lamp.json", stock_kinds()["lamp"]
    old = shipped | {"radius": 1, "uses": {"put_out": {"duration": 9}, "polish": {}}}
    studio.workspace.edit("Edit", {file: old})
    studio.click(studio.inspector.button("Edit its kind"))
    studio.click(studio.inspector.button("Take its use light"))
    assert studio.workspace.document(file) == old | {
        "uses": old["uses"] | {"light": shipped["uses"]["light"]}
    }
    studio.click(studio.inspector.button("Take all of these"))
    assert studio.workspace.document(file) == shipped | {"uses": shipped["uses"] | {"polish": {}}}


def test_the_palette_stays_scrolled_when_a_kind_is_first_placed(studio):
    swatches = studio.window.swatches.swatches
    swatches.scrollToBottom()
    scrolled = swatches.verticalScrollBar().value()
    place(studio, "hiding place", (4.5, 9.5))
    studio.workspace.check()
    assert swatches.current.form and swatches.verticalScrollBar().value() == scrolled > 0


def test_every_shipped_thing_is_placed_on_a_wall_with_one_click_and_faces_the_room(studio):
    spots = [(x + 0.5, 0.8) for x in range(2, 17, 2)] + [(x + 0.5, 13.2) for x in range(2, 17, 2)]
    for name, at in zip(stock_kinds(), spots, strict=False):
        thing = place(studio, name.replace("_", " "), at)
        if "door" not in name and name != "portcullis":
            assert thing["facing"] == (90 if at[1] < 1 else 270) and 1 < thing["at"][1] < 13
    assert len(studio.workspace.document(ROOM)["things"]) == len(stock_kinds())
    assert [one.message for one in check_project(studio.workspace.project)] == []


def test_a_wire_takes_hold_of_the_end_of_a_wide_gate_and_is_never_doubled(studio):
    place(studio, "portcullis", (12.5, 9.5))
    place(studio, "lever", (4.5, 9.5))
    studio.press("V")
    for _ in range(2):
        studio.drag(next(one for one in studio.view.handles() if one.title == "Wire").at, (12.5, 10.8))
        assert studio.workspace.document(ROOM)["things"][1]["wires"] == [
            {"key": "on", "thing": studio.placed("portcullis"), "other_key": "raised"}
        ]
