"""A real window, attached to games that run as other processes."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from examples.night_watch.__main__ import PRACTICE
from runtime.debugging.reading import read_recording
from runtime.targets.game import GameTarget
from studio.running.old_runs import return_to
from tests.support.attaching import FILE, sentries, sentry, started, started_game
from tests.support.debugging import banner

ROOT = Path(__file__).parents[2]
PATIENCE = 60_000
HOLDER = """if True:
    import sys, time
    from runtime.targets.game import GameTarget
    target = GameTarget.connect(sys.argv[1])
    target.step()
    while target.is_stepping:
        target.poll()
    print(target.recording.end, flush=True)
    while True:
        target.poll()
        time.sleep(0.01)
"""


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


def attach_by_the_menu(studio, port):
    def fill_in():
        dialog = QApplication.activeModalWidget()
        QTest.keyClicks(dialog.address, str(port))
        QTest.keyClick(dialog.address, Qt.Key.Key_Return)
        dialog.reject()  # If it failed, so that the test does too, and does not hang.

    QTimer.singleShot(0, fill_in)
    studio.window.commands["attach"].trigger()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # Or it would keep the focus.
    studio.refocus()
    return studio.session.attached


def line_with(text, process):
    return next((line for line in process.stdout if text in line), "")


def test_night_watch_stops_on_a_breakpoint_says_why_and_takes_an_edit(open_studio, tmp_path, wait):
    project = shutil.copytree(PRACTICE, tmp_path / "game")
    arguments = (
        "-m",
        "examples.night_watch",
        "--headless",
        "--listen",
        0,
        "--frames",
        9000,
        "--project",
        project,
    )
    with started(*arguments, cwd=ROOT) as game, ThreadPoolExecutor(1) as reader:
        studio = open_studio(project)
        session, port = studio.session, line_with("listening", game).split()[-1]
        target = attach_by_the_menu(studio, port)
        assert (
            banner(studio) == f"Attached to 127.0.0.1:{port}" and not studio.window.run_bar.seed.isEnabled()
        )
        wait(lambda: "Patrol" in studio.why())
        watched = studio.window.context.agent.id
        studio.window.context.pick(studio.window.context.agent)
        assert studio.window.context.selection.subject.file == "archetypes/guard.json"

        studio.click_node("search")
        studio.press("F9")
        wait(lambda: session._follower._breakpoints_sent)
        studio.window.blackboard.poke("last_seen", (14.0, 1.5))
        wait(lambda: session.hit)
        hit = session.hit.event
        assert banner(studio) == f"Breakpoint: {watched} · Search starts"
        wait(lambda: "Search took over" in studio.why())
        assert "poke set last_seen to (14, 1.5)" in studio.why() and "search" in studio.lit()
        studio.press("F9")
        for _ in range(2):  # To the end of that frame, and then through one more.
            studio.press("F10")
        wait(lambda: not target.is_stepping)
        assert target.recording.end == hit.frame + 2 and f"{watched} searching" in line_with(
            watched + " s", game
        )

        studio.click_node("searching")
        studio.choose("Value", "alert")
        changed = reader.submit(line_with, f"{watched} alert", game)
        session.play()
        try:
            wait(changed.done)
        finally:
            game.kill()
        assert changed.result()
        studio.window.commands["save"].trigger()
    saved = json.loads((project / "trees/guard.json").read_text())
    assert saved["root"]["children"][1]["decorators"][1]["params"]["value"] == "alert"


def test_each_side_outlives_the_killing_of_the_other(studio, skulk, tmp_path, wait, monkeypatch):
    with started_game(tmp_path) as game:
        port = int(game.stdout.readline())
        with started("-c", HOLDER, port, cwd=ROOT) as holder:
            held_at = int(holder.stdout.readline())
        assert next(line for line in game.stdout if int(line) > held_at + 5)
        status, said, _ = skulk("attach", port, "--record", tmp_path / "after.skulkrec", "--seconds", 0.2)
        recorded = read_recording(tmp_path / "after.skulkrec")
        assert (status, said.split()[0]) == (0, "Recorded") and recorded.is_whole

        target = attach_by_the_menu(studio, port)
        wait(lambda: target.recording.end > target.recording.first + 3)
        studio.click_node("Shout")
        studio.fill("Seconds", "7")
        wait(lambda: studio.world.project.documents[FILE] == sentry(420))
        game.kill()
        wait(lambda: target.ending)
        last = int(game.stdout.readlines()[-1])
    assert banner(studio) == "Detached: the game has gone" and target.recording.end >= last - 1
    studio.session.seek_frame(target.recording.first)
    assert studio.window.context.earlier([FILE]).documents[FILE] == sentry()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (os.fspath(tmp_path / "all"), ""))
    studio.window.commands["save_recording"].trigger()
    assert read_recording(tmp_path / "all.skulkrec").latest == target.recording.latest


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """In this process. It answers while the studio waits for it."""
    (folder := tmp_path / "game").mkdir()
    (folder / "project.json").write_text("{}")
    runner, connect = sentries(folder), GameTarget.connect
    listener = runner.listen(0)
    monkeypatch.setattr(
        GameTarget, "connect", lambda *_: connect(str(listener.port), "", lambda: runner.step(0) or True)
    )
    yield runner
    listener.close()


@pytest.mark.parametrize(("button", "frames"), [("Yes", 90), ("No", 30)])
def test_a_project_and_a_game_that_differ_are_brought_together(
    runner, open_studio, tmp_path, answer, wait, button, frames
):
    (tmp_path / "game" / FILE).write_text(json.dumps(sentry(90)))
    studio = open_studio(tmp_path / "game")
    asked = answer(QMessageBox.StandardButton[button])
    studio.window.attaching.attach("game", "")
    wait(lambda: runner.step() or (asked and studio.world.project.documents[FILE] == sentry(frames)))
    assert FILE in asked[0] and studio.workspace.document(FILE) == sentry(frames)
    assert "Pace" in studio.workspace.project.catalog and not studio.workspace.is_borrowed
    studio.workspace.edit("Add a level", {"levels/yard.json": {"format": 1, "tiles": ["."]}})
    assert "does not take edits to levels/yard.json" in studio.window.statusBar().currentMessage()
    first = studio.session.run.recording
    studio.session.detach()
    studio.window.attaching.attach("game", "")
    assert [old.recording for old in studio.session.old_runs] == [first]


def test_the_studio_keeps_up_with_a_game_that_changes_its_tree_and_loads_a_save(runner, studio, wait):
    session = studio.session
    studio.window.attaching.attach("game", "")
    first, saved = session.run.recording, runner.save()
    runner.apply({"type": "EditAssets", "documents": {FILE: sentry(90)}})
    wait(lambda: runner.step() or studio.workspace.document(FILE) == sentry(90))
    runner.step(5)
    runner.restore(saved)
    wait(lambda: runner.step() or session.run.recording is not first)
    assert session.run.recording.first == 0 and first.end > 5 and session.playing
    studio.window.commands["detach"].trigger()
    return_to(session, *session.old_runs)
    assert session.run.recording is first and "Pace" in studio.why()
