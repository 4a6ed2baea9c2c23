from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from runtime import open_project
from studio.window.export_dialog import ExportDialog
from tests.support.projects import write_files


def dialog_of(studio):
    studio.window.commands["export"].trigger()
    return studio.window.findChild(ExportDialog)


def test_the_chosen_levels_are_exported_as_they_have_been_edited(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    studio.workspace.edit("Add", {"levels/attic.json": {"format": 1, "tiles": ["..."]}})
    dialog = dialog_of(studio)
    dialog.levels.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    studio.click(dialog.export)
    assert open_project(tmp_path / "mine.skulk").library.names("levels") == ["attic"]
    assert "mine.skulk" in dialog.status.text()


def test_errors_are_listed_in_place_of_an_export(studio):
    studio.workspace.edit("Break", {"trees/guard.json": None})
    dialog = dialog_of(studio)
    assert not dialog.export.isEnabled() and "guard.json is missing" in dialog.errors.topLevelItem(0).text(0)


def test_a_game_opened_in_the_studio_is_saved_as_a_copy(open_studio):
    studio = open_studio(Path(__file__).parents[1] / "samples/game-1.skulk")
    assert studio.window.commands["save"].text() == "Save a copy…"


def test_the_dialog_says_what_was_packed_and_what_was_left_out(open_studio, starter, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    studio = open_studio(write_files(starter, {"private/credentials.json": "{}", "lore/a.txt": ""}))
    studio.workspace.set_value("Include", "project.json", ("include",), ["lore"])
    dialog = dialog_of(studio)
    studio.click(dialog.export)
    groups = map(dialog.files.topLevelItem, (0, 1))
    packed, left = ([group.child(row).text(0) for row in range(group.childCount())] for group in groups)
    assert dialog.files.isVisible() and "lore/a.txt" in packed and left == ["private/credentials.json"]


def test_a_saved_copy_of_an_example_has_an_id_of_its_own_that_undo_and_further_copies_keep(studio, tmp_path):
    workspace = studio.workspace
    workspace.set_value("Rename", "project.json", ("name",), "Mine")
    workspace.save_as(tmp_path / "a")
    given = open_project(tmp_path / "a").documents["project.json"]["id"]
    assert given and not workspace.unsaved
    workspace.history.undo()
    workspace.save_as(tmp_path / "b")
    fields = open_project(tmp_path / "b").documents["project.json"]
    assert (fields["name"], fields["id"]) == ("Practice", given)
