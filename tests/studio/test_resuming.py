"""Changing the past, and going on from it or from a saved recording."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from runtime.debugging.reading import read_recording
from studio.window.old_runs import OldRunsDialog
from tests.support.debugging import banner, frame
from tests.support.projects import with_hidden_include


def test_an_edit_while_looking_back_resumes_there_and_keeps_the_old_run(chased):
    old = chased.world.state_hash()
    chased.scrub(40)
    at = frame(chased)
    chased.drag(chased.handle("range"), (19.5, 18.9))
    assert chased.session.run.is_live and frame(chased) == at and "same as the old run" in banner(chased)
    chased.run(3)
    assert chased.keys_shown()["target"] == "none"
    assert chased.world.agents["scout"].at == pytest.approx((14.5, 19.5), abs=0.2), "its walk was replayed"
    assert banner(chased) == "Frame 106 differs from the old run"
    with_ghosts = chased.view.grab().toImage()
    chased.window.commands["ghosts"].trigger()
    assert chased.view.grab().toImage() != with_ghosts
    chased.click(chased.window.run_bar.button, QPoint(10, 10))
    assert frame(chased) == 106 and "past its sight range of" in chased.why()
    chased.press("Ctrl+End")
    chased.press("Ctrl+Z")
    chased.window.commands["old_run"].trigger()
    assert chased.world.state_hash() == old


@pytest.mark.parametrize(
    "frames_with_edit, command, speed", [(0, "resume", 5), (30, "resume", 1.8), (30, "resume_edited", 5)]
)
def test_an_edit_that_has_not_run_yet_applies_where_the_run_resumes(studio, frames_with_edit, command, speed):
    studio.run(2)
    studio.fill("Speed", "5")
    studio.session.step(frames_with_edit)
    studio.session.seek_frame(30)
    studio.window.commands[command].trigger()
    assert studio.session.playing and studio.world.agents["north"].spec.archetype.speed == speed
    studio.run(2)
    assert studio.world.agents["north"].spec.archetype.speed == 5


def test_steering_does_not_resume_by_accident_and_a_held_key_is_still_let_go(studio):
    QTest.keyPress(studio.view, Qt.Key.Key_D)
    studio.run(1)
    studio.session.seek_frame(20)
    QTest.keyRelease(studio.view, Qt.Key.Key_D)
    QTest.keyClick(studio.view, Qt.Key.Key_W)
    assert frame(studio) == 20 and "Resume from here to steer" in studio.window.statusBar().currentMessage()
    studio.run(2)
    assert studio.world.agents["scout"].at == pytest.approx((9.5, 22.5))


def test_a_saved_recording_opens_with_its_project_and_can_be_resumed(chased, tmp_path, monkeypatch, answer):
    chased.fill("Speed", "3")
    chased.run(1)
    hashed, path = chased.world.state_hash(), str(tmp_path / "bug")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (path, ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *arguments: (f"{path}.skulkrec", ""))
    chased.window.commands["save_recording"].trigger()
    answer(QMessageBox.StandardButton.Discard)
    chased.window.files.open("blank")
    chased.window.commands["open_recording"].trigger()
    assert banner(chased) == "Recording of 6.0 s" and "(recording)" in chased.window.windowTitle()
    assert chased.workspace.document("levels/practice.json")["agents"][2]["speed"] == 3
    chased.run(9)
    assert frame(chased) == 360 and chased.session.run.live is None
    chased.scrub(200)
    chased.click_world(chased.world.agents["gate"].at)
    assert "gate saw scout" in chased.why()
    assert chased.session.resume()
    chased.session.step(360 - frame(chased))
    assert chased.world.state_hash() == hashed


def test_the_memory_cap_is_set_and_remembered(open_studio, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getInt", lambda *arguments: (16, True))
    open_studio().window.commands["memory"].trigger()
    assert open_studio().session.run.recorder.cap == 16 << 20


def test_a_recording_with_untrusted_python_opens_and_resumes_once_trusted(studio, skulk, starter, answer):
    (starter / "nodes").mkdir()
    (starter / "nodes/idle.py").write_text(
        "from behaviours import *\nclass Idle(Task):\n    def update(self):\n        return self.sleep()\n"
    )
    (starter / "trees/errand.json").write_text(
        json.dumps({"keys": {"goal": {"type": "point"}}, "root": {"type": "Idle"}})
    )
    skulk("run", starter, "--trust", "--seconds", 1, "--record", starter / "run")
    studio.window.recordings.view(read_recording(starter / "run"), "run")
    studio.session.seek_frame(30)
    studio.click_world(studio.world.agents["thief"].at)
    assert studio.lit() == ["root"] and studio.workspace.problems == []
    assert not studio.session.resume() and "not trusted" in studio.window.statusBar().currentMessage()
    answer(QMessageBox.StandardButton.Yes)
    studio.window.commands["trust"].trigger()
    assert studio.session.resume() and frame(studio) == 30


def test_a_dead_agent_keeps_its_lane_and_a_resume_keeps_the_frame_times(chased):
    times = chased.session.run.recording.times(0, 200).tolist()
    chased.session.seek_frame(200)
    chased.window.commands["kill"].trigger()
    chased.run(1)
    assert chased.window.timeline.lanes["gate"].stretches[-1].end == 200 and "It is killed." in chased.why()
    assert chased.session.run.recording.times(0, 200).tolist() == times


def test_saving_a_recording_says_which_file_it_cannot_hold(
    open_studio, starter, tmp_path, monkeypatch, answer
):
    studio = open_studio(with_hidden_include(starter))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(tmp_path / "bug"), ""))
    said = answer(QMessageBox.StandardButton.Ok)
    studio.window.commands["save_recording"].trigger()
    assert (tmp_path / "bug.skulkrec").exists() and "art/env.txt" in said[0]


def test_old_runs_are_listed_renamed_shown_taken_up_and_dropped(chased, monkeypatch, answer):
    session, first = chased.session, chased.world.state_hash()
    names = iter(("chase", "<b>mine"))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: (next(names), True))
    chased.window.commands["keep_run"].trigger()
    session.seed = 5
    session.restart()
    session.step(100)
    session.seek_frame(50)
    session.resume()
    chased.window.commands["old_runs"].trigger()
    dialog = chased.window.findChild(OldRunsDialog)

    def press(row, button):
        table = dialog.table
        chased.click(table.viewport(), table.visualItemRect(table.topLevelItem(row)).center())
        chased.click(dialog.buttons[button], QPoint(10, 10))
        items = map(table.topLevelItem, range(table.topLevelItemCount()))
        return [(item.text(0), item.text(1)) for item in items]

    assert press(1, "rename") == [("chase", ""), ("<b>mine", "ghost")]
    assert press(0, "show") == [("chase", "ghost"), ("<b>mine", "")]
    assert press(0, "return") == [("chase", ""), ("<b>mine", ""), ("Run 3", "ghost")]
    assert (chased.world.state_hash(), session.seed) == (first, 0)
    answer(QMessageBox.StandardButton.Yes)
    assert press(1, "drop") == [("chase", ""), ("Run 3", "ghost")]


def test_a_recording_is_replayed_in_the_open_project_up_to_its_first_difference(
    chased, tmp_path, monkeypatch
):
    path = str(tmp_path / "bug.skulkrec")
    for choosing in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, choosing, lambda *_: (path, ""))
    chased.window.commands["save_recording"].trigger()
    chased.window.commands["replay"].trigger()
    assert frame(chased) == 300 and banner(chased) == "The same as the old run, to its end"
    chased.drag(chased.handle("range"), (19.5, 18.9))
    chased.click_world(chased.world.agents["north"].at)
    chased.window.commands["replay"].trigger()
    assert frame(chased) == 106 and chased.window.context.selection.agent == "gate"
    report = chased.window.findChild(OldRunsDialog).report.toPlainText()
    assert report.startswith("Frame 106 is the first that differs: before, gate: sees scout")
    assert "range was" in report and "past its sight range of" in report
