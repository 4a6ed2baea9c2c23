"""Nothing is lost to a save, another program, a second studio or a crash."""

import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox

from runtime import open_project
from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from studio.documents.assets import renamed
from studio.documents.workspace import Workspace
from studio.running.breakpoint_list import BreakpointList
from studio.window.project_files import ProjectFiles
from tests.support.worlds import SAMPLES

Button = QMessageBox.StandardButton
RUNNER, SENTRY, SETTINGS = "archetypes/runner.json", "archetypes/sentry.json", "project.json"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


class Editor(QMainWindow):
    """The part of the studio that handles files, which opens far sooner than all of it."""

    def __init__(self, folder, settings):
        super().__init__()
        self.workspace = Workspace(open_project(folder))
        self.files = ProjectFiles(self, self, QSettings(str(settings), QSettings.Format.IniFormat))
        self.recovery = self.files.outside.recovery

    def edit(self, file, speed):
        self.workspace.set_value("Edit", file, ("speed",), speed)

    def speed(self, file):
        return self.workspace.document(file).get("speed")

    def crash(self):
        """Leaves its recovery copy behind, with no owner."""
        self.recovery.write()
        left = self.recovery.path.read_bytes()
        self.files.outside.close()
        self.recovery.path.write_bytes(left)


@pytest.fixture
def open_editor(qtbot, starter, tmp_path, replies, monkeypatch):
    editors = []

    def open_(poll_ms=600_000):
        """By default it notices no outside change in time."""
        monkeypatch.setattr("studio.documents.watching._POLL_MS", poll_ms)
        editors.append(Editor(starter, tmp_path / "settings.ini"))
        return editors[-1]

    yield open_
    for one in editors:
        one.files.outside.close()
        one.deleteLater()


@pytest.fixture
def editor(open_editor):
    return open_editor()


@pytest.fixture
def watching(open_editor):
    return open_editor(poll_ms=20)


@pytest.fixture
def replies(monkeypatch):
    """Gives these replies in turn, each a button or a function that returns one. Collects the questions."""
    waiting, said = [], []

    def reply(box):
        said.append(box.text())
        button = waiting.pop(0)
        button = button() if callable(button) else button
        assert box.button(button)
        return button

    monkeypatch.setattr(QMessageBox, "exec", reply)
    yield lambda *more: waiting.extend(more) or said
    assert not waiting, "a question was not asked"


def change(path, speed):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"speed": speed}))


def saved_speed(path):
    return json.loads(path.read_text()).get("speed")


def recovery_files(tmp_path):
    return list((tmp_path / "recovery").glob("*"))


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


@pytest.mark.parametrize("part", ["", "archetypes"])
@pytest.mark.parametrize("away_ms", [0, 150])
@pytest.mark.parametrize(
    "remove", [shutil.rmtree, lambda folder: folder.rename(f"{folder}-old")], ids=["deleted", "moved"]
)
def test_watching_goes_on_after_a_folder_is_removed_and_put_back(
    watching, starter, tmp_path, qtbot, part, away_ms, remove
):
    qtbot.wait(50)
    shutil.copytree(starter / part, tmp_path / "kept")
    remove(starter / part)
    qtbot.wait(away_ms)
    shutil.copytree(tmp_path / "kept", starter / part)
    for speed in (5, 6):
        change(starter / RUNNER, speed)
        qtbot.waitUntil(lambda speed=speed: watching.speed(RUNNER) == speed)
    assert not watching.workspace.unsaved


def test_python_put_in_a_new_subfolder_of_nodes_is_seen(watching, starter, qtbot, replies):
    (starter / "nodes/lib").mkdir(parents=True)
    qtbot.wait(150)
    with qtbot.waitSignal(watching.files.outside.watch.code_changed):
        (starter / "nodes/lib/util.py").write_text("REACH = 2\n")


def test_a_change_made_before_the_watch_began_is_seen(starter, qtbot, open_editor, monkeypatch):
    read_earlier = open_project(starter)
    change(starter / RUNNER, 5)
    monkeypatch.setattr(f"{__name__}.open_project", lambda folder: read_earlier)
    editor = open_editor(poll_ms=20)
    qtbot.waitUntil(lambda: editor.speed(RUNNER) == 5)


def test_a_change_made_while_a_question_is_open_is_seen_after_it(watching, starter, qtbot, replies):
    def slowly():
        change(starter / SENTRY, 6)
        change(starter / RUNNER, 7)
        qtbot.wait(150)
        return Button.Yes

    watching.edit(RUNNER, 9)
    replies(slowly)
    change(starter / RUNNER, 5)
    qtbot.waitUntil(lambda: (watching.speed(SENTRY), watching.speed(RUNNER)) == (6, 7))


@pytest.mark.parametrize("answers, on_disk", [([Button.No], 9), ([Button.Cancel, Button.Cancel], 5)])
def test_dismissing_the_question_about_a_clash_is_no_leave_to_overwrite(
    editor, starter, replies, answers, on_disk
):
    editor.edit(RUNNER, 9)
    change(starter / RUNNER, 5)
    replies(*answers)
    editor.files.outside.take_from_disk()
    editor.files.save()
    assert (editor.speed(RUNNER), saved_speed(starter / RUNNER)) == (9, on_disk)


def test_a_reload_leaves_no_recovery_copy_of_the_old_content(editor, starter, tmp_path):
    change(starter / RUNNER, 5)
    editor.files.outside.take_from_disk()
    assert editor.speed(RUNNER) == 5 and not recovery_files(tmp_path)


def test_recovered_edits_are_saved_with_no_question_if_the_file_is_as_it_was(
    open_editor, starter, tmp_path, replies
):
    (crashed := open_editor()).edit(RUNNER, 9)
    crashed.crash()
    said = replies(Button.Yes)
    (editor := open_editor()).files.greet()
    assert RUNNER in said[0] and editor.files.save()
    assert saved_speed(starter / RUNNER) == 9 and not recovery_files(tmp_path)


@pytest.mark.parametrize("crashes", [1, 2])
def test_a_recovered_edit_never_silently_overwrites_a_later_change(open_editor, starter, replies, crashes):
    (editor := open_editor()).edit(RUNNER, 9)
    editor.edit(SENTRY, 8)
    for _ in range(crashes):
        editor.crash()
        change(starter / RUNNER, 5)
        said = replies(Button.Yes)
        (editor := open_editor()).files.greet()
    assert RUNNER in said[-1].partition("may have changed")[2]
    replies(Button.Cancel)
    assert not editor.files.save() and editor.speed(RUNNER) == 9
    assert (saved_speed(starter / RUNNER), saved_speed(starter / SENTRY)) == (5, 8)


@pytest.mark.parametrize("sample, asks", [("recovery-1.json", True), ("recovery-2.json", False)])
def test_a_stored_copy_is_offered_and_asks_before_saving_if_it_has_no_base(
    editor, starter, tmp_path, replies, sample, asks
):
    (tmp_path / "recovery").mkdir()
    released_name = f"{hashlib.sha256(bytes(starter.resolve())).hexdigest()[:16]}.json"
    shutil.copy(SAMPLES / sample, tmp_path / "recovery" / released_name)
    replies(Button.Yes, *[Button.Save] * asks)
    editor.files.greet()
    assert editor.files.save() and saved_speed(starter / RUNNER) == 7 and not recovery_files(tmp_path)


def test_a_running_studios_copy_is_neither_offered_nor_deleted_by_another(open_editor, qtbot):
    (first := open_editor()).edit(RUNNER, 9)
    qtbot.waitUntil(first.recovery.path.exists)
    (second := open_editor()).files.greet()
    second.edit(SENTRY, 8)
    second.recovery.write()
    second.files.outside.close()
    assert list(json.loads(first.recovery.path.read_text())["edits"]) == [RUNNER]


def test_the_copy_of_another_process_is_offered_once_that_is_killed(editor, starter, replies):
    editor.recovery.path.parent.mkdir()
    copy = editor.recovery.path.with_stem(editor.recovery.path.stem + "0")
    shutil.copy(SAMPLES / "recovery-2.json", copy)
    code = "import sys; from PySide6.QtCore import QLockFile\n"
    code += "lock = QLockFile(sys.argv[1]); print(lock.tryLock(0), flush=True); input()"
    command = [sys.executable, "-c", code, str(copy.with_suffix(".lock"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert other.stdout.readline() == "True\n"
        editor.files.greet()
        assert not editor.workspace.unsaved
        other.kill()
    replies(Button.Yes)
    editor.files.greet()
    assert editor.speed(RUNNER) == 7


def test_a_copy_is_offered_though_its_owners_process_id_is_in_use_again(open_editor, replies):
    (crashed := open_editor()).edit(RUNNER, 9)
    crashed.recovery.write()
    lock = crashed.recovery.path.with_suffix(".lock")
    names_this_process = lock.read_bytes()
    crashed.crash()
    lock.write_bytes(names_this_process)
    replies(Button.Yes)
    (editor := open_editor()).files.greet()
    assert editor.speed(RUNNER) == 9


def test_each_of_several_copies_can_be_recovered_now_or_later(open_editor, tmp_path, replies):
    for age, (file, speed) in enumerate([(RUNNER, 9), (SENTRY, 8), (RUNNER, 7), (SENTRY, 6)]):
        (crashed := open_editor()).edit(file, speed)
        crashed.crash()
        os.utime(crashed.recovery.path, (2e9 - age, 2e9 - age))
    said = replies(Button.Yes, Button.Yes, Button.Cancel, Button.Discard)
    (editor := open_editor()).files.greet()
    assert (editor.speed(RUNNER), editor.speed(SENTRY)) == (9, 8)
    assert ["would replace" in text for text in said] == [False, False, True, True]
    editor.files.save()
    replies(Button.Yes, Button.Save)
    editor.files.greet()
    assert editor.speed(RUNNER) == 7 and editor.files.save() and not recovery_files(tmp_path)


@pytest.mark.parametrize("text", ["{", '{"format": 3}', '{"edits": 1}'])
def test_a_copy_that_cannot_be_read_is_reported_and_kept(open_editor, text):
    (crashed := open_editor()).edit(RUNNER, 9)
    crashed.crash()
    crashed.recovery.path.write_text(text)
    (editor := open_editor()).files.greet()
    assert "could not be recovered" in editor.statusBar().currentMessage()
    editor.edit(RUNNER, 8)
    editor.files.save()
    assert crashed.recovery.path.read_text() == text


def test_the_copy_is_kept_until_the_edits_are_really_given_up(editor, starter, replies, monkeypatch):
    editor.edit(RUNNER, 9)
    editor.recovery.write()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    replies(Button.Discard, Button.Discard)
    editor.files.choose_and_open()
    assert editor.recovery.path.exists()
    editor.files.reload()
    assert not editor.recovery.path.exists()


def test_two_studios_keep_each_others_breakpoints(editor, tmp_path):
    def listing():
        return BreakpointList(editor.workspace, Breakpoints(), tmp_path / "breakpoints")

    first, second = listing(), listing()
    first.toggle(Breakpoint("key", "target"))
    second.toggle(Breakpoint("key", "state"))
    assert {point.what for point in listing().points} == {"target", "state"}
    first.toggle(Breakpoint("key", "target"))
    assert [point.what for point in listing().points] == ["state"]
