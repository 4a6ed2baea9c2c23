"""Debugging a BehaviorTree.CPP program, and its log, in the window."""

from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QMessageBox

from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane
from runtime.debugging.reading import read_recording
from studio.debugger.timeline.view import TimelineView
from studio.look.progress import Progress
from studio.window.attaching import AttachDialog
from tests.support.dropping import drop_files
from tests.support.groot import PATIENCE, program_xml, real_programs

SAMPLE = Path(__file__).parents[1] / "samples" / "filelogger-1.btlog"


def test_a_program_is_attached_held_forced_and_followed_through_a_restart(studio, qtbot, tmp_path):
    window, session, commands = studio.window, studio.session, studio.window.commands

    def until(is_done):
        qtbot.waitUntil(lambda: bool(is_done()), timeout=1000 * PATIENCE)

    def settle():
        for _ in range(4):
            end = session.run.recording.end
            until(lambda end=end: session.run.recording.end > end)

    assert "only for an attached BehaviorTree.CPP program" in commands["force_success"].reason
    with real_programs(tmp_path) as start:
        program, dialog = start(), AttachDialog(window.attaching)
        dialog.show()
        dialog.kind.setCurrentIndex(dialog.kind.findData("groot"))
        studio.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok))
        assert not dialog.isVisible() and session.attached.name == "127.0.0.1:1667"
        assert not studio.window.context.workspace.problems
        window.activateWindow()
        until(window.isActiveWindow)
        studio.click_node("10")
        studio.press("F9")
        studio.press("Del")
        assert "10" in window.trees.tree.cards and "cannot be changed" in commands["delete"].reason
        settle()
        program.say("tick")
        until(lambda: session.hit and "Held before a tick of Stroll" in studio.why())
        assert studio.lit() == ["1", "5", "7", "8"] and studio.keys_shown()["seen (in Gate)"] == "2"
        assert "self.health" not in studio.keys_shown()
        studio.press("F9")
        commands["go_on_with_success"].trigger()
        until(lambda: program.result(0) == "SUCCESS")

        studio.click_node("3")
        commands["force_success"].trigger()
        card = window.trees.tree.cards["3"]
        until(lambda: window.trees.tree.marks(card).highlight.note == "forced success")
        assert commands["force_success"].isChecked() and window.trees.tree.marks(card).ring
        program.tick()
        until(lambda: studio.lit() == ["1", "2", "4"])
        settle()
        chasing = session.run.moment.frame - 1

        studio.scrub(2)
        settle()
        assert program.tick() == "RUNNING" and "runs on" in window.run_bar.banner.text()
        session.seek_present()
        assert session.playing
        session.seek_frame(2)
        studio.click_node("4")
        studio.press("F9")
        settle()
        program.say("tick")
        until(lambda: session.hit)
        assert session.run.moment.frame > chasing and session.attached.is_paused

        program.kill()
        program = start(program_xml('<Sequence name="Other"><Walk name="Leave"/></Sequence>'))
        until(lambda: "1.2" in window.trees.tree.cards)
        program.tick()
        until(lambda: studio.lit() == ["1.2", "2.2"])
        session.seek_frame(chasing)
        assert studio.lit() == ["1", "2", "4"]
        session.detach()


def test_a_log_that_is_dropped_on_the_window_opens(studio, answer, tmp_path):
    said = answer(QMessageBox.StandardButton.Ok)
    (bad := tmp_path / "bad.btlog").write_text("no log")
    drop_files(studio.window, [bad])
    assert "bad.btlog" in said[0] and studio.session.run.live
    drop_files(studio.window, [SAMPLE])
    studio.scrub(30)
    assert studio.lit() == ["1", "5", "7", "8", "10"] and "Running Stroll" in studio.why()
    studio.click_node("5")
    studio.press("Ctrl+.")
    assert "10" not in studio.window.trees.tree.cards and not studio.window.statusBar().currentMessage()
    assert not studio.workspace.unsaved and not studio.window.isWindowModified()
    studio.scrub(10)
    assert "10" not in studio.window.trees.tree.cards
    studio.click_node("5")
    studio.press("Ctrl+.")
    assert "10" in studio.window.trees.tree.cards and not studio.workspace.unsaved


def test_a_long_log_opens_in_steps_and_each_can_be_cancelled(studio, monkeypatch):
    monkeypatch.setattr("behaviours.btcpp.monitoring.logs._STEP", 7)
    monkeypatch.setattr("runtime.debugging.reading_ahead._STEP", 3)
    whole = EventIndex(read_recording(SAMPLE))
    (lane := Lane(whole, "program")).catch_up()
    live, steps = studio.session.run, []
    for cancelled in ("Reading the log…", "Indexing its events…", None):
        monkeypatch.setattr(
            Progress, "__call__", lambda own, *_, at=cancelled: steps.append(own._text) or own._text != at
        )
        assert studio.session.run is live
        drop_files(studio.window, [SAMPLE])
    run = studio.session.run
    assert steps.count("Indexing its events…") > 5 and len(lane.stretches) > 1
    read, expected = (one.events_of("program").between(0, 1 << 60) for one in (run.event_index, whole))
    assert read == expected
    assert studio.window.findChild(TimelineView).lanes["program"] is run.ready_lanes["program"]
    assert run.ready_lanes["program"].stretches == lane.stretches
