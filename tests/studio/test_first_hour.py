"""What a new designer meets while making an enemy."""

import math
from unittest import mock

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel

from runtime.features.combat.commands import Kill
from studio.documents.selection import Subject
from studio.editors.tree.full_card import reason_rows
from tests.support.designer import LEFT, PLAIN
from tests.support.ids import labels

TREE, ROOM, WALKER = "trees/walker.json", "levels/room.json", "archetypes/walker.json"


@pytest.fixture
def blank(open_studio):
    return open_studio("blank")


def naming(name, accepted=True):
    return mock.patch.object(QInputDialog, "getText", return_value=(name, accepted))


def make(studio, kind, name):
    with naming(name):
        studio.window.commands[f"new {kind}"].trigger()


def added(studio, search):
    studio.add(search)
    return studio.part(studio.window.context.selection.subject.part, TREE)["params"]


def test_new_nodes_start_with_keys_that_work_and_a_subtree_is_found_by_its_name(blank):
    for kind, name in (
        ("queries", "hide"),
        ("abilities", "gun"),
        ("trees", "a_first"),
        ("trees", "take_aim"),
    ):
        make(blank, kind, name)
    keys = {"target": {"type": "actor"}, "waypoint": {"type": "point"}, "last_seen": {"type": "point"}}
    blank.workspace.set_value("Reorder", TREE, ("keys",), keys | {"spot": {"type": "point"}})
    blank.click_asset(TREE)
    assert added(blank, "run query") == {"query": "hide", "into": "waypoint"}
    blank.choose("Into", "spot")
    assert added(blank, "move to") == {"goal": {"key": "spot"}}
    assert added(blank, "use ability") == {"ability": "gun", "target": {"key": "target"}}
    assert added(blank, "take aim") == {"tree": "take_aim"}
    assert blank.session.trouble == ""


def test_a_key_is_made_where_it_is_needed_in_one_undo_step(blank):
    before = blank.workspace.project.documents
    blank.click_asset(WALKER)
    blank.click(blank.inspector.button("Hearing"))
    for name, accepted in (("noise", False), ("target", True), ("a/b", True)):
        with naming(name, accepted):
            blank.choose("Heard at", "New point key…")
        assert (blank.workspace.history.count(), blank.inspector.field("Heard at").currentText()) == (
            1,
            "none",
        )
    with naming("noise"):
        blank.choose("Heard at", "New point key…")
    assert blank.workspace.document(TREE)["keys"]["noise"] == {"type": "point"}
    assert blank.world.agents["walker"].spec.archetype.hearing.writes.heard_at == "noise"
    blank.click_asset(TREE)
    blank.add("move to")
    with naming("door"):
        blank.choose("Goal", "New actor key…")
    assert (blank.inspector.field("Goal").currentText(), blank.session.trouble) == ("door", "")
    assert blank.workspace.document(TREE)["keys"]["door"] == {"type": "actor"}
    blank.workspace.history.setIndex(blank.workspace.history.index() - 4)
    assert blank.workspace.project.documents == before


def test_a_choice_keeps_its_place_in_the_form_whatever_rows_it_brings(blank):
    make(blank, "archetypes", "sentry")
    QApplication.processEvents()
    blank.choose("Tree", "walker")
    QTest.qWait(10)
    assert blank.inspector.view.labels[-1].visibleRegion().isEmpty()
    assert blank.inspector.verticalScrollBar().value() == 0


@pytest.mark.parametrize("name, why", [("target", "already"), ("a/b", "cannot")])
def test_a_new_key_that_is_refused_says_why(blank, name, why):
    blank.click_asset(TREE)
    blank.fill("New key", name)
    assert why in blank.window.statusBar().currentMessage()
    assert blank.workspace.history.count() == 0


def test_quick_add_says_what_a_node_does_and_a_subtrees_card_is_named_after_its_tree(blank):
    for name in ("take_aim", "rest"):
        make(blank, "trees", name)
    blank.click_asset(TREE)
    blank.canvas.setFocus()
    blank.press("Tab")
    popup = QApplication.activePopupWidget()
    QTest.keyClicks(popup.search, "fire")
    assert popup.summary.text().startswith("Fires a trigger")
    popup.search.clear()
    blank.pick("rest")
    own = blank.window.context.selection.subject.part
    assert (labels(own), blank.part(own, TREE)["name"]) == ("rest", "Rest")
    blank.choose("Tree", "take_aim")
    assert blank.part(own, TREE)["name"] == "Take aim"


def test_an_archetype_shows_its_senses_without_scrolling_and_is_offered_abilities(blank):
    inspector = blank.inspector
    make(blank, "abilities", "gun")
    make(blank, "archetypes", "sentry")
    QApplication.processEvents()
    assert not inspector.button("Sight").visibleRegion().isEmpty()
    blank.choose("Abilities", "gun")
    assert blank.workspace.document("archetypes/sentry.json")["abilities"] == ["gun"]


def test_a_new_asset_is_scrolled_to_and_an_empty_level_watches_no_one(studio):
    browser = studio.bring_up("browser")
    make(studio, "queries", "zz")
    assert (
        browser.viewport().rect().contains(browser.visualItemRect(browser.assets["queries/zz.json"]).center())
    )
    make(studio, "levels", "empty")
    assert studio.window.context.selection.agent is None
    assert "not in the world" not in studio.why()


def test_the_toolbar_leads_to_the_error_that_it_tells_of(blank):
    button = blank.window.run_bar.problems_button
    assert not button.isVisible()
    blank.workspace.set_value("Break", TREE, ("root", "children", 0), {"type": "MoveTo", "id": "lost"})
    QApplication.processEvents()
    assert button.isVisible()
    blank.click(button)
    assert blank.window.problems.isVisible()
    assert blank.window.context.selection.subject == Subject(TREE, part="lost")


def test_a_warning_about_the_run_goes_once_an_edit_has_put_it_right(blank):
    analysis = blank.window.context.analysis
    place = next(
        ("agents", n) for n, one in enumerate(blank.workspace.document(ROOM)["agents"]) if "patrol" in one
    )
    blank.workspace.set_value("No patrol", ROOM, (*place, "patrol"), None)
    blank.run(1)
    analysis.catch_up()
    assert "has no patrol" in blank.why()
    blank.workspace.history.undo()
    blank.run(1)
    analysis.catch_up()
    assert (analysis.mistakes, blank.window.problems.topLevelItemCount()) == ([], 0)


def test_a_long_problem_takes_as_many_lines_as_it_needs(blank):
    problems = blank.bring_up("problems")
    heights = []
    for name in ("Odd", "Odd " * 15):
        node = {"type": "MoveTo", "id": "lost", "params": {"goal": {"key": name * 2}}}
        blank.workspace.set_value("Break", TREE, ("root", "children", 0), node)
        blank.workspace.check()
        QApplication.processEvents()
        heights.append(problems.visualItemRect(problems.topLevelItem(0)).height())
    assert heights[1] > heights[0]


def test_a_card_that_is_deleted_while_it_is_held_ends_the_drag(studio):
    studio.click_node("spots")
    viewport, at = studio.canvas.viewport(), studio.canvas.position_of("spots")
    QTest.mousePress(viewport, LEFT, PLAIN, at)
    studio.press("Del")
    QTest.mouseMove(viewport, at / 2)
    QTest.mouseRelease(viewport, LEFT, PLAIN, at / 2)
    assert ("spots" in studio.canvas.nodes, studio.workspace.history.count()) == (False, 1)


def test_at_night_a_cones_handles_sit_on_the_cone_and_set_its_range_by_day(blank):
    blank.workspace.set_value("Night", ROOM, ("daylight",), {"start": 0, "length": 0, "night_sight": 0.5})
    walker, handle = blank.world.agents["walker"], blank.handle("range")
    assert math.dist(walker.at, handle) == pytest.approx(3)
    blank.drag(handle, (handle[0] + 1, handle[1]))
    assert blank.workspace.document(WALKER)["sight"]["range"] == pytest.approx(8, abs=0.15)


def test_a_new_id_reaches_the_levels_scenarios_in_the_same_undo_step(blank):
    make(blank, "scenarios", "calm")
    file = "scenarios/calm.json"
    blank.workspace.set_value("Expect", file, ("expect", 0, "that"), [{"type": "dead", "agent": "walker"}])
    before = blank.workspace.project.documents
    blank.click_asset(ROOM)
    blank.run(2)
    blank.click_world(blank.world.agents["walker"].at)
    blank.fill("Id", "bert")
    blank.workspace.check()
    assert blank.workspace.document(file)["expect"][0]["that"][0]["agent"] == "bert"
    assert blank.workspace.problems == []
    blank.workspace.history.undo()
    assert blank.workspace.project.documents == before


def test_a_card_sets_a_long_reason_in_two_rows_rather_than_cut_it(qapp):
    reason = "thief is 13.2 m away, beyond its range of 1.2 m"
    rows = reason_rows(reason, 1)
    assert (len(rows), " ".join(rows)) == (2, reason)
    assert reason_rows("it has no target", 1) == ["it has no target"]
    assert reason_rows("KeyError: 'x'", 1) == ["KeyError: 'x'"]


def test_the_studio_says_when_the_character_is_dead_or_a_key_cannot_be_changed(blank):
    def hints():
        return " ".join(one.text() for one in blank.window.world.findChildren(QLabel))

    blank.run(1)
    blank.session.send(Kill("player"))
    assert "player is gone; Ctrl+R restarts" in hints()
    blank.session.seek_frame(10)
    assert "moves player" in hints()
    keys = blank.window.blackboard
    keys.listing.itemActivated.emit(keys.rows["self.health"], 1)
    assert "self.health is read-only" in blank.window.statusBar().currentMessage()
