"""Folders in the project list."""

from unittest import mock

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QMessageBox

from runtime import open_project
from runtime.lint.subfolders import levels_in_use
from runtime.project.creating import new_project
from studio.documents import folder_edits
from studio.documents.ready_made import ready_made
from studio.documents.recovery import Recovery
from studio.documents.workspace import Workspace
from studio.project_panels import dragging
from studio.window.folder_dialog import FolderDialog
from tests.support.designer import LEFT, PLAIN
from tests.support.media import sheet
from tests.support.projects import file_away, write_files

WAIT = {"format": 1, "root": {"type": "Wait", "id": "top", "params": {"seconds": 9}}}


@pytest.fixture
def game(tmp_path):
    new_project(folder := tmp_path / "game", "practice")
    return folder


def command(studio, monkeypatch, name, typed):
    def fill_in(dialog):
        QTest.keyClicks(dialog.path, "..")
        dialog.accept()
        assert "cannot be a file's name" in dialog.refusal.text()
        dialog.path.selectAll()
        QTest.keyClicks(dialog.path, typed)
        dialog.accept()

    answers = iter([(typed, True), ("", False)])
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: next(answers))
    monkeypatch.setattr(FolderDialog, "exec", fill_in)
    assert studio.window.commands[name].isEnabled()
    studio.window.commands[name].trigger()


def drop_on(browser, item):
    """Drags the selected rows there. Gives whether they were taken."""
    browser.scrollToItem(item)
    at, taken = QPointF(browser.visualItemRect(item).center()), []

    class Drag(QDrag):
        def exec(self, action):
            for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
                event = kind(at, action, self.mimeData(), LEFT, PLAIN)
                QApplication.sendEvent(browser.viewport(), event)
            taken.append(event.isAccepted())

    with mock.patch.object(dragging, "QDrag", Drag):
        browser.startDrag(Qt.DropAction.MoveAction)
    return taken[0]


def test_assets_are_filed_in_folders_while_the_level_runs_and_all_of_it_is_undone(
    open_studio, game, monkeypatch, answer
):
    studio = open_studio(game)
    browser, workspace, before = studio.bring_up("browser"), studio.workspace, open_project(game).documents
    selection = studio.window.context.selection
    studio.click_row(browser, browser.folders["trees"])
    command(studio, monkeypatch, "new_folder", "enemies")
    command(studio, monkeypatch, "new trees", "orc")
    assert browser.assets["trees/enemies/orc.json"].parent() is browser.folders["trees/enemies"]

    studio.click_asset("trees/guard.json")
    browser.scrollToItem(browser.assets["trees/spin.json"])
    at = browser.visualItemRect(browser.assets["trees/spin.json"]).center()
    QTest.mouseClick(browser.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, at)
    assert not drop_on(browser, browser.folders["levels"])
    assert drop_on(browser, browser.folders["trees/enemies"])
    assert set(browser.chosen) == {"trees/enemies/guard.json", "trees/enemies/spin.json"}
    assert selection.subject.file == studio.window.trees.file == "trees/enemies/guard.json"

    studio.click_asset("levels/practice.json")
    command(studio, monkeypatch, "move_asset", "act 1/yard")
    studio.click_row(browser, browser.folders["trees/enemies"])
    command(studio, monkeypatch, "rename", "foes")
    studio.run(0.5)
    workspace.check()
    assert [one for one in workspace.problems if "orc" not in one.file] == []
    assert (studio.world.level.file, studio.session.trouble) == ("levels/act 1/yard/practice.json", "")
    assert studio.world.agents["gate"].spec.plan.root.file == "trees/foes/guard.json"
    studio.press("Ctrl+S")
    assert open_project(game).documents == workspace.project.documents
    assert not (game / "trees/enemies").exists()

    said = answer(QMessageBox.StandardButton.Yes)
    studio.click_row(browser, browser.folders["trees/foes"])
    command(studio, monkeypatch, "delete_asset", "")
    assert "archetypes/guard.json" in said[-1] and "trees/foes" not in browser.folders
    for _ in range(6):
        studio.click_tool("undo")
    studio.press("Ctrl+S")
    assert open_project(game).documents == before
    assert not [path for path in game.glob("*/*") if path.is_dir()]


def test_search_looks_in_folded_folders_and_changes_on_disk_are_listed(open_studio, game):
    studio = open_studio(file_away(game, "cast"))
    browser, workspace = studio.bring_up("browser"), studio.workspace
    assert not browser.folders["blackboards/cast"].isExpanded()
    studio.press("Ctrl+Shift+E")
    studio.type("cast watch")
    assert browser.folders["blackboards/cast"].isExpanded() and browser.folders["trees"].isHidden()
    studio.press("Return")
    assert studio.window.context.selection.subject.file == "blackboards/cast/watchful.json"
    studio.window.project.search.clear()
    assert browser.folders["blackboards/cast"].isExpanded()
    assert not browser.folders["archetypes/cast"].isExpanded()

    (game / "blackboards/cast").rename(game / "blackboards/minds")
    write_files(game, {"trees/new/torn.json": "{", "trees/new/orc.jsonc": WAIT})
    studio.qtbot.waitUntil(lambda: "trees/new/torn.json" in browser.assets, timeout=20_000)
    assert {one.file for one in workspace.problems} == {"trees/new/torn.json", "trees/new/orc.jsonc"}
    assert studio.window.context.selection.subject.file == "blackboards/minds/watchful.json"
    assert "blackboards/cast" not in browser.folders and not workspace.unsaved


@pytest.mark.parametrize(
    ("paths", "target", "cause"),
    [
        (["trees/guard.json"], "trees/new", r"trees/old/guard\.json is called"),
        (["trees/spin.json"], "levels", "must stay within trees"),
        (["trees/old"], "trees/old/older", "inside itself"),
        (["trees/spin.json"], "trees/OLD", "called trees/old already"),
        (["trees/spin.json"], "trees/../art", "cannot be a file's name"),
        (["trees/spin.json"], "trees/__pycache__", "would be read"),
        (["trees/spin.json"], "trees" + "/a" * 17, "limit of 16"),
        (["trees/spin.json"], "trees/art", "sprite sheet called"),
        (["trees/torn"], "trees/old", "cannot be read"),
    ],
)
def test_a_move_that_would_hide_or_lose_an_asset_is_refused(qapp, game, paths, target, cause):
    write_files(
        game,
        {"trees/old/guard.json": WAIT, "trees/torn/a.json": "{", "trees/art/spin.json": sheet("spin.png")},
    )
    workspace = Workspace(open_project(game))
    with pytest.raises(ValueError, match=cause):
        folder_edits.move(workspace, paths, target)
    assert workspace.history.count() == 0


def test_moves_keep_the_start_level_and_the_tables_in_use_through_recovery_and_save_as(qapp, game, tmp_path):
    other = {"format": 1, "tiles": ["..."]}
    write_files(game, {"project.json": {}, "levels/zoo.json": other, "tables/weapons.csv": "name\nbow\n"})
    workspace = Workspace(open_project(game))
    recovery = Recovery(workspace, tmp_path / "recovery")
    folder_edits.move(workspace, ["levels/practice.json"], "levels/act 1")
    folder_edits.move(workspace, ["tables/weapons.csv"], "tables/arms")
    folder_edits.new_folder(workspace, "trees", "empty")
    recovery.write()
    assert recovery._read(recovery.path, 0).edits == workspace.unsaved
    workspace.save_as(tmp_path / "copy")
    recovery.discard()
    copy = open_project(tmp_path / "copy")
    assert (copy.level_name(), copy.library.names("abilities")) == ("practice", ["bow"])
    assert copy.documents.keys() == workspace.project.documents.keys()
    assert (tmp_path / "copy/trees/empty").is_dir()


def test_a_ready_made_asset_uses_what_an_earlier_one_brought_wherever_that_is_now(qapp, game):
    workspace = Workspace(open_project(game))
    workspace.edit("Add", ready_made(workspace.project, "trees", "patrol"))
    wanted = ready_made(workspace.project, "trees", "investigate")
    workspace.save()
    assert ready_made(open_project(file_away(game)), "trees", "investigate") == wanted


@pytest.mark.parametrize("file", ["scenarios/mine.json", "levels/zoo.json"])
def test_what_is_filed_in_a_released_project_is_not_taken_for_a_backup(qapp, game, file):
    own = {"scenarios/mine.json": {"format": 1}, "levels/zoo.json": {"format": 1, "tiles": ["..."]}}
    workspace = Workspace(open_project(write_files(game, own | {"project.json": {}})))
    folder_edits.move(workspace, [file], f"{file.partition('/')[0]}/act 1")
    assert not workspace.save()
    saved = open_project(game)
    assert "mine" in saved.library.names("scenarios") and "zoo" in levels_in_use(saved)
