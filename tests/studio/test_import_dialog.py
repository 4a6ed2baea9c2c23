"""Importing and exporting trees and maps in the studio."""

import gc
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from behaviours import Task
from behaviours.assets.problems import Report
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from studio.exchange.import_dialog import ImportDialog
from studio.exchange.import_plans import ImportChoices, open_import
from studio.exchange.report import ExportReport
from tests.support.btcpp import file_of
from tests.support.dropping import drop_files
from tests.support.maps import CORPUS_MAPS, CORPUS_TREES, DOOR, YARD, tmx


def written(path, text):
    path.write_text(text)
    return path


def shown(studio, kind=ImportDialog):
    QApplication.processEvents()
    return next((one for one in studio.window.findChildren(kind) if one.isVisible()), None)


def drop(studio, *paths, on=None):
    drop_files(on or studio.window, paths)
    return shown(studio)


def tick(studio, listing, key):
    box = listing.visualItemRect(listing.rows[key])
    studio.click(listing.viewport(), QPoint(box.left() + 12, box.center().y()))


def test_a_dropped_map_is_previewed_with_the_chosen_walls_and_is_one_undo_step(studio, tmp_path):
    before = dict(studio.workspace.project.documents)
    dialog = drop(studio, written(tmp_path / "lawn.tmx", YARD))

    def is_wall_at_bottom_right():
        image = dialog.preview.grab().toImage()
        colour = image.pixelColor(image.width() * 3 // 4, image.height() * 3 // 4).name()
        return colour == studio.window.context.look.theme.world.wall

    assert not is_wall_at_bottom_right() and '"npc" has no tree' in dialog.report.toPlainText()
    tick(studio, dialog.walls, "layer:Trees")
    assert is_wall_at_bottom_right() and not dialog.clash.isVisible()
    studio.click(dialog.go)
    assert studio.workspace.document("levels/lawn.json")["tiles"] == ["###", "..#"]
    assert (studio.world.level_name, list(studio.world.agents)) == ("lawn", ["porter"])
    studio.workspace.history.undo()
    assert studio.workspace.project.documents == before and not studio.workspace.history.canUndo()


def test_a_clash_is_asked_about(studio, tmp_path):
    file = studio.world.level.file
    own, path = studio.workspace.document(file), written(tmp_path / f"{studio.world.level_name}.tmx", YARD)
    dialog = drop(studio, path)
    assert file in dialog.question.text() and dialog.clash.isVisible()
    studio.click(dialog.go)
    assert studio.workspace.document(file) is own and studio.world.level_name == f"{path.stem}_2"
    studio.workspace.history.undo()
    dialog = drop(studio, path)
    dialog.clash.setCurrentText("Replace")
    studio.click(dialog.go)
    assert (studio.world.level.file, list(studio.world.agents)) == (file, ["porter"])


def test_files_dropped_together_take_turns_and_only_those_accepted_come_in(studio, tmp_path, answer):
    said = answer(QMessageBox.StandardButton.Ok)
    texts = {"lawn.tmx": YARD, "iso.tmx": tmx(orientation="isometric"), "door.xml": DOOR}
    paths = [written(tmp_path / name, text) for name, text in texts.items()]
    drop(studio, *paths, on=studio.canvas.viewport()).reject()
    studio.qtbot.waitUntil(lambda: shown(studio) is not None)
    dialog = shown(studio)
    assert "isometric" in said[0] and "OpenDoor" in dialog.report.toPlainText()
    dialog.room.setChecked(False)
    studio.click(dialog.go)
    assert list(studio.workspace.unsaved) == ["trees/Door.json", "trees/Leave.json"]
    assert studio.canvas.file == "trees/Door.json"


def test_an_imported_tree_can_be_stepped_at_once_in_a_room_that_is_made_only_once(studio, tmp_path):
    path, before = written(tmp_path / "door.xml", DOOR), dict(studio.workspace.project.documents)
    studio.click(drop(studio, path).go)
    assert (studio.world.level_name, studio.canvas.file) == ("Door_room", "trees/Door.json")
    assert studio.window.context.selection.agent == "agent"
    studio.workspace.history.undo()
    assert studio.workspace.project.documents == before
    studio.workspace.history.redo()
    dialog = drop(studio, path)
    dialog.clash.setCurrentText("Replace")
    studio.click(dialog.go)
    assert [file for file in studio.workspace.unsaved if "room" in file] == ["levels/Door_room.json"]


def test_a_tree_that_cannot_be_built_says_so_first_and_gets_no_room(studio, tmp_path):
    class Timeout(Task):
        pass

    documents, level = studio.workspace.project.documents, studio.world.level_name
    studio.workspace.open(Project(documents, code=OwnCode({"Timeout": Timeout}, (), False)))
    dialog = drop(studio, written(tmp_path / "a.xml", file_of('<Timeout msec="5"><Go/></Timeout>', "", 4)))
    assert "hides the built-in Timeout" in dialog.report.toPlainText().splitlines()[0]
    studio.click(dialog.go)
    assert studio.world.level_name == level and len(studio.workspace.unsaved) == 1


def test_the_file_menu_imports_and_exports(studio, tmp_path, monkeypatch):
    commands, path = studio.window.commands, written(tmp_path / "door.xml", DOOR)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    commands["export xml"].trigger()
    report = shown(studio, ExportReport)
    assert "guard › " in report.report.toPlainText()
    report.accept()
    assert ElementTree.parse(tmp_path / "out.xml").find("BehaviorTree[@ID='guard']") is not None
    commands["import"].trigger()
    studio.click(shown(studio).go)
    commands["export svg"].trigger()
    commands["export png"].trigger()
    assert "Leave" in (tmp_path / "out.svg").read_text("utf-8")
    assert QImage(tmp_path / "out.png").pixelColor(0, 0).name() == studio.window.context.look.theme.deep
    while studio.window.trees.tabs.count():
        studio.window.trees.close_tab()
    assert commands["export png"].reason == "open a tree first"


@pytest.mark.skipif(not CORPUS_MAPS, reason="there is no corpus")
def test_every_map_and_tree_in_the_corpus_imports_and_opens(open_studio, monkeypatch):
    monkeypatch.setattr(gc, "collect", int)  # Each level that opens would spend most of its time in it.
    studio = open_studio("blank")
    blank, workspace = studio.workspace.project, studio.workspace
    for path in CORPUS_TREES:
        documents, notes, *_ = open_import(path, blank).import_plan(blank, ImportChoices())
        assert documents and not Report(notes).errors, path
        workspace.project = blank.edited(documents)  # An edit would refresh every panel.
        for file in documents:
            studio.canvas.tree.show_tree(file)
            kinds = {line.kind for line in studio.canvas.tree.lines.values()}
            assert kinds and "unknown" not in kinds, (path, file)
    workspace.open(blank)
    for path in CORPUS_MAPS:
        studio.click(drop(studio, path).go)
        assert studio.world.level.file in workspace.unsaved and studio.world.level_name.startswith(path.stem)
    workspace.check()
    assert len(workspace.project.library.names("levels")) == len(CORPUS_MAPS) + 1
    assert not Report(workspace.problems).errors
