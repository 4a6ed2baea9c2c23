"""Unsaved edits outlast a crash."""

import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.support.file_editor import RUNNER, SENTRY, Button, change, recovery_files, saved_speed
from tests.support.worlds import SAMPLES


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
