import threading

import pytest
from PySide6.QtWidgets import QInputDialog

from studio.documents.selection import Subject
from studio.running import workers
from tests.support.planted import RULE, held_stare
from tests.support.pools import PoolHere
from tests.support.scenarios import FILE, all_results, expect, fact, finished

TREE = "trees/look_around.json"


@pytest.fixture
def panel(studio, monkeypatch):
    monkeypatch.setattr(workers, "Processes", PoolHere)
    studio.workspace.edit("Break", {TREE: held_stare().documents[TREE]})
    panel = studio.window.pages["Explore"]
    panel.runs.setValue(3)
    return panel


def test_a_finding_is_marked_in_the_world_debugged_and_kept(studio, panel, qtbot, monkeypatch):
    studio.press("Ctrl+F7")
    assert panel.isVisible() and panel.cancel.isVisible() and not panel.start.isVisible()
    qtbot.waitUntil(lambda: not panel.explorer.is_running, timeout=60_000)
    ((number, finding),) = panel.layer.marked()
    assert panel.table.texts()[0][:2] == ["1 · Frozen", finding.sighting.text] and number == 1
    assert panel.summary.text().startswith("1 finding in 3 runs")

    before = studio.workspace.project
    studio.click_cell(panel.table, 0)
    studio.press("Return")
    qtbot.waitUntil(lambda: not studio.session.playing, timeout=60_000)
    agent = studio.window.context.agent
    assert (agent.id, agent.at) == (finding.sighting.agent, finding.sighting.at)
    assert studio.window.context.selection.subject == Subject(TREE, part="turn")
    assert studio.workspace.project is before

    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: (text, True))
    studio.window.bring_up(panel)
    studio.click(panel.keep)
    assert panel.table.texts()[0][2] == "kept"
    assert all_results(finished(studio.workspace.project))[0].verdict == "failed"
    studio.window.commands["undo"].trigger()
    studio.window.commands["undo"].trigger()
    studio.workspace.check()
    assert panel.summary.text().startswith("Out of date") and studio.session.debug_run.draft


def test_cancel_ends_it_and_closes_its_workers(studio, panel, qtbot, monkeypatch):
    pool, pressed = PoolHere(), threading.Event()
    monkeypatch.setattr(workers, "Processes", lambda count: pressed.wait(60) and pool)
    studio.window.bring_up(panel)
    studio.click(panel.start)
    studio.click(panel.cancel)
    pressed.set()
    qtbot.waitUntil(lambda: not panel.explorer.is_running, timeout=60_000)
    assert pool.is_closed and "stopped early" in panel.summary.text() and panel.start.isEnabled()


def test_what_is_by_design_is_said_in_the_archetypes_form(studio):
    studio.click_asset(file := "archetypes/guard.json")
    studio.workspace.set_value("Add", file, ("explore",), {"may_be": ["astray"]})
    studio.fill("Returns within", "120")
    studio.choose("May be", "frozen")
    assert studio.workspace.document(file)["explore"] == {
        "may_be": ["astray", "frozen"],
        "returns_within": 120,
    }


def test_a_detector_and_an_invariant_are_edited_in_a_scenarios_form(studio):
    studio.workspace.edit("Add", {FILE: RULE | {"expect": [expect("never", fact("dead", "gate"))]}})
    studio.click_asset(FILE)
    studio.click_cell(studio.window.scenario_editor.steps, 1)
    studio.choose("About", "An agent is thrashing")
    studio.choose("Agent", "west")
    studio.fill("Times", "4")
    studio.click(studio.inspector.field("Invariant"))
    expected = expect("never", fact("thrashing", "west", times=4), invariant=True)
    assert studio.workspace.document(FILE)["expect"] == [expected]
    studio.choose("When", "eventually")
    assert "invariant" not in studio.workspace.document(FILE)["expect"][0]
