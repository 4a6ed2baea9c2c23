import threading
from concurrent.futures import Future
from contextlib import closing
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from runtime.features.sneak.wording import step_words
from runtime.scenarios.processes import Processes
from studio.features.sneak.marks import head_of
from studio.features.sneak.warm_pool import WarmPool
from studio.running import workers
from tests.support.pools import PoolHere, process_id, until_abandoned
from tests.support.scenarios import all_results, finished
from tests.support.sneaking import PASSAGE, drawn

START, GOAL, LEVEL = (1.5, 5.5), (11.5, 5.5), "levels/here.json"
# Guard 1 paces across the only way and back, and guard 2 is walled in.
YARD = PASSAGE.replace("#####.1.#####", "#2###.1.#####")
PACING = {"beat": {"points": [[6.5, 1.5], [6.5, 4.5]]}}


@pytest.fixture
def pools(monkeypatch):
    made = []
    monkeypatch.setattr(workers, "Processes", lambda count: made.append(PoolHere()) or made[-1])
    return made


@pytest.fixture
def open_yard(studio, pools):
    def open_(guard):
        project, _ = drawn(YARD, [guard, {}], patrols=PACING)
        studio.workspace.open(project)
        studio.session.play(False)
        return studio.window.pages["Sneak"]

    return open_


def ask(studio, panel, start=START, goal=GOAL):
    studio.view.setFocus()
    studio.press("J")
    studio.click_world(start)
    studio.click_world(goal)
    panel.seconds.setValue(15)


def wait(studio, panel):
    studio.qtbot.waitUntil(lambda: not panel.finder.is_searching, timeout=120_000)
    return dict(panel.measures.texts())


def labels(studio):
    studio.view.repaint()
    return " | ".join(one.face.text for one in studio.view._hover.labels.placed)


def verdicts(studio):
    return {one.job.scenario: one.verdict for one in all_results(finished(studio.workspace.project))}


def drag_pin(studio, start, end, release=True):
    heads = (studio.view.camera.to_world(head_of(studio.view.camera, at)) for at in (start, end))
    studio.drag(*heads, release=release)


def test_a_route_is_drawn_measured_played_and_kept(studio, open_yard, monkeypatch):
    panel = open_yard({"patrol": "beat"})
    ask(studio, panel)
    assert panel.isVisible() and panel.cancel.isVisible() and studio.view.tool is None
    measures, route = wait(studio, panel), panel.finder.route
    assert (panel.finder.request.agent, panel.finder.request.start) == ("thief", None)
    assert "guard1" in measures["Tightest moment"] and measures["Never matter"] == "1 of 2: guard2"
    assert panel.steps.texts()[-1][1] == step_words(route.steps[-1])
    for words in ("from guard1", "of starts work", "all routes pass", "never matters", "wait"):
        assert words in labels(studio)
    studio.click(panel.routes[1])
    safest = panel.finder.route
    assert safest.spare > route.spare and panel.routes[1].isChecked()

    before = studio.workspace.project
    studio.click_cell(panel.measures, 0)
    studio.press("Return")
    studio.qtbot.waitUntil(lambda: not studio.session.playing)
    assert studio.window.context.agent.id == "guard1"
    assert studio.world.frame == round(60 * safest.tightest.time)
    studio.session.set_speed(8)
    studio.click(panel.play)
    studio.qtbot.waitUntil(lambda: not studio.session.playing, timeout=60_000)
    assert studio.world.frame == round(60 * safest.seconds) and studio.workspace.project is before
    assert studio.world.agents["thief"].at == pytest.approx(GOAL, abs=0.3)
    assert panel.steps.current == panel.steps.items[-1]

    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: (text, True))
    for action in panel.keep.menu().actions():
        action.trigger()
    assert not (panel.finder.is_stale or panel.finder.is_searching)
    passing = dict.fromkeys(("thief_unseen", "thief_has_a_route", "thief_has_no_quick_route"), "passed")
    assert verdicts(studio) == passing | {"thief_has_no_route": "failed"}
    for _ in range(4):
        studio.window.commands["undo"].trigger()
    assert studio.workspace.project.documents == before.documents


def test_an_edit_makes_the_answer_stale_until_the_same_workers_give_another(studio, open_yard, pools):
    panel = open_yard({"patrol": "beat"})
    ask(studio, panel)
    wait(studio, panel)
    old, started = panel.finder.answer, len(pools)
    studio.drag((6.5, 4.5), (6.5, 3))
    assert studio.workspace.document(LEVEL)["patrols"] != PACING
    assert panel.finder.answer is old and panel.summary.text().startswith("Out of date")
    assert "Out of date" in labels(studio) and "from guard1" not in labels(studio)
    studio.window.commands["undo"].trigger()
    assert not (panel.finder.is_stale or panel.finder.is_searching)
    studio.window.commands["redo"].trigger()
    wait(studio, panel)
    assert panel.finder.answer.quickest != old.quickest and not panel.finder.is_stale
    assert len(pools) == started and not any(one.is_closed for one in pools)

    drag_pin(studio, GOAL, (3.5, 5.5), release=False)
    assert panel.finder.request.to == (3.5, 5.5)
    studio.press("Escape")
    assert panel.finder.request.to == GOAL and not panel.finder.is_stale
    QTest.mouseRelease(studio.view, Qt.MouseButton.LeftButton)
    drag_pin(studio, START, (1.5, 3.5))  # Into the wall.
    assert panel.finder.request.start is None
    studio.window.context.workers.closing.emit()
    assert all(one.is_closed for one in pools)


def test_with_no_route_it_shows_who_stopped_it_and_the_question_is_edited_in_a_form(
    studio, open_yard, monkeypatch
):
    panel = open_yard({"facing": 90})
    ask(studio, panel, (2.5, 5.5))
    measures = wait(studio, panel)
    assert measures["Stopped by"] == "guard1" and "may still be one" in measures["None was found"]
    assert "stopped by guard1" in labels(studio) and not panel.play.isEnabled()

    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: ("shut", True))
    studio.window.commands["expect_no_route"].trigger()
    assert verdicts(studio) == {"shut": "passed"}
    assert studio.workspace.document("scenarios/shut.json")["agents"] == [{"id": "thief", "at": [2.5, 5.5]}]
    studio.click_asset("scenarios/shut.json")
    asked = panel.finder.request
    studio.window.commands["clear_route"].trigger()
    studio.window.commands["ask_as_scenario"].trigger()
    assert panel.finder.request == asked and panel.layer.pins() == {"start": (2.5, 5.5), "to": GOAL}
    studio.click_cell(studio.window.scenario_editor.steps, 2)
    studio.fill("Within", "12")
    studio.choose("Goal", "guard2")
    studio.choose("When", "eventually")
    fact = {"type": "route", "agent": "thief", "to": "guard2", "seconds": 12}
    assert studio.workspace.document("scenarios/shut.json")["expect"] == [
        {"when": "eventually", "that": [fact]}
    ]


def test_a_wall_is_refused_a_search_is_cancelled_and_a_fault_is_told(studio, open_yard, monkeypatch):
    panel, pressed, said = open_yard({}), threading.Event(), []
    monkeypatch.setattr(workers, "Processes", lambda count: pressed.wait(60) and PoolHere())
    studio.session.refused.connect(said.append)
    ask(studio, panel, goal=(11.5, 3.5))
    assert said == ["The goal cannot be in a wall tile."] and panel.finder.request is None
    studio.click_world(GOAL)
    studio.qtbot.waitUntil(lambda: panel.finder.latest is not None)
    studio.click(panel.cancel)
    assert panel.summary.text() == "Stopped early" and panel.again.isVisible()
    pressed.set()
    level = studio.workspace.document(LEVEL)
    studio.workspace.edit("Remove", {LEVEL: level | {"agents": level["agents"][:2]}})
    wait(studio, panel)
    assert "thief" in panel.summary.text() and panel.finder.answer is None
    studio.click(panel.clear)
    assert panel.layer.pins() == {} and panel.summary.text() == ""


def test_abandoned_jobs_do_not_hold_up_the_next_and_the_process_stays(qtbot, tmp_path):
    begun, waiting = tmp_path / "begun", tmp_path / "waiting"
    with closing(WarmPool([Processes(1)])) as pool:
        for flag in (begun, waiting):
            pool.send(partial(until_abandoned, flag))
        qtbot.waitUntil(begun.exists, timeout=120_000)
        pool.abandon()
        assert pool.send(process_id).result(120) == begun.read_bytes() and not waiting.exists()


def test_jobs_in_turn_meet_one_worker_and_jobs_side_by_side_are_shared_out(monkeypatch):
    pool = WarmPool(members := [PoolHere(), PoolHere()])
    for _ in range(3):
        pool.reply(pool.send(process_id))
    monkeypatch.setattr(members[0], "send", lambda task: Future())
    for _ in range(2):
        pool.send(process_id)
    assert [one.sent for one in members] == [3, 1]
