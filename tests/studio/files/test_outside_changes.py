"""The studio notices what other programs do to its files."""

import shutil

import pytest

from runtime import open_project
from tests.support.file_editor import RUNNER, SENTRY, Button, change, saved_speed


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
