"""Binding a sense's number, naming levels of alert and shaping cones, with the mouse and keys."""

from unittest import mock

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from behaviours.senses.perceiving import senses_of
from runtime.lint.checking import check_project
from tests.support.designer import LEFT, PLAIN

GUARD, TREE = "archetypes/guard.json", "trees/guard.json"


def answering(text):
    return mock.patch.object(QInputDialog, "getText", return_value=(text, True))


def test_the_key_button_binds_a_range_to_a_new_key_that_starts_at_its_value(studio):
    studio.window.context.open(GUARD)
    before = studio.workspace.document(GUARD)["sight"]["range"]
    studio.click(studio.inspector.field("Range"))
    studio.press("Alt+K")
    menu = QApplication.activePopupWidget()
    with answering("sight_range"):
        studio.click(menu, menu.actionGeometry(menu.actions()[-1]).center())
    assert studio.workspace.document(GUARD)["sight"]["range"] == {"key": "sight_range"}
    assert studio.workspace.document(TREE)["keys"]["sight_range"] == {"type": "float", "default": before}
    studio.run(0.1)
    assert "range" not in [
        getattr(handle, "field", "")
        for handle in studio.view.handles()
        if getattr(handle, "sense", "") == "sight"
    ]
    studio.click(studio.inspector.button("Range"))
    assert studio.workspace.document(GUARD)["sight"]["range"] == before


def test_levels_are_named_added_and_renamed_and_the_enum_and_its_tests_follow(open_studio):
    studio = open_studio("courtyard")
    studio.window.context.open(GUARD)
    studio.click(studio.inspector.button("Name the levels of alert"))
    with answering("berserk"):
        studio.click(studio.inspector.button("Add a level of alert"))
    names = [
        field
        for index, field in studio.inspector.fields.items()
        if studio.inspector.view.rows[index].label == "Name"
    ]
    studio.click(studio.inspector.view.labels[studio.inspector.view.row_at(("suspicion", "levels", "alert"))])
    studio.click(names[2])
    studio.press("Ctrl+A")
    studio.type("hunting")
    studio.press("Return")
    project = studio.workspace.project
    assert list(project.documents[GUARD]["suspicion"]["levels"]) == [
        "idle",
        "suspicious",
        "hunting",
        "berserk",
    ]
    assert check_project(project) == []
    studio.run(0.1)
    guard = next(one for one in studio.world.agents.values() if senses_of(one).suspicion)
    assert guard.mind.keys[senses_of(guard).suspicion.writes.state].spec.type.values[2:] == (
        "hunting",
        "berserk",
    )


def test_a_cone_is_added_in_the_form_and_turned_by_its_handle(studio):
    studio.window.context.open(GUARD)
    studio.click(studio.inspector.button("Add a cone"))
    studio.run(0.02)
    agent = studio.window.context.agent
    studio.drag(studio.handle("turn"), (agent.at[0], agent.at[1] + 3))
    cone = studio.workspace.document(GUARD)["sight"]["cones"]["peripheral"]
    assert cone["rate"] == 0.5 and abs((agent.facing + cone["turn"] - 90 + 180) % 360 - 180) < 3


def test_cones_are_moved_and_turned_in_the_preview_but_not_where_a_key_sets_them(open_studio):
    studio, file = open_studio("blank", "build"), "archetypes/walker.json"
    studio.click_asset(file)
    studio.click(studio.inspector.button("Add a cone"))
    before = studio.workspace.document(file)["sight"]

    def drag(cone, field, ahead, aside):
        preview = studio.inspector.field("Preview")
        start = next(one.at for one in preview.handles() if (one.cone, one.field) == (cone, field))
        end = preview.pixel_of(ahead, aside).toPoint()
        QTest.mousePress(preview, LEFT, PLAIN, start.toPoint())
        QTest.mouseMove(preview, end)
        QTest.mouseRelease(preview, LEFT, PLAIN, end)
        return studio.workspace.document(file)["sight"]

    drag("peripheral", "turn", 0, 4)
    extra = {"rate": 0.5, "turn": 90, "ahead": -2, "aside": 1}
    assert drag("peripheral", "ahead", -2, 1) == before | {"cones": {"peripheral": extra}}
    studio.click_tool("undo")
    studio.click_tool("undo")
    assert drag("", "range", 4, 0) == before | {"range": 4}
    studio.workspace.set_value("Edit", "trees/walker.json", ("keys", "far"), {"type": "float", "default": 5})
    studio.workspace.set_value("Edit", file, ("sight", "range"), {"key": "far"})
    assert drag("", "range", 3, 0)["range"] == {"key": "far"}


def test_a_placed_agent_shows_a_section_that_it_inherits_and_can_switch_it_off(open_studio):
    studio = open_studio("blank", "build")
    studio.workspace.set_value("Edit", "archetypes/walker.json", ("team_search",), {"seconds": 7})
    studio.window.context.edits.pass_on()
    studio.window.context.pick(studio.world.agents["walker"])
    assert studio.inspector.field("Gives up after").text() == "7 s"
    studio.click(studio.inspector.button("Team search"))
    assert studio.workspace.document("levels/room.json")["agents"][0]["team_search"] is None
