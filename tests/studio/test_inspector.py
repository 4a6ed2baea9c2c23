"""Sections, the search, fields that apply, pickers, and the table of keys."""

import re
import time
from itertools import combinations
from unittest import mock

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel, QMessageBox

from behaviours.trees.reference import reference_page
from levels.examples import example_names
from runtime import open_project
from runtime.lint.applying import Setting, why_no_effect
from studio.documents.selection import Subject
from studio.inspector.curve_field import CurveField
from studio.inspector.rows import Editor
from studio.inspector.sections import Folds
from tests.support.designer import LEFT, PLAIN
from tests.support.forms import add_one_of_everything, rows_of

GUARD, LEVEL, BOARD = "archetypes/guard.json", "levels/practice.json", "blackboards/watchful.json"

# By the file's name for the field, or else by its label.
_PROSE = {"boss_quest", "description", "credits", "title", "text", "Comment", "prompt", "refusal", "advice"}
_PROSE |= {"greeting", "role", "currency", "hint"}
_GIVES_A_NAME = {"name", "Name", "id", "New key", "values", "ports", "cases", "stands_for"}
_GIVES_A_NAME |= {"new keys", "new user_keys", "new uses", "new amiss"}
_ANY_VALUE = {"queue", "variable", "tiles"}  # Of imported nodes, and a kept run's changes of tiles.


def inspect(studio, file, *place):
    studio.window.context.selection.inspect(Subject(file, place))


def shown(studio):
    view = studio.inspector.view
    return [view.rows[at].label for at, made in sorted(view.made.items()) if not made.label.isHidden()]


def header(studio, title):
    view = studio.inspector.view
    return next(view.made[at].label for at in view.sections if at >= 0 and view.rows[at].label == title)


def offered(studio, name):
    return [text for text, _ in studio.inspector.field(name).editor.offered()]


def place_thing(studio, **fields):
    studio.workspace.set_value("Place", LEVEL, ("things",), [{"id": "it", "at": [3, 3]} | fields])
    inspect(studio, LEVEL, "things", 0)


def test_no_form_of_any_example_has_free_text_for_a_name_or_a_name_that_is_not_found(studio):
    context, typed, lost, count = studio.window.context, set(), [], 0
    context.workspace.blockSignals(True)  # Only the forms are wanted, and no world.
    for example in example_names():
        context.workspace.project = open_project(example)
        if example == "dungeon":
            add_one_of_everything(context.workspace)
        for form, row in rows_of(context):
            count += 1
            names = row.value if row.editor.kind == "names" else [row.value]
            lost += [(form.title, row.label, name) for name in names or () if row.editor.is_unknown(name)]
            is_numbers = row.editor.kind == "json" and re.fullmatch(r"\[[^a-z]*", row.editor.text(row.value))
            if row.editor.kind in ("text", "words", "json", "any") and not is_numbers:
                typed.add((form.title, row.field or row.label))
    assert count > 5000 and lost == []
    assert {one for one in typed if one[1] not in _PROSE | _GIVES_A_NAME | _ANY_VALUE} == set()


def test_a_parent_with_no_tree_offers_its_heirs_keys_and_a_scenario_offers_a_things(open_studio):
    studio = open_studio("manor")
    inspect(studio, "archetypes/household.json")
    assert "target" in offered(studio, "Whom it sees → key") and "lead" not in offered(
        studio, "Whom it sees → key"
    )
    assert not any(row.no_effect for row in studio.inspector.form.rows if "writes" in row.place)
    things = studio.workspace.document("levels/grounds.json")["things"]
    lamp = next(one["id"] for one in things if one.get("type") == "lamp")
    fact = {"type": "thing", "thing": lamp, "key": "lit"}
    scenario = {"format": 1, "level": "grounds", "expect": [{"that": [fact]}]}
    studio.workspace.edit("Add", {"scenarios/lamp.json": scenario})
    inspect(studio, "scenarios/lamp.json", "expect", 0, "that", 0)
    assert "lit" in offered(studio, "Its key") and studio.inspector.field("Value").isChecked()


def test_a_folded_section_sums_itself_up_and_folds_are_kept_for_each_kind_of_form(studio, tmp_path):
    inspect(studio, GUARD)
    sight = studio.workspace.document(GUARD)["sight"]
    assert "Range" not in shown(studio) and f"Range: {sight['range']:g} m" in header(studio, "Sight").summary
    studio.click(header(studio, "Sight"))
    assert "Range" in shown(studio)
    inspect(studio, LEVEL, "agents", 0)
    assert "Range" not in shown(studio)
    inspect(studio, GUARD)
    assert "Range" in shown(studio)
    later = Folds(QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    assert [later.is_folded("archetypes", title, True) for title in ("Sight", "Movement")] == [False, True]
    header(studio, "Sight").setFocus()
    studio.press("Left")
    assert "Range" not in shown(studio)
    studio.press("Ctrl+Shift+U")
    assert {"Range", "Turning speed"} <= set(shown(studio))


def test_a_section_is_made_when_it_opens_and_the_tab_key_still_goes_down_the_form(studio):
    inspect(studio, GUARD)
    view = studio.inspector.view
    assert view.row_at(("sight", "range")) not in view.made
    for at in sorted(view.sections.keys() - {-1}, reverse=True):
        view.made[at].label.setFocus()
        studio.press("Right")
    visited = []
    for _ in range(3 * len(view.rows)):
        if not view.isAncestorOf(focused := QApplication.focusWidget()):
            break
        rows = view.made.items()
        visited += [at for at, made in rows if any(one and one.isAncestorOf(focused) for one in made)]
        studio.press("Tab")
    fields = {at for at, made in view.made.items() if made.field and not made.field.isHidden()}
    wanted = {at for at in fields if at > visited[0] and view.rows[at].editor.kind != "preview"}
    assert visited == sorted(visited) and wanted <= set(visited) and len(wanted) > 15


def test_a_problem_or_a_jump_opens_its_section(studio):
    inspect(studio, GUARD)
    studio.workspace.set_value("Break", GUARD, ("sight", "writes", "seen"), "nothing")
    studio.workspace.check()
    assert "Whom it sees → key" in shown(studio) and header(studio, "Sight").tone == "failure"
    studio.click(header(studio, "Sight"))
    studio.workspace.check()
    assert "Range" not in shown(studio), "it can still be folded"
    studio.window.context.go_to(GUARD, ("mantle_height",))
    QApplication.processEvents()
    assert "Climbs over" in shown(studio)
    assert not studio.inspector.field("Climbs over").visibleRegion().isEmpty()


@pytest.mark.parametrize("search", ["climbs", "highest obstacle", "mantle_height"])
def test_the_search_finds_a_folded_field_by_its_label_description_or_name_in_the_file(studio, search):
    inspect(studio, GUARD)
    studio.press("Ctrl+Shift+I")
    studio.type(search)
    assert shown(studio) == ["Movement", "Climbs over"]
    assert (
        "In the file: mantle_height"
        in studio.inspector.fields[studio.inspector.view.row_at(("mantle_height",))].toolTip()
    )
    studio.type("zzz")
    assert shown(studio) == [] and studio.inspector.no_match.isVisible()
    studio.press("Escape")
    assert "Team" in shown(studio) and "Climbs over" not in shown(studio)


def test_a_value_that_stops_applying_is_kept_and_shown_until_it_is_taken_out(studio):
    place_thing(studio, kind="marker")
    assert not {"Heals by", "Ammunition for", "Rounds", "Icon"} & set(shown(studio))
    assert "Radius" in shown(studio)
    studio.choose("Kind", "pickup")
    studio.fill("Heals by", "20")
    studio.choose("Kind", "marker")
    [row] = [row for row in studio.inspector.form.rows if row.no_effect]
    assert (row.value, row.no_effect) == (20, "This has no effect unless “Kind” is pickup.")
    studio.click(studio.inspector.button("Heals by"))
    assert "health" not in studio.workspace.document(LEVEL)["things"][0] and "Heals by" not in shown(studio)


def test_a_condition_is_met_by_a_bound_key_or_an_optional_zero_but_not_by_a_field_without_effect():
    def why(value, is_optional=False, only_if=()):
        settings = {
            "a": Setting("A", False, (), {}, False),
            "b": Setting("B", value, only_if, {}, is_optional),
            "c": Setting("C", 1, [{"b": True}], {}, False),
        }
        return why_no_effect("c", settings)

    assert [why({"key": "speed"}), why(0, True), why(3)] == ["", "", ""]
    assert "“B” is set" in why(0) and "“A” is on" in why(3, only_if=[{"a": True}])


def test_a_nodes_parameters_come_and_go_with_the_others(studio):
    studio.click_node("walk")
    studio.add("cooldown")
    assert "Shared by" not in shown(studio)
    studio.name_anew("Shared group", "shouts")
    assert "Shared by" in shown(studio)
    studio.click_node("rest")
    studio.add("cooldown")
    assert offered(studio, "Shared group") == ["none", "shouts"]


def test_tags_are_chips_that_are_added_moved_and_removed_and_then_offered_elsewhere(studio):
    def tags():
        return studio.workspace.document(LEVEL)["things"][0]["tags"]

    place_thing(studio)
    for tag in ("a, b", "<b>R&D", "loot"):
        studio.name_anew("Tags", tag)
    studio.inspector.field("Tags").chips[2].setFocus()
    studio.press("Ctrl+Left")
    assert tags() == ["a, b", "loot", "<b>R&D"]
    studio.click(studio.inspector.field("Tags").chips[0])
    assert tags() == ["loot", "<b>R&D"]
    inspect(studio, GUARD)
    assert {"loot", "<b>R&D"} <= set(offered(studio, "Only with tags"))


def test_a_long_list_is_searched_and_a_name_that_leads_nowhere_says_so(studio):
    place_thing(studio, icon="no-such-icon")
    assert studio.inspector.field("Icon").placeholderText() == "no-such-icon (not found)"
    studio.click(studio.inspector.field("Icon"))
    studio.pick("chest treasure")
    assert studio.workspace.document(LEVEL)["things"][0]["icon"].startswith("treasure-chest")


def test_the_value_of_a_key_is_picked_from_what_the_key_names(open_studio):
    studio = open_studio("courtyard")
    inspect(studio, GUARD)
    assert {"scout", "dozer"} <= set(offered(studio, "target"))
    assert {"footsteps", "rock"} <= set(offered(studio, "noise_kind"))
    inspect(studio, "archetypes/unit.json")
    assert offered(studio, "ability") == ["none", *studio.workspace.project.library.names("abilities")]


def test_a_key_made_for_a_sense_gets_its_values_and_a_fitting_name(studio):
    inspect(studio, GUARD)
    with mock.patch.object(QInputDialog, "getText", lambda *asked: (asked[-1], True)):
        studio.click(studio.inspector.button("Suspicion"))
        studio.choose("Alertness → key", "New enum key…")
        studio.choose("Whom it sees → key", "New actor key…")
        studio.click(studio.inspector.button("Player's orders"))
        studio.choose("New order → key", "New trigger key…")
    keys = studio.workspace.document("trees/guard.json")["keys"]
    assert keys["alertness"] == {"type": "enum", "values": ["idle", "suspicious", "alert"]}
    assert (keys["target_2"], keys["new_order"]) == ({"type": "actor"}, {"type": "trigger"})
    studio.workspace.check()
    assert [problem for problem in studio.workspace.problems if problem.severity == "error"] == []


def test_keys_are_added_retyped_renamed_and_deleted_in_their_table_and_undone(studio, answer):
    def keys():
        return studio.workspace.document(BOARD)["keys"]

    inspect(studio, BOARD)
    start = keys()
    studio.fill("New key", "tired")
    assert studio.key_table.chosen == "tired"
    studio.click_key("tired", "Default")
    studio.press("Return")
    assert keys()["tired"] == {"type": "bool", "default": True}
    for heading, text in (("Type", "float"), ("Default", "2.5"), ("Scope", "team"), ("Name", "weary")):
        studio.edit_key("tired", heading, text)
    assert keys()["weary"] == {"type": "float", "default": 2.5, "scope": "team"}
    assert studio.key_table.chosen == "weary" and studio.key_table.grid.hasFocus()
    studio.edit_key("weary", "Name", "target")
    assert "already" in studio.window.statusBar().currentMessage() and "weary" in keys()
    studio.click_key("weary")
    studio.press("F2")
    studio.type("never mind")
    studio.press("Escape")
    said = answer(QMessageBox.StandardButton.No)
    studio.delete_key("weary")
    assert (keys(), said) == (start, [])
    studio.workspace.history.setIndex(0)
    assert studio.key_table.model.names == list(start)


def test_a_double_click_on_the_current_type_leaves_its_list_open(studio):
    inspect(studio, BOARD)
    studio.fill("New key", "tired")
    studio.click_key("tired", "Type")
    grid = studio.key_table.grid
    studio.click_cell(grid, grid.currentIndex().row())
    popup = QApplication.activePopupWidget()
    cell = grid.viewport().mapToGlobal(grid.visualRect(grid.currentIndex()).center())
    with mock.patch.object(QApplication, "doubleClickInterval", return_value=10**6):
        QTest.mousePress(popup, LEFT, pos=popup.mapFromGlobal(cell))
    assert popup.isVisible()
    with mock.patch.object(QApplication, "doubleClickInterval", return_value=0):
        QTest.mousePress(popup, LEFT, pos=popup.mapFromGlobal(cell))
    assert not popup.isVisible()


def test_a_table_of_200_keys_is_searched_jumped_into_and_as_quick_to_edit_as_a_short_one(studio):
    def seconds_to_show(count):
        studio.workspace.set_value(
            "Keys", BOARD, ("keys",), start | {f"k{at}": {"type": "int"} for at in range(count)}
        )
        times = []
        for _ in range(5):
            began = time.process_time()
            studio.inspector.refresh()
            times.append(time.process_time() - began)
        return min(times)

    inspect(studio, BOARD)
    start = studio.workspace.document(BOARD)["keys"]
    assert seconds_to_show(2) * 4 + 0.01 > seconds_to_show(200)
    studio.window.context.go_to(BOARD, ("keys", "k150", "default"))
    QTest.qWait(10)
    assert studio.key_table.chosen == "k150" and not studio.inspector.field("Used").visibleRegion().isEmpty()
    studio.inspector.search.setText("k19")
    assert studio.key_table.model.names == ["k19", *(f"k19{at}" for at in range(10))]


def test_a_tables_cell_that_names_something_is_picked(open_studio):
    studio = open_studio("dungeon")
    studio.window.context.open("tables/talents.csv")
    tables = studio.window.tables
    row, cell = tables.model.header + 1, tables.model.rows[tables.model.header].index("status")
    studio.click_cell(tables.view, row, cell)
    studio.press("F2")
    studio.pick("burn")
    assert tables.model.text(row, cell) == "burning"


def test_a_trees_table_has_its_blackboards_keys_which_are_changed_there_unless_declared_again(studio):
    tree = "trees/guard.json"
    inspect(studio, tree)
    studio.edit_key("target", "Default", "scout")
    assert list(studio.workspace.unsaved) == [BOARD]
    studio.fill("New key", "target")
    studio.edit_key("target", "Default", "none")
    declared = [studio.workspace.document(file)["keys"]["target"]["default"] for file in (BOARD, tree)]
    assert declared == ["scout", None]


def test_a_click_on_a_number_selects_it_so_that_typing_replaces_it(studio):
    inspect(studio, GUARD)
    field, window = studio.inspector.field("Speed"), studio.window
    QApplication.processEvents()
    QTest.mouseClick(window.windowHandle(), LEFT, PLAIN, field.mapTo(window, field.rect().center()))
    studio.type("4.5\r")
    assert studio.workspace.document(GUARD)["speed"] == 4.5


def test_a_problem_at_the_top_of_a_form_names_its_field(studio):
    studio.workspace.edit("Add", {"archetypes/blind.json": {"suspicion": {}}})
    inspect(studio, "archetypes/blind.json")
    studio.workspace.check()
    said = [one.text() for one in studio.inspector.findChildren(QLabel) if one.isVisible()]
    assert "Suspicion: it works from sight, and this has none" in said


def test_a_curves_captions_are_whole_and_apart_with_long_numbers_in_a_narrow_column(studio):
    curve = CurveField(Editor("curve"), studio.window.context.look)
    curve.resize(230, curve.height())
    curve.show_value([[-12345.5, 0], [98765.25, 12345.5]])
    QTest.mousePress(curve, LEFT, PLAIN, curve.pixel_of((98765.25, 12345.5)).toPoint())
    boxes, texts = zip(*curve.captions(), strict=True)
    assert "input 98765.2 scores 12345.5" in texts
    assert all(curve.rect().toRectF().contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_a_nodes_entry_in_the_manual_has_the_inspectors_words(studio):
    page = reference_page(studio.workspace.project.catalog, {})
    assert "| `pace` (Speed) |" in page and "`self` (its own branch)" in page and "| `goal` |" in page


def test_a_dialog_that_asks_for_a_name_has_room_for_its_title(studio):
    dialog = QInputDialog(studio.window)
    dialog.show()
    assert dialog.width() >= 320
    dialog.close()
