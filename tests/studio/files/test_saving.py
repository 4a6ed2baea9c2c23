"""Saving loses nothing that another program, or another studio, has written."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from runtime import open_project
from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from studio.documents.assets import renamed
from studio.running.breakpoint_list import BreakpointList
from tests.support.file_editor import (
    RUNNER,
    SENTRY,
    SETTINGS,
    Button,
    change,
    posix_only,
    saved_speed,
)


@pytest.mark.parametrize("file", [RUNNER, SETTINGS])
@pytest.mark.parametrize(
    "button, on_disk, here", [(Button.Cancel, 5, 9), (Button.Save, 9, 9), (Button.Open, 5, 5)]
)
def test_a_change_not_yet_noticed_is_asked_about_and_the_other_files_are_saved(
    editor, starter, replies, file, button, on_disk, here
):
    editor.edit(file, 9)
    editor.edit(SENTRY, 8)
    change(starter / file, 5)
    said = replies(button)
    assert editor.files.save() == (on_disk == here)
    assert file in said[0] and SENTRY not in said[0]
    assert (saved_speed(starter / file), editor.speed(file)) == (on_disk, here)
    assert saved_speed(starter / SENTRY) == 8


def test_saving_does_not_silently_undo_a_deletion_or_delete_a_change(editor, starter, replies):
    editor.edit(RUNNER, 9)
    editor.workspace.edit("Delete", {SENTRY: None})
    (starter / RUNNER).unlink()
    change(starter / SENTRY, 5)
    said = replies(Button.Cancel, Button.Cancel)
    editor.files.save()
    assert f"{RUNNER}: deleted" in said[0] and f"{SENTRY}: changed" in said[0]
    assert not (starter / RUNNER).exists() and saved_speed(starter / SENTRY) == 5
    assert not editor.files.save()


def test_agreeing_to_overwrite_one_version_is_not_agreeing_to_the_next(editor, starter, replies):
    editor.edit(RUNNER, 9)
    change(starter / RUNNER, 5)
    replies(lambda: change(starter / RUNNER, 6) or Button.Save, Button.Cancel)
    assert not editor.files.save() and saved_speed(starter / RUNNER) == 6


def test_its_own_save_and_a_change_of_spacing_are_no_conflict(editor, starter):
    editor.workspace.edit("Add", {"archetypes/new.json": {"team": "guards"}})
    editor.files.save()
    (starter / RUNNER).write_text(json.dumps(json.loads((starter / RUNNER).read_text()), indent=8))
    for file in (RUNNER, "archetypes/new.json"):
        editor.edit(file, 9)
    editor.files.outside.take_from_disk()
    assert editor.files.save() and saved_speed(starter / "archetypes/new.json") == 9


def test_an_unfinished_merge_is_kept_and_holds_up_no_other_file(editor, starter, replies):
    (starter / RUNNER).write_text("<<<<<<< HEAD\n")
    editor.files.outside.take_from_disk()
    editor.edit(SENTRY, 8)
    replies(Button.Cancel, Button.Save)
    editor.files.save()
    assert ((starter / RUNNER).read_text(), saved_speed(starter / SENTRY)) == ("<<<<<<< HEAD\n", 8)
    assert editor.files.save() and RUNNER in open_project(starter).documents


def test_a_read_only_file_stays_unsaved_until_checked_out_or_made_writable(editor, starter, replies):
    path, before = starter / RUNNER, (starter / RUNNER).read_bytes()
    path.chmod(0o444)
    editor.edit(RUNNER, 9)
    editor.edit(SENTRY, 8)
    said = replies(Button.Retry, Button.Cancel)
    assert not editor.files.save() and "read-only" in said[0]
    assert (path.read_bytes(), list(editor.workspace.unsaved)) == (before, [RUNNER])
    replies(lambda: path.chmod(0o644) or Button.Retry)
    assert editor.files.save() and saved_speed(path) == 9
    path.chmod(0o444)
    editor.edit(RUNNER, 10)
    replies(Button.Apply)
    assert editor.files.save() and saved_speed(path) == 10


@pytest.mark.parametrize("failing", ["archetypes/sprinter.json", "levels/yard.json"])
def test_a_renamed_file_stays_until_its_new_name_and_its_users_are_saved(
    editor, starter, replies, monkeypatch, failing
):
    def replace(draft, target):
        if target == starter / failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        os.replace(draft, target)  # noqa: PTH105

    editor.workspace.edit("Rename", renamed(editor.workspace.project, RUNNER, "sprinter"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        said = replies(Button.Cancel)
        editor.files.save()
    assert f"{failing}: cannot be written: No space" in said[0] and (starter / RUNNER).exists()
    assert editor.files.save() and not (starter / RUNNER).exists()


@posix_only
def test_a_linked_file_is_saved_through_its_link(open_editor, starter):
    (starter / RUNNER).symlink_to((starter / RUNNER).rename(starter / "common.json"))
    editor = open_editor()
    editor.edit(RUNNER, 9)
    assert editor.files.save() and (starter / RUNNER).is_symlink()
    assert saved_speed(starter / "common.json") == 9


def test_a_project_whose_folder_is_gone_is_saved_whole_elsewhere(
    open_editor, starter, tmp_path, replies, monkeypatch
):
    (starter / "nodes").mkdir()
    (starter / "nodes/util.py").write_text("REACH = 2")
    (editor := open_editor()).edit(RUNNER, 9)
    shutil.rmtree(starter)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "again"))
    replies(Button.Save)
    assert editor.files.save()
    assert open_project(tmp_path / "again").documents == editor.workspace.project.documents
    assert (tmp_path / "again/nodes/util.py").read_text() == "REACH = 2"


@posix_only
def test_save_as_copies_what_is_in_a_linked_folder(open_editor, starter, tmp_path):
    (starter / "trees").symlink_to((starter / "trees").rename(starter / "common"))
    open_editor().workspace.save_as(tmp_path / "mine")
    assert open_project(tmp_path / "mine").documents == open_project(starter).documents


def test_save_as_keeps_both_versions(editor, starter, tmp_path):
    editor.edit(RUNNER, 9)
    change(starter / RUNNER, 5)
    editor.workspace.save_as(tmp_path / "mine")
    assert (saved_speed(starter / RUNNER), saved_speed(tmp_path / "mine" / RUNNER)) == (5, 9)


def test_two_studios_keep_each_others_breakpoints(editor, tmp_path):
    def listing():
        return BreakpointList(editor.workspace, Breakpoints(), tmp_path / "breakpoints")

    first, second = listing(), listing()
    first.toggle(Breakpoint("key", "target"))
    second.toggle(Breakpoint("key", "state"))
    assert {point.what for point in listing().points} == {"target", "state"}
    first.toggle(Breakpoint("key", "target"))
    assert [point.what for point in listing().points] == ["state"]
