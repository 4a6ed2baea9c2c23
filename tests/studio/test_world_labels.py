"""The studio's own text in the world takes its turn with the agents' labels."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime.scenarios.debug_run import DebugRun
from tests.support.labels import check_apart, texts_of
from tests.support.queries import take_cover


def test_a_scenarios_heading_and_a_querys_are_both_read(open_studio, paints):
    studio = open_studio("courtyard")
    studio.session.debug_scenario(DebugRun("cover", "", None), 0)
    studio.click_asset("queries/cover.json")
    for _ in range(3):
        studio.view.zoom(1.7)
        studio.view.grab()
        texts = texts_of(paints[-1])
        assert "Scenario cover" in texts and any(text.startswith("cover ") for text in texts)
        check_apart(paints[-1], studio.view.width(), studio.view.height())


def test_scores_and_the_card_of_the_point_under_the_pointer_are_apart(studio, paints, qtbot):
    studio.workspace.edit("Add", {"queries/spot.json": take_cover()})
    studio.click_asset("queries/spot.json")
    qtbot.wait(50)  # The docks make room for the editor, and the view must have its size.
    studio.view.grab()
    found = studio.window.editors["queries"].layer.shown
    x, y = found.point(found.winner)
    studio.view.look_through(replace(studio.view.camera, x=x, y=y, scale=50))
    QTest.mouseMove(studio.view, studio.pixel((x, y)))
    studio.view.grab()
    assert {found.name_of(found.winner), f"{found.totals[found.winner]:.2f}"} <= set(texts_of(paints[-1]))
    check_apart(paints[-1], studio.view.width(), studio.view.height())


def test_labels_keep_off_the_hud(open_studio, paints):
    studio = open_studio("courtyard")
    studio.window.commands["Play here"].trigger()
    for _ in range(3):
        studio.view.grab()
        layout = studio.view.controls.hud.layout
        areas = [QRectF(box) for box in (*layout.boxes.values(), *(box for box, _ in layout.buttons))]
        assert len(paints[-1].placed) > 1 and len(areas) > 3
        check_apart(paints[-1], studio.view.width(), studio.view.height(), areas)
        studio.view.zoom(0.85)


def test_pointing_at_an_agent_from_afar_names_it(open_studio, paints):
    studio = open_studio("courtyard")
    studio.view.zoom(8 / studio.view.camera.scale)
    for place, is_named in (((1, 1), False), (studio.world.agents["dozer"].at, True), ((1, 1), False)):
        QTest.mouseMove(studio.view, studio.pixel(place))
        QApplication.processEvents()
        assert any(text.startswith("dozer") for text in texts_of(paints[-1])) == is_named


def test_a_marker_keeps_its_id_through_undo_and_redo(studio):
    studio.view.setFocus()
    studio.press("M")
    studio.click_world((3.5, 3.5))
    marker = studio.workspace.document("levels/practice.json")["things"][-1]["id"]
    assert marker.startswith("marker_")
    for keys in ("Ctrl+Z", "Ctrl+Shift+Z"):
        studio.run(0.1)
        studio.press(keys)
    studio.run(0.1)
    assert marker in studio.world.entities and studio.world.ids.count(marker) == 2
