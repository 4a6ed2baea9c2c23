"""Keeping a run as a test, through its dialog."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from runtime import GoTo, Spawn
from runtime.scenarios.debug_run import DebugRun
from studio.editors.scenario.keeping import KeepDialog
from tests.support.scenarios import FILE, finished


@pytest.fixture
def keep(studio, monkeypatch):
    """Presses the shortcut, toggles these nodes and keys, and types a name."""
    monkeypatch.setattr(studio.window.context.scenario_runner, "run", lambda *names: None)

    def with_ticks(*toggled):
        def fill_in(dialog):
            dialog.show()
            for listing in (dialog.nodes, dialog.keys):
                for text in toggled:
                    for item in listing.findItems(text, Qt.MatchFlag.MatchRecursive)[:1]:
                        listing.scrollToItem(item)
                        box = listing.visualItemRect(item)
                        studio.click(listing.viewport(), QPoint(box.left() + 10, box.center().y()))
            QTest.keyClicks(dialog.name, "it\r")
            assert dialog.error.text() == ""
            return dialog.result()

        monkeypatch.setattr(KeepDialog, "exec", fill_in)
        studio.press("Ctrl+Shift+K")
        studio.refocus()
        return studio.workspace.document(FILE)

    return with_ticks


def test_a_kept_test_has_what_was_ticked_replays_the_edits_and_leaves_the_run_alone(studio, keep):
    session = studio.session
    session.send(Spawn({"archetype": "scout", "at": [2.5, 18.5]}))
    session.send(GoTo("nobody", (1, 1)))
    studio.run(0.5)
    studio.workspace.set_value("Speed up", "archetypes/guard.json", ("speed",), 3.3)
    session.send(GoTo("scout", (13.5, 18.5)))
    studio.window.context.selection.watch("gate")
    studio.run(4.5)
    session.seek_frame(270)
    run, places = session.run, {own: agent.at for own, agent in studio.world.agents.items()}
    kept = keep("Patrol", "last_seen")
    assert (session.run, run.moment.frame, run.recording.end, run.ghost) == (run, 270, 300, None)
    assert [old.name for old in session.old_runs] == ["it"]
    assert [one["type"] for one in kept["inputs"]] == ["Spawn", "EditAssets", "GoTo"]
    named = {fact.get("node") or fact["key"] for one in kept["expect"] for fact in one["that"]}
    assert {"chase", "close_in", "search", "last_seen"} <= named and named.isdisjoint(
        {"calm", "walk", "target"}
    )
    assert finished(studio.workspace.project).passed == (1, 1)
    session.debug_scenario(DebugRun("it"))
    studio.run(1)
    studio.workspace.set_value("Describe", "trees/spin.json", ("description",), "Turns.")
    session.step(270 - session.run.recording.end)
    for own, agent in studio.world.agents.items():
        assert agent.at == pytest.approx(places[own], abs=1e-4)
    studio.workspace.set_value("Break", "archetypes/lookout.json", ("sight",), None)
    assert finished(studio.workspace.project).passed == (0, 1)


def test_writing_the_ids_of_kept_nodes_does_not_cut_the_run_short(studio, keep):
    walk = {"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 0.5}}]}
    studio.workspace.edit("Add", {"trees/walk.json": {"format": 1, "root": walk}})
    studio.session.send(Spawn({"id": "walker", "tree": "walk", "at": [2.5, 18.5]}))
    studio.window.context.selection.watch("walker")
    studio.run(2)
    studio.session.seek_frame(90)
    keep()
    run = studio.session.run
    assert (run.moment.frame, run.recording.end, run.ghost) == (90, 120, None)
    assert studio.workspace.document("trees/walk.json")["root"]["children"][0]["id"] == "root.0"
    assert finished(studio.workspace.project).passed == (1, 1)
