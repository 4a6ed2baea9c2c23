"""Checking, applying and importing go on in slices, and the window works in proportion to what changed."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from runtime.scenarios.lint import check_with_scenarios
from studio.documents import assets, folder_edits, slices
from studio.documents.level_edits import each_tile, flooded, painted, rectangle
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint, place_of
from studio.editors.tree import canvas as canvas_module
from studio.editors.tree.layout import ARRANGEMENTS
from studio.exchange.import_dialog import ImportDialog
from studio.project_panels.browser import ProjectBrowser
from studio.running import garbage, live_edits
from tests.benchmarks import every_command
from tests.support.maps import DOOR
from tests.support.trees import node

GUARD = "trees/guard.json"


@pytest.fixture(autouse=True)
def jobs_at_once(monkeypatch):
    """Here a job stops at every place where it can."""
    monkeypatch.setattr(slices, "SLICE", 0)


def turns_until(is_done, between=lambda: None):
    for turn in range(100_000):
        if is_done():
            return turn
        between()
        QApplication.processEvents()
    raise AssertionError("It never ended.")


def set_pace(studio, pace):
    place = (*place_of(studio.workspace.document(GUARD), "walk"), "params", "pace")
    studio.workspace.set_value("Pace", GUARD, place, pace)


def test_a_check_that_an_edit_overtakes_is_never_shown_and_the_last_is_whole(studio):
    workspace, shown = studio.workspace, []
    workspace.checked.connect(lambda: shown.append(workspace.problems))
    set_pace(studio, "first mistake")
    workspace.begin_check()
    for _ in range(10):
        QApplication.processEvents()
    set_pace(studio, "second mistake")
    workspace.begin_check()
    assert turns_until(lambda: workspace.is_checked) > 20
    assert shown == [check_with_scenarios(workspace.project)] and "second mistake" in shown[0][0].message

    problems = studio.bring_up("problems")
    workspace.set_value("Describe", GUARD, ("description",), "Elsewhere.")
    assert workspace.problems == shown[0] and not problems.topLevelItem(0).isHidden()
    set_pace(studio, 1)  # It is mended, and must not be marked while the check is awaited.
    assert (
        workspace.problems == [] and problems.topLevelItem(0).isHidden() and not studio.canvas.tree.problems
    )


def test_an_edit_made_while_another_is_compiled_for_the_game_reaches_it_too(studio, monkeypatch, qtbot):
    monkeypatch.setattr(live_edits, "_QUICK_TO_BUILD", 0)
    edits, before = studio.window.context.edits, studio.world.project
    set_pace(studio, 2)
    qtbot.waitUntil(lambda: studio.session.is_in_frame or studio.world.project is not before)
    edits.pass_on()
    studio.session.finish_frame()
    set_pace(studio, 3)
    applied = studio.world.project
    edits.pass_on(in_slices=True)
    assert studio.session.is_in_frame and studio.world.project is applied
    set_pace(studio, 4)
    qtbot.waitUntil(lambda: not edits.is_waiting)
    assert studio.world.project.documents == studio.workspace.project.documents


def test_an_import_goes_on_in_slices_and_once_begun_is_completed_by_closing(studio, tmp_path):
    (path := tmp_path / "door.xml").write_text(DOOR)
    studio.window.exchange.import_files([path])
    assert turns_until(lambda: studio.window.findChild(ImportDialog)) > 10
    dialog = studio.window.findChild(ImportDialog)
    dialog.accept()  # Before it has shown what it would bring.
    assert not dialog.go.isEnabled() and dialog.isEnabled()
    turns_until(dialog.go.isEnabled)
    studio.workspace.set_value("Meanwhile", GUARD, ("description",), "Kept.")
    studio.click(dialog.go)
    assert "trees/Door.json" not in studio.workspace.project.documents
    dialog.close()
    assert not dialog.isVisible() and studio.workspace.history.count() == 2
    assert (studio.world.level_name, studio.canvas.file) == ("Door_room", "trees/Door.json")
    assert studio.world.project.documents[GUARD]["description"] == "Kept."


def test_a_large_tree_has_items_only_near_the_view_and_looks_as_if_it_had_all(studio, monkeypatch):
    def branch(b):
        groups = (
            node("Sequence", *(node("Wait", id=f"w{b}.{g}.{n}") for n in range(9)), id=f"g{b}.{g}")
            for g in range(6)
        )
        return node("Sequence", *groups, id=f"b{b}")

    canvas, rng = studio.canvas, random.Random(0)
    studio.workspace.edit(
        "Add", {"trees/big.json": {"root": node("Selector", *map(branch, range(8)), id="top")}}
    )
    studio.window.trees.commands.add("Wait", InsertionPoint("b0", "before"))
    for arrangement in ARRANGEMENTS * 3:
        canvas.arrange(arrangement)
        target = rng.choice(list(canvas.cards.values())).box.center()
        canvas.pan(QPoint(90, 90) - canvas.mapFromScene(target))
        few, picture = len(canvas.nodes), canvas.viewport().grab().toImage()
        with monkeypatch.context() as patch:
            patch.setattr(canvas_module, "LARGE", 1000)
            canvas.moved.emit()
            assert 0 < few < len(canvas.nodes) / 3 and canvas.viewport().grab().toImage() == picture


def test_the_project_list_keeps_its_other_rows_when_assets_come_and_go(studio):
    workspace, browser = studio.workspace, studio.window.browser

    def listed(item):
        return item.text(0), [listed(item.child(at)) for at in range(item.childCount())]

    workspace.edit("New", assets.created(workspace.project, "trees/inner", "first"))
    rows = dict(browser.assets)
    for folder, name in (("trees", "aardvark"), ("trees/inner", "second"), ("trees", "middle")):
        workspace.edit("New", assets.created(workspace.project, folder, name))
    workspace.edit("Rename", assets.renamed(workspace.project, "trees/aardvark.json", "zebra"))
    folder_edits.rename_folder(workspace, "trees/inner", "outer")
    for folder in ("trees/outer/deep", "trees/Before", "trees/past"):
        workspace.edit("New", assets.created(workspace.project, folder, folder.rpartition("/")[2]))
    folder_edits.rename_folder(workspace, "trees/outer", "inner")
    workspace.history.undo()
    del rows["trees/inner/first.json"]
    assert all(browser.assets[file] is row for file, row in rows.items())
    fresh = ProjectBrowser(studio.window.context)
    studio.qtbot.addWidget(fresh)
    assert listed(browser.invisibleRootItem()) == listed(fresh.invisibleRootItem())


def test_the_inspector_follows_an_edit_once_and_is_never_stale_for_the_keys(studio, monkeypatch):
    inspector, commands, made = studio.window.inspector, studio.window.trees.commands, []
    replace_view = inspector._replace_view
    studio.click_node("walk")
    turns_until(lambda: inspector.form.title == "Move To")
    monkeypatch.setattr(
        inspector, "_replace_view", lambda: made.append(inspector.form.title) or replace_view()
    )
    commands.delete()
    commands.add("Wait")
    assert not made
    turns_until(lambda: made)
    assert made == ["Wait"]

    commands.add("Stub")
    studio.window.commands["edit_node"].trigger()
    assert made == ["Wait", "Stub"] and inspector.view.isAncestorOf(studio.window.focusWidget())
    studio.workspace.history.undo()
    assert inspector.form.title != "Stub"


def test_a_keys_uses_are_counted_while_the_window_answers(studio):
    context, inspector = studio.window.context, studio.window.inspector
    context.selection.inspect(Subject("blackboards/watchful.json"))
    inspector.refresh()
    assert "counting" in inspector.field("Used").placeholderText()
    assert turns_until(lambda: "written in" in inspector.field("Used").placeholderText()) > 5


def test_editing_a_tree_does_not_paint_the_world_until_the_game_has_the_edit(studio, monkeypatch):
    monkeypatch.setattr(live_edits, "_QUICK_TO_BUILD", 0)
    studio.click_node("walk")
    studio.window.context.edits._edit_soon.setInterval(60_000)
    for _ in range(5):
        QApplication.processEvents()
    paints, scene = [], studio.window.world.view._scene
    paint = scene.paint
    monkeypatch.setattr(scene, "paint", lambda *given: paints.append(1) or paint(*given))
    studio.window.trees.commands.add("Wait")
    QApplication.processEvents()
    assert not paints
    studio.window.context.edits.pass_on()
    turns_until(lambda: paints)


def test_the_benchmark_of_every_command_has_a_case_for_each():
    assert every_command.commands_with_no_case() == list(every_command.ELSEWHERE)


def test_a_full_collection_waits_for_an_idle_window_unless_memory_has_doubled(qtbot, monkeypatch):
    now, sweeps = {"worked": 0, "blocks": 100}, []
    monkeypatch.setattr(garbage, "set_aside_garbage", lambda: sweeps.append(now["blocks"]))
    monkeypatch.setattr(garbage, "thread_time", lambda: now["worked"])
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: now["blocks"])
    sweeper = garbage.Sweeper(QApplication.instance())
    sweeper.note_new_run()
    for worked, blocks in ((1, 150), (1, 151), (1, 152), (2, 290), (3, 310)):
        now.update(worked=worked, blocks=blocks)
        sweeper.look()
    sweeper.deleteLater()
    assert sweeps == [100, 151, 310]


def test_a_fill_stops_at_corners_and_a_rectangle_at_the_edge():
    level = {"tiles": ["..#.", ".#..", "#.é."]}
    assert painted(level, flooded(level["tiles"], (3, 0)), "😀")["tiles"] == ["..#😀", ".#😀😀", "#.é😀"]
    assert set(each_tile(flooded(level["tiles"], (0, 0)))) == {(0, 0), (1, 0), (0, 1)}
    assert not np.any(flooded(level["tiles"], (-1, 0)))
    assert painted(level, rectangle(level["tiles"], (1, 1), (-1, 3)), "~")["tiles"] == [
        "..#.",
        "~~..",
        "~~é.",
    ]
