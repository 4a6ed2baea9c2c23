"""Editing while the game runs, and undoing it."""

import itertools
import json
import os
import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from behaviours.trees.document import part_ids
from runtime import open_project
from runtime.features.senses.columns import HALF_ANGLE
from runtime.features.senses.traits import SenseTraits
from runtime.project.own_code import built_in_nodes
from studio.documents.assets import renamed
from studio.inspector.code_field import CodeField
from studio.inspector.fields import TextField
from studio.inspector.pickers import ChoiceField
from tests.support.designer import LEFT, PLAIN, SHIFT
from tests.support.ids import labels, new_one
from tests.support.random_edits import RandomEdits

LEVEL, GUARD = "levels/practice.json", "archetypes/guard.json"


def test_add_a_node_change_a_parameter_drag_a_waypoint_widen_a_cone_undo_save_and_reopen(
    studio, open_studio, tmp_path, monkeypatch
):
    shipped, world, north = (
        dict(studio.workspace.project.documents),
        studio.world,
        studio.world.agents["north"],
    )
    studio.run(2)

    studio.click_node("walk")
    studio.add("turn")
    studio.choose("Target", "an angle")
    studio.fill("Angle", "180")
    studio.click_node("walk")
    studio.fill("Pace", "3")
    studio.drag((18.5, 1.5), (22.5, 7.5))
    studio.drag(studio.handle("half_angle"), (north.at[0], 6))
    studio.run(3.5)
    assert studio.world is world, "no restart"
    assert north.at == pytest.approx((22.5, 7.5), abs=0.3)
    studio.run(0.6)
    assert north.facing == pytest.approx(180)
    assert SenseTraits.of(world).cones[world.bodies["cone_row"][north.row], 0, HALF_ANGLE] == pytest.approx(
        90, abs=2
    )

    edited = dict(studio.workspace.project.documents)
    for _ in range(5):
        studio.press("Ctrl+Z")
    assert studio.workspace.project.documents == world.project.documents == shipped
    assert not studio.window.isWindowModified()
    for _ in range(5):
        studio.click_tool("redo")

    (tmp_path / "mes jeux é").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "mes jeux é"))
    studio.press("Ctrl+S")
    assert not studio.window.isWindowModified()
    saved = open_studio(tmp_path / "mes jeux é").workspace.project.documents
    own_id = {"id": saved["project.json"]["id"]}  # A copy of an example is given one.
    assert saved == edited | {"project.json": edited["project.json"] | own_id}
    assert open_studio("practice").workspace.project.documents == shipped


def test_escape_takes_a_drag_back_and_leaves_no_undo_step(studio):
    studio.drag((18.5, 1.5), (22, 6), release=False)
    assert studio.workspace.unsaved
    studio.press("Esc")
    assert not studio.workspace.unsaved
    assert not studio.workspace.history.canUndo()


def test_shift_dragging_a_cone_changes_one_agent(studio):
    studio.drag(studio.handle("range"), (10.5, 1.5), SHIFT)
    assert list(studio.workspace.unsaved) == [LEVEL]
    assert [studio.world.agents[own].spec.archetype.sight.range for own in ("north", "west")] == [4, 6.5]


def test_a_node_dropped_from_the_palette_goes_on_the_card_under_it(studio):
    types = studio.bring_up("nodes").types
    data = types.mimeData(types.findItems("Cooldown", Qt.MatchFlag.MatchExactly))
    at, copy = studio.canvas.position_of("search"), Qt.DropAction.CopyAction
    for event in (
        QDragEnterEvent(QPointF(at), copy, data, LEFT, PLAIN),
        QDropEvent(QPointF(at), copy, data, LEFT, PLAIN),
    ):
        QApplication.sendEvent(studio.canvas.viewport(), event)
    assert [part["type"] for part in studio.part("search")["decorators"]] == [
        "KeyTest",
        "HoldKey",
        "ClearKeys",
        "Cooldown",
    ]


@pytest.mark.parametrize("share", range(4))
def test_every_node_type_works_as_soon_as_it_is_added_with_its_children(studio, share):
    workspace = studio.window.context.workspace
    assets = {"abilities/jab.json": {"damage": 1}, "queries/near.json": {"generator": {"type": "entities"}}}
    workspace.edit("Add assets", assets)
    for name in sorted(set(built_in_nodes()) - {"ForEach"})[share::4]:
        studio.click_node("rest")
        studio.add(name)
        assert studio.part(studio.window.context.selection.subject.part)["type"] == name
        for _ in range(getattr(built_in_nodes()[name], "child_count", (0,))[0]):
            studio.add("Wait")
        assert studio.session.trouble == "", name
        assert not studio.window.grab().isNull()
        workspace.history.setIndex(1)
        studio.press("Escape")


def test_an_edit_with_errors_says_so_and_the_last_good_tree_goes_on(studio):
    studio.click_node("patrol")
    studio.add("simple")
    studio.workspace.check()
    studio.run(2)
    assert studio.window.run_bar.banner.isVisible()
    assert "exactly 2 children" in studio.canvas.tree.problems[studio.added("simple_parallel")].message
    assert studio.canvas.nodes[studio.added("simple_parallel")].marks.problem == "error"
    assert studio.world.agents["north"].walked > 1
    studio.add("wait")
    studio.add("wait")
    studio.run(0)
    assert not studio.window.run_bar.banner.isVisible()
    assert labels(list(studio.world.agents["north"].mind.parts)).count("wait") == 2


def test_the_last_good_tree_goes_on_when_its_level_is_renamed(studio):
    studio.click_node("patrol")
    studio.add("simple")
    studio.workspace.edit("Rename", renamed(studio.workspace.project, "levels/practice.json", "yard"))
    studio.run(0.1)
    assert studio.world.level_name == "yard" and "exactly 2 children" in studio.session.trouble


def test_nodes_are_reordered_and_deleted_by_keys(studio):
    studio.click_node("search")
    studio.press("Ctrl+Left")
    studio.click_node("calm")
    studio.press("Del")
    assert [child["id"] for child in studio.part("guard")["children"]] == ["search", "chase"]


def test_inserting_into_a_tree_with_no_ids_keeps_every_address_and_writes_few(open_studio, starter):
    studio = open_studio(starter)
    before = set(part_ids(studio.workspace.document("trees/sentry.json")).values())
    studio.run(2)
    studio.click_node("root.2.0")
    studio.add("stub")
    tree = studio.workspace.document("trees/sentry.json")
    assert set(part_ids(tree).values()) == before | {new_one(part_ids(tree).values(), "stub")}
    assert json.dumps(tree).count('"id"') == 3
    assert studio.lit() == ["root", "root.2", "root.2.1"]


def test_typing_is_one_edit_and_a_bad_value_is_refused_with_its_reason(studio):
    studio.click_node("rest")
    studio.fill("Seconds", "-3")
    assert studio.window.statusBar().currentMessage() == "Seconds: Type a number of at least 0."
    studio.fill("Seconds", "12,5 s")
    assert (studio.part("rest")["params"]["seconds"], studio.workspace.history.count()) == (12.5, 1)
    studio.press("Ctrl+Z")
    assert studio.inspector.field("Seconds").text() == "0.75 s"


def test_typing_left_unfinished_goes_to_the_node_that_it_was_for(studio):
    studio.click_node("rest")
    studio.fill("Seconds", "4", enter=False)
    studio.click_node("walk")
    assert [studio.part(own)["params"].get("seconds") for own in ("rest", "walk")] == [4, None]


def test_a_parameter_can_be_bound_to_a_key_and_back(studio):
    studio.click_node("rest")
    studio.click(studio.inspector.button("Seconds"))
    assert studio.part("rest")["params"]["seconds"] == {"key": "searches"}
    studio.click(studio.inspector.button("Seconds"))
    assert studio.part("rest")["params"]["seconds"] == 1


def test_choosing_another_key_gives_its_value_the_new_type(studio):
    studio.click_node("give_up")
    studio.choose("Key", "state")
    assert studio.part("give_up")["params"] == {"key": "state", "value": "calm"}


def test_an_archetype_field_is_overridden_and_reset(studio):
    studio.click_asset("archetypes/lookout.json")
    studio.fill("Speed", "5")
    assert studio.world.agents["gate"].spec.archetype.speed == 5
    studio.click(studio.inspector.button("Speed"))
    assert not studio.workspace.unsaved


def test_a_key_can_be_added_to_a_blackboard(studio):
    studio.click_asset("blackboards/watchful.json")
    studio.fill("New key", "tired")
    assert studio.keys_shown()["tired"] == "false"


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_undoes_to_the_start_and_redoes_to_the_end(studio, seed, monkeypatch):
    names = (f"made{number}" for number in itertools.count())  # For a choice that makes a new key.
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (next(names), True))
    rng, workspace = random.Random(seed), studio.workspace
    start = dict(workspace.project.documents)
    for _ in range(70):
        fields = list(studio.inspector.fields.values())
        match rng.randrange(8):
            case 0:
                studio.click_node(rng.choice(list(studio.canvas.tree.cards)))
            case 1:
                studio.add(rng.choice(list(built_in_nodes())))
            case 2:
                studio.click_node(rng.choice(list(studio.canvas.tree.cards)))
                studio.press(rng.choice(["Del", "Ctrl+Up", "Ctrl+Down"]))
            case 3:
                rng.choice(
                    [
                        studio.window.watch_next,
                        lambda: studio.click_asset(rng.choice(list(studio.window.browser.assets))),
                    ]
                )()
            case 4 if studio.inspector.view.buttons:
                rng.choice(studio.inspector.view.buttons).click()
            case _ if fields:
                field = rng.choice(fields)
                if isinstance(field, TextField | CodeField):
                    field.setFocus()
                    studio.press("Ctrl+A")
                    studio.type(rng.choice(["0", "2", "1.5", "3, 4", "x", "<b>", "[1]", "1e99"]))
                    studio.press("Return")
                elif isinstance(field, ChoiceField) and field.count():
                    field.activated.emit(rng.randrange(field.count()))
        studio.run(0.1)
    end, steps = dict(workspace.project.documents), workspace.history.count()
    assert steps > 10
    workspace.history.setIndex(0)
    assert workspace.project.documents == studio.world.project.documents == start
    workspace.history.setIndex(steps)
    assert workspace.project.documents == end


@pytest.mark.parametrize("seed", range(1 + int(os.environ.get("SKULK_SEEDS", 0)) // 100))
def test_any_run_of_level_key_and_archetype_edits_undoes_redoes_and_survives_saving(
    open_studio, seed, tmp_path, monkeypatch
):
    studio = open_studio("blank")
    workspace, history = studio.workspace, studio.workspace.history
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "saved"))

    def text(project):
        """Python holds that true equals 1, and that the order of fields is nothing; a file does not."""
        return json.dumps(sorted(project.documents.items()))

    edits = RandomEdits(studio, random.Random(seed), monkeypatch)
    revisions = {0: text(workspace.project)}
    for edit in edits.shuffled():
        steps = history.count()
        for _ in range(40):  # It may be refused, or change nothing, where it is first tried.
            edit()
            revisions[history.index()] = text(workspace.project)
            if history.count() > steps:
                break
        assert history.count() > steps, edit
        studio.session.step(2)
    edits.look_with_each_tool()
    assert history.count() == max(revisions)
    for index in (*reversed(revisions), *revisions):
        history.setIndex(index)
        assert text(workspace.project) == revisions[index]
        assert studio.session.trouble or studio.world.project.documents == workspace.project.documents
    studio.click_tool("save")
    assert not workspace.unsaved
    saved = open_project(tmp_path / "saved")
    settings = dict(saved.documents["project.json"])
    assert settings.pop("id"), "a copy of an example is a game of its own"
    assert text(saved.edited({"project.json": settings})) == revisions[history.count()]


def test_the_inspector_scrolls_to_a_section_that_was_just_added(open_studio):
    studio = open_studio("blank")
    studio.click_asset("archetypes/player.json")
    studio.click(studio.inspector.button("Sight"))
    studio.qtbot.waitUntil(lambda: not studio.inspector.field("Range").visibleRegion().isEmpty())
    assert not studio.inspector.button("Sight").visibleRegion().isEmpty()


def test_the_form_of_one_node_serves_the_next_of_its_type_and_edits_only_that(studio):
    studio.click_node("rest")
    studio.fill("Seconds", "4")
    field = studio.inspector.field("Seconds")
    studio.add("wait")
    assert (studio.inspector.field("Seconds"), field.text()) == (field, "1 s")
    studio.fill("Seconds", "7", enter=False)
    studio.click_node("rest")
    assert field.text() == "4 s"
    assert [studio.part(own)["params"]["seconds"] for own in ("rest", studio.added("wait"))] == [4, 7]


def test_a_target_is_a_key_or_an_entity_and_a_stray_id_is_a_warning(studio):
    studio.click_node("rest")
    studio.add("turn")
    studio.name_anew("Target", "nobody")
    studio.workspace.check()
    assert [problem.message for problem in studio.workspace.problems] == [
        'no level places an entity called "nobody"'
    ]
    assert studio.inspector.field("Target").placeholderText() == "nobody (not found)"
    studio.choose("Target", "key: last_seen")
    assert studio.part(studio.added("turn_to"))["params"]["target"] == {"key": "last_seen"}


def test_an_expression_applies_live_and_its_error_gives_the_column(studio):
    studio.click_node("walk")
    studio.add("check")
    studio.fill("Condition", "searches > 0 or sercher")
    studio.workspace.check()
    assert studio.workspace.problems[0].message.startswith(
        'column 17: unknown key "sercher"; did you mean "searches"?'
    )
    studio.fill("Condition", "searches > 0")
    studio.run(1)
    assert studio.canvas.nodes["walk"].marks.highlight.refused_by == studio.added("check")
    studio.press("Ctrl+Z")
    studio.press("Ctrl+Z")
    assert studio.inspector.field("Condition").toPlainText() == "true"


def test_renaming_a_key_reaches_expressions_senses_and_subtrees_in_one_step(studio):
    studio.click_asset("blackboards/watchful.json")
    studio.edit_key("last_seen", "Name", "known place")
    studio.workspace.check()
    assert (studio.workspace.problems, studio.session.trouble) == ([], "")
    assert "last_seen" not in json.dumps(studio.workspace.project.documents).replace(
        '"last_seen": "known place"', ""
    )
    assert studio.part("answer")["params"]["script"] == "`known place` = shout"
    studio.press("Ctrl+Z")
    assert not studio.workspace.unsaved


def test_an_archetype_fills_a_slot_from_the_inspector(studio):
    studio.click_asset(GUARD)
    studio.choose("look", "spin")
    assert "spots/look/spin" in studio.world.agents["north"].mind.parts


def test_a_utility_selectors_scores_show_on_the_cards(studio):
    studio.click_node("rest")
    for search in ("utility", "wait", "score"):
        studio.add(search)
    studio.fill("Input", "patience")
    QTest.mouseDClick(studio.inspector.field("Curve"), LEFT)
    curve = studio.inspector.field("Curve")  # The form has grown by the curve's shape.
    top, half = (curve.pixel_of(point).toPoint() for point in ((1, 1), (1, 0.5)))
    QTest.mousePress(curve, LEFT, PLAIN, top)
    QTest.mouseMove(curve, half)
    QTest.mouseRelease(curve, LEFT, PLAIN, half)
    assert studio.part(studio.added("score"))["params"]["curve"] == [[0, 0], [1, 0.5]]
    studio.run(1.5)
    assert studio.canvas.nodes[studio.added("wait")].marks.highlight.readings == (
        (studio.added("score"), "0.30"),
    )
