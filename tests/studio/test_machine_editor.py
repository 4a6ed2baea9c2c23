"""Editing a state machine as a graph, with mouse and key events."""

from unittest import mock
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from runtime.world.commands import Teleport, WriteKey
from studio.documents.selection import Subject
from studio.editors.machine.reasons import read_reason
from studio.editors.tree.layout import FULL
from studio.editors.tree.lettering import LEAST_ZOOM
from studio.inspector.node_state import NodeStateView
from tests.support.designer import SHIFT
from tests.support.graph_user import GraphUser
from tests.support.machine_lesson import be_seen, build_guard, run_until
from tests.support.moods import FILE, KEYS, guard, problems, user_of_machine
from tests.support.projects import write_files
from tests.support.trees import tree
from tests.support.tutorial import new_asset


@pytest.fixture
def user(open_studio):
    return user_of_machine(open_studio)


def write(user, key, value):
    user.studio.session.send(WriteKey(user.studio.window.context.selection.agent, key, value))
    user.studio.run(0.5)


def ends(user):
    return [arrow[:2] for arrow in user.arrows]


def test_the_manuals_guard_is_built_with_the_mouse_and_goes_through_its_states(open_studio):
    studio = open_studio("practice", "design")
    user = build_guard(studio)
    assert not problems(user, "error") + problems(user, "warning")
    studio.run(0.5)
    assert user.lit == ["Patrol"]
    be_seen(user)
    assert user.lit == ["Chase", ("Any state", "Chase")]
    chasing = studio.world.frame
    studio.session.send(Teleport("scout", (1.5, 23.5)))
    run_until(user, "Investigate")
    assert user.lit == ["Investigate", ("Chase", "Investigate")]
    run_until(user, "Patrol")
    assert user.lit == ["Patrol", ("Investigate", "Patrol")]
    studio.session.seek_frame(chasing)
    assert user.lit == ["Chase", ("Any state", "Chase")]


def test_a_whole_machine_is_made_with_keys_alone(open_studio):
    studio = open_studio("blank", "design")
    new_asset(studio, "machine", "moods")
    user = GraphUser(studio)
    studio.refocus()
    studio.press("Ctrl+1")
    studio.press("N")
    user.enter("Angry")
    studio.press("T")
    studio.pick("idle")
    user.enter("after 2 s")
    studio.press("PgUp")
    studio.press("Home")
    studio.press("PgUp")
    studio.press("T")
    studio.pick("a new")
    user.enter("dead")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    studio.refocus()
    assert user.states == ["Angry", "Idle", "State 3"]
    assert user.arrows == [("Any state", "State 3", "if dead"), ("Angry", "Idle", "after 2 s")]
    assert studio.workspace.document("trees/moods.json")["keys"] == {"dead": {"type": "bool"}}
    angry = next(own for own, card in user.graph.diagram.states.items() if card.node.title == "Angry")
    for keys in ("PgDown", "Return"):
        studio.press(keys)
    studio.add("wait")
    assert user.crumbs == ["moods", "States", "Angry"]
    studio.press("Alt+Up")
    assert user.graph.hasFocus() and user.graph.diagram.faces[angry].node.detail == "Wait"
    assert not [one for one in problems(user, "warning") if "no children" in one] + problems(user, "error")


def test_arrows_are_drawn_to_a_state_itself_a_new_state_and_an_outer_state(user):
    before = ends(user)
    user.draw_arrow("Alert", "Alert", "after 3 s, if alarm")
    user.draw_arrow("Rest", user.spot(0.93, 0.04), "on failure")
    assert [one for one in user.arrows if one[:2] not in before] == [
        ("Alert", "Alert", "after 3 s, if alarm"),
        ("Rest", "State 5", "on failure"),
    ]
    user.double_click("Fight")
    user.draw_arrow("Strike", "Way out…")
    user.studio.pick("rest")
    user.enter("when it ends")
    user.go_back()
    assert ("Fight", "Rest", "from Strike: when it ends") in user.arrows and not problems(user, "error")


def test_a_new_arrow_is_not_taken_until_it_has_a_reason_and_edits_leave_the_agent_in_its_state(user):
    write(user, "alarm", True)
    user.draw_arrow("Alert", "Rest")
    user.studio.press("Esc")
    user.drag("Alert", user.at("Alert") + QPoint(30, 20))
    user.studio.add("sequence", "Ctrl+G")
    user.studio.run(1)
    assert user.lit == ["Alert", ("Calm", "Alert")] and user.graph.drawn.states["alert"].time == "1.5 s"
    assert ("Alert", "Rest", "no condition yet") in user.arrows
    user.click(("Alert", "Rest"))
    user.studio.fill("After", "2")
    user.studio.run(1)
    assert user.lit == ["Rest", ("Alert", "Rest")]


def test_a_condition_is_completed_and_its_error_is_underlined_and_then_shown_on_the_arrow(user):
    user.double_click(("Calm", "Alert"))
    field = user.studio.window.focusWidget()
    QTest.keyClicks(field, "after 1 s, se")
    QTest.keyClick(field, Qt.Key.Key_E)
    assert field.extraSelections()[0].cursor.selectedText() == "see"
    QTest.keyClick(field.completer.popup(), Qt.Key.Key_Tab)
    assert (field.toPlainText(), field.extraSelections()) == ("after 1 s, seen", [])
    user.enter(" <")
    assert problems(user, "error") and user.arrow("Calm", "Alert").marks.problem == "error"
    shown = user.graph.tree
    assert shown.marks(shown.cards["calm"]).faults == (("calm.d0", "error"),)


@pytest.mark.parametrize(
    ("text", "params"),
    [
        ("always", {}),
        ("seen and on", {"when": "seen and on"}),
        ("after > 2", {"when": "after > 2"}),
        ("after and seen", {"when": "after and seen"}),
        ("always_on", {"when": "always_on"}),
        ("on success if x", {"on": "success", "when": "x"}),
        ("on successor", {"trigger": "successor"}),
        ("after 2s", {"after": 2}),
        ("after 2 if x", {"after": 2, "when": "x"}),
        ("urgent", {"when": "urgent"}),
        ("always, urgent, then x = 1; y += 2", {"urgent": True, "do": "x = 1; y += 2"}),
        ("seen then x = 1", {"when": "seen", "do": "x = 1"}),
        ("seen or then == 1", {"when": "seen or then == 1"}),
        ("said == 'no, then x = 1'", {"when": "said == 'no, then x = 1'"}),
        ("after patience", {"after": {"key": "patience"}}),
        (
            "when it ends, on shout, after 0.5 s, if min(a, b) > 1",
            {"on": "end", "trigger": "shout", "after": 0.5, "when": "min(a, b) > 1"},
        ),
    ],
)
def test_what_is_typed_on_an_arrow_is_read_as_its_label_words_it(text, params):
    assert read_reason(text).params == params


def test_an_arrow_shows_its_assignments_and_retyping_it_changes_only_what_was_retyped(user):
    params = {"to": "alert", "when": "alarm", "after": 1 / 60, "urgent": True, "do": "seen = true"}
    user.studio.workspace.set_value("Set", FILE, ("root", "children", 0, "decorators", 0, "params"), params)
    label = user.arrow("Calm", "Alert").arrow.text
    assert label == "after 0.017 s, if alarm, urgent, then seen = true"
    user.double_click(("Calm", "Alert"))
    user.enter("after 0.017 s, not alarm ")
    assert user.studio.part("calm", FILE)["decorators"][0]["params"] == params | {"when": "not alarm"}


def test_assignments_are_left_out_of_a_label_before_its_condition_is_cut(user):
    place = ("root", "children", 0, "decorators", 0, "params", "do")
    user.studio.workspace.set_value("Set", FILE, place, "; ".join(["seen = not seen"] * 9))
    assert user.graph.drawing.labels[0].rows == ("if alarm…",)


def test_a_misspelt_key_is_first_offered_as_the_one_that_exists(user):
    user.double_click(("Calm", "Alert"))
    user.enter("not targt and seen ")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert user.arrow("Calm", "Alert").arrow.text == "if not target and seen"


def test_a_state_that_is_cut_and_pasted_gets_back_the_arrows_that_led_to_it(user):
    before = user.arrows
    user.click("Alert")
    for keys in ("Ctrl+X", "Ctrl+V"):
        user.studio.press(keys)
    assert sorted(user.arrows) == sorted(before) and user.arrow("Calm", "Alert").arrow.number == 1
    user.studio.press("Ctrl+V")
    assert sorted(user.arrows) == sorted([*before, ("Alert 2", "Fight", "if seen")])
    for _ in range(2):
        user.studio.press("Ctrl+Z")
    user.double_click("Fight")
    user.studio.press("Ctrl+V")
    user.go_back()
    assert ("Calm", "Fight", "if alarm") in user.arrows and not problems(user, "error")


def test_find_goes_through_the_whole_file_from_inside_a_machine(user):
    user.double_click("Fight")
    user.studio.press("Ctrl+F")
    user.studio.type("seen")
    found = []
    for _ in range(3):
        user.studio.press("Return")
        found.append((user.studio.window.context.selection.subject.part, user.crumbs[-1]))
    assert found == [("alert.d0", "Moods"), ("strike.d0", "Moods"), ("alert.d0", "Moods")]


def test_the_inspector_words_the_state_of_a_machine_and_a_transition(user):
    view = user.studio.window.findChild(NodeStateView)
    user.click(("Calm", "Alert"))
    assert view.values == {"Last taken": "not in the recording so far"}
    write(user, "alarm", True)
    view.refresh()
    assert view.values == {"Last taken": "frame 6, 0.5 s ago"}
    user.click("Any state")
    assert view.values == {"In": "Alert", "Since": "frame 6, 0.5 s ago"}


def test_a_dragged_state_is_stored_and_no_other_moves_and_undo_or_escape_puts_it_back(user):
    before = dict(user.graph.drawing.boxes)
    user.drag("Rest", user.at("Rest") + QPoint(0, 25), release=False)
    assert user.graph.drawing.boxes["top.3"] != before["top.3"]
    user.studio.press("Esc")
    assert user.graph.drawing.boxes == before
    user.drag("Rest", user.at("Rest") + QPoint(0, 25))
    moved = [own for own in user.graph.diagram.states if user.graph.drawing.boxes[own] != before[own]]
    assert moved == ["top.3"] and "position" in user.studio.part("top.3", FILE)
    user.studio.press("Ctrl+Z")
    assert user.graph.drawing.boxes == before


def test_an_arrow_is_redirected_reordered_and_given_a_breakpoint(user):
    user.drag(("Calm", "Rest"), "Fight")
    user.studio.press("Ctrl+Up")
    assert ends(user)[:2] == [("Calm", "Fight"), ("Calm", "Alert")]
    assert user.arrow("Calm", "Fight").arrow.number == 1
    picker = user.studio.inspector.field("Goes to")
    assert [text for text, _ in picker.editor.offered()] == user.states and picker.currentText() == "Fight"
    user.studio.press("F9")
    assert user.arrow("Calm", "Fight").marks.stop is True and not user.arrow("Calm", "Alert").marks.stop


def test_cards_in_the_tree_name_a_transitions_state_and_do_not_number_states(user):
    user.click("Rest")
    user.studio.press("F2")
    user.enter("Nap")
    user.go_back()
    shown = user.graph.tree
    assert user.studio.canvas.isVisible() and shown.lines["calm.d1"].title == "→ Nap if target"
    assert [card.number for card in shown.tops[0].children] == ["●", "○", "○", "○"]
    user.studio.press("Return")
    assert user.graph.isVisible()


def test_deleting_a_state_takes_its_arrows_and_copies_lead_to_each_other(user):
    before = user.arrows
    user.click("Calm")
    user.studio.press("Del")
    assert ends(user) == [("Alert", "Fight")]
    user.studio.press("Ctrl+Z")
    assert user.arrows == before
    user.click("Calm")
    user.click("Alert", SHIFT)
    user.studio.press("Ctrl+D")
    calm, alert = user.studio.window.trees.commands.parts
    assert {(calm, alert), (calm, "top.3"), (alert, "fight")} < set(user.graph.diagram.links)


def test_a_state_that_is_extracted_keeps_its_arrows_and_opens_with_a_way_back(user):
    before = user.arrows
    for state in ("Fight", "Alert"):
        user.click(state)
        with mock.patch.object(QInputDialog, "getText", return_value=(state.lower(), True)):
            user.studio.press("Ctrl+E")
    assert "trees/fight.json" not in user.studio.workspace.project.documents  # It has a way out.
    assert user.arrows == before and not problems(user, "error")
    user.double_click("Alert")
    assert (user.graph.file, user.crumbs) == ("trees/alert.json", ["walker", "Moods", "Alert"])
    user.go_back()
    assert user.arrows == before and user.graph.isVisible()


def test_a_node_that_is_added_to_an_open_task_stays_in_that_state(user):
    before = user.arrows
    user.double_click("Calm")
    assert user.studio.canvas.format.detail is FULL
    user.studio.add("stub")
    assert [child["type"] for child in user.studio.part("calm", FILE)["children"]] == ["Wait", "Stub"]
    user.go_back()
    assert user.arrows == before


def test_going_to_a_part_opens_what_holds_it_and_find_rings_a_state(user):
    select = user.studio.window.context.selection.inspect
    for own, crumbs in (("look", ["Alert"]), ("strike", ["Fight"]), ("calm.d0", [])):
        select(Subject(FILE, part=own))
        assert user.crumbs[2:] == crumbs
    user.studio.press("Ctrl+F")
    user.studio.type("strike")
    assert [own for own, item in user.graph.drawn.states.items() if item.marks.ring] == ["fight"]


def test_text_stays_readable_at_every_zoom_and_following_finds_the_state(user, qtbot):
    for factor in [0.8] * 12 + [1.25] * 14:
        user.graph.zoom(factor)
        assert user.graph.scale_now >= LEAST_ZOOM
    user.graph.pan(QPoint(3000, 0))
    write(user, "alarm", True)
    qtbot.waitUntil(lambda: user.graph.rect().contains(user.at("Alert")))


def test_the_graph_is_exported_as_a_picture(skulk, tmp_path, qapp):
    write_files(tmp_path / "game", {"project.json": {"format": 1}, FILE: tree(guard(), KEYS)})

    def texts(*options):
        out = tmp_path / f"{len(options)}.svg"
        assert skulk("export-tree", tmp_path / "game", "walker", "-o", out, *options)[0] == 0
        return {one.text for one in ElementTree.parse(out).iter("{http://www.w3.org/2000/svg}text")}

    assert {"Calm", "Fight", "if alarm", "when it ends", "start"} <= texts()
    assert {"Strike", "Calm", "if not seen"} <= texts("--machine", "fight")
    assert "→ Alert if alarm" in texts("--wide")
    assert skulk("export-tree", tmp_path / "game", "walker", "-o", tmp_path / "out.png")[0] == 0
    assert QImage(str(tmp_path / "out.png")).width() > 600
    said = skulk("export-tree", tmp_path / "game", "walker", "-o", tmp_path / "no.png", "--machine", "calm")
    assert "expected one of top, fight" in said[2]
