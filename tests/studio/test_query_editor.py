"""Making and tuning a query with the mouse and keys, and looking back at what an agent's query found."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from runtime.features.queries.document import generator_types, point_test_types
from runtime.view.labels import LabelPlacer
from studio.features.queries.drawing import card_of
from studio.features.queries.probe import FACING, PROBE
from tests.support.designer import LEFT, PLAIN
from tests.support.queries import ask, asking, query, take_cover
from tests.support.trees import key, node, tree
from tests.support.worlds import KEYS, once

FILE = "queries/spot.json"
THREAT = ("key", "last_seen")


@pytest.fixture
def editing(studio):
    studio.workspace.edit("Add", {FILE: take_cover()})
    studio.click_asset(FILE)
    return studio


def shown(studio):
    QApplication.processEvents()
    studio.view.repaint()
    return studio.window.editors["queries"].layer.shown


def kinds(studio):
    return [test["type"] for test in studio.workspace.document(FILE)["tests"]]


def select(studio, row):
    studio.click_cell(studio.window.editors["queries"].steps, row)


def drag_pin(studio, pin, to, **more):
    studio.drag(studio.window.editors["queries"].layer.pins(studio.view.camera)[pin], to, **more)


def test_a_new_query_opens_in_its_editor_and_is_saved(studio, monkeypatch, tmp_path):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("spot", True))
    studio.window.commands["new queries"].trigger()
    assert studio.window.editors["queries"].isVisible() and not studio.canvas.isVisible()
    assert shown(studio).winner >= 0
    select(studio, 0)
    studio.choose("Type", "ring")
    studio.fill("Count", "5")
    studio.choose("Around", "key: target")
    studio.workspace.check()
    studio.workspace.save_as(tmp_path / "mine")
    saved = json.loads((tmp_path / "mine" / FILE).read_text())
    assert saved["generator"] == {"type": "ring", "around": key("target"), "radius": 6, "count": 5}
    assert not studio.workspace.problems
    studio.click(studio.window.editors["queries"].close_button)
    assert studio.canvas.isVisible() and shown(studio) is None


def test_tests_are_added_moved_disabled_and_deleted_and_each_is_undone(editing):
    select(editing, 1)
    editing.press("Ctrl+Down")
    editing.press("Ctrl+/")
    assert kinds(editing)[:2] == ["distance", "line_of_sight"] and len(shown(editing).columns) == 4
    editing.press("Del")
    editing.press("Ctrl+D")
    editing.press("Tab")
    editing.pick("dir")
    assert kinds(editing) == ["distance", "path_length", "path_length", "direction", "overlap", "random"]
    for _ in range(5):
        editing.press("Ctrl+Z")
    assert editing.workspace.document(FILE) == take_cover()


def test_every_type_has_a_form_with_all_its_fields_and_draws(editing):
    for row, types in ((0, generator_types()), (3, point_test_types())):
        for name, kind in types.items():
            place = ("tests", 2) if row else ("generator",)
            fields = {"type": name} | ({"purpose": "both"} if row else {})
            editing.workspace.set_value("Set", FILE, place, fields)
            select(editing, row)
            idle = kind(purpose="both").idle_fields() if row else set()
            assert len(editing.inspector.fields) == 1 + len(set(kind.__struct_fields__) - idle)
            assert shown(editing) is not None


def test_dragging_the_probe_and_a_stand_in_runs_the_query_there_and_edits_nothing(editing):
    steps = editing.workspace.history.count()
    drag_pin(editing, PROBE, (9.5, 18.5))
    drag_pin(editing, THREAT, (9.5, 23.5))
    assert (found := shown(editing)).point(found.winner) == (9.5, 18.5)
    drag_pin(editing, THREAT, (4.5, 18.5))
    assert (found := shown(editing)).point(found.winner) != (9.5, 18.5)
    assert editing.window.editors["queries"].points.texts()[0][0] == found.name_of(found.winner)
    drag_pin(editing, FACING, (9.5, 23.5))
    assert editing.window.editors["queries"].layer.probe.facing == pytest.approx(90, abs=2)
    drag_pin(editing, PROBE, (20.5, 8.5), release=False)
    QTest.keyClick(editing.view, Qt.Key.Key_Escape)
    assert shown(editing).places == found.places and editing.workspace.history.count() == steps


def test_enemies_have_stand_ins_that_can_be_added(editing):
    assert not editing.window.commands["add_enemy"].isEnabled()
    select(editing, 1)
    editing.choose("To", "enemies")
    editing.window.commands["add_enemy"].trigger()
    assert [name for name, _, _ in shown(editing).places].count("enemies") == 2


def test_a_dragged_curve_changes_the_scores_and_can_be_put_over_metres(editing):
    select(editing, 3)
    curve = editing.inspector.field("Curve")
    QTest.mouseDClick(curve, LEFT)
    curve, before = editing.inspector.field("Curve"), shown(editing)
    QApplication.processEvents()
    QTest.mousePress(curve, LEFT, PLAIN, curve.pixel_of((1, 1)).toPoint())
    QTest.mouseMove(curve, end := curve.pixel_of((1, 0.5)).toPoint())
    QTest.mouseRelease(curve, LEFT, PLAIN, end)
    assert shown(editing).scores[2][before.kept] == pytest.approx(before.scores[2][before.kept] / 2)
    editing.choose("Curve over", "value")
    assert editing.workspace.document(FILE)["tests"][2]["curve"] == [[0, 0.5], [14, 0]]


def test_hovering_on_a_point_gives_its_score_by_test(editing):
    drag_pin(editing, PROBE, (6.5, 8.5))
    drag_pin(editing, THREAT, (13.5, 1.5))
    found = shown(editing)
    removed = found.points.tolist().index([9.5, 1.5])
    QTest.mouseMove(editing.view, editing.pixel((9.5, 1.5)))
    assert editing.window.editors["queries"].layer.hovered(editing.view.camera) == removed and shown(editing)
    assert card_of(found, removed)[1] == ("shots blocked from last_seen", "no", "fails")
    assert card_of(found, found.winner)[3][2].endswith(" × 2")


def test_a_query_with_errors_can_still_be_opened_and_a_problem_leads_to_its_test(editing):
    for broken in (
        {"generator": 3, "tests": [None, {"type": []}]},
        query("ring", {"type": "distance", "max": "x"}),
    ):
        editing.workspace.edit("Break", {FILE: broken})
        for row in range(len(editing.window.editors["queries"].steps.items)):
            select(editing, row)
            assert shown(editing) is None
    editing.workspace.check()
    (problem,) = editing.workspace.problems
    editing.window.context.go_to(problem.file, problem.place)
    editing.fill("Max", "7")
    assert shown(editing).winner >= 0


def test_the_overlay_shows_for_a_past_frame_what_it_showed_live(studio):
    root = node("Sequence", ask(), node("MoveTo", goal=key("goal")), node("Wait", seconds=0.3))
    studio.workspace.open(asking(query("grid", {"type": "random"}, {"type": "path_length"}), root=root))
    live = {}
    for _ in range(4):
        studio.run(1.5)
        live[studio.world.frame] = shown(studio).packed()
    assert len(set(live.values())) > 2
    for frame, packed in live.items():
        studio.session.seek(studio.session.run.recording.start_of(frame))
        assert shown(studio).packed() == packed
    studio.window.commands["queries"].trigger()
    assert shown(studio) is None


def test_the_overlay_names_a_crowd_of_allies_once(studio, monkeypatch):
    allies = [{"at": [2.5 + 2 * index, 1.5], "team": "red"} for index in range(6)]
    studio.workspace.open(asking(query("grid", {"type": "overlap", "with": "allies"}), *allies))
    studio.run(0.1)
    assert [name for name, *_ in shown(studio).places].count("allies") == 5
    captions = []
    monkeypatch.setattr(LabelPlacer, "caption", lambda _, at, text, *more, **named: captions.append(text))
    studio.view.repaint()
    assert captions.count("allies") == captions.count("self") == 1


def test_an_expression_and_a_list_are_edited_and_tried_with_the_watched_agents_keys(studio):
    keys = KEYS | {"been": {"type": "list", "of": "point"}}
    agent = {"at": [7.5, 4.5], "keys": {"x": 2, "been": [[9.5, 4.5], [3.5, 4.5]]}}
    document = query({"type": "ring", "radius": 2, "count": 4}, {"type": "expression"}, {"type": "distance"})
    project = asking(document, agent, extra={"trees/main.json": tree(once(ask()), keys)})
    studio.workspace.open(project)
    studio.click_asset(FILE)
    select(studio, 1)
    studio.fill("Expression", "x * y(candidate)")
    select(studio, 2)
    studio.choose("To", "key: been")
    studio.choose("Of several, take", "the most")
    drag_pin(studio, ("key", "been[1]"), (2.5, 4.5))
    assert [row[:2] for row in card_of(shown(studio), 0)[1:]] == [
        ("x * y(candidate)", "9.00"),
        ("distance to been", "7.0 m"),
    ]
