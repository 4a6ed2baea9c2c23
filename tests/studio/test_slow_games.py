"""The studio while a frame of the game takes a long time."""

import json
import sys
import textwrap
import threading

import pytest
from PySide6.QtCore import QTimer

from behaviours.custom import guarding
from runtime import MakeNoise, World, open_project
from runtime.debugging.why import explaining
from runtime.world.commands import EditAssets
from studio.documents import slices
from studio.running import live_edits
from tests.support import pinned
from tests.support.trees import node, tree

START_A_JOB = slices.SlicedJobs.start  # In most tests, each is finished at once.
FILE = "trees/errand.json"
WAYS_TO_WAIT = {
    "a loop": "while not self.gate.is_set(): pass",
    "a library's wait": "self.gate.wait()",
    "short waits": "while not self.gate.wait(0.01): pass",
    "asking the world": "while not self.gate.is_set(): self.mind.body.world.save()",
}


@pytest.fixture
def stuck(starter, open_studio, qtbot, monkeypatch):
    """Plays a project whose node does not return from the first frame until its gate is set."""
    gate = threading.Event()
    monkeypatch.setattr(threading, "gate", gate, raising=False)
    monkeypatch.setattr(guarding, "PATIENCE", 30)

    def play(waiting=WAYS_TO_WAIT["short waits"], root=None):
        code = f"""
            import threading
            from py_trees.common import Status
            from behaviours import Condition, Task

            class Ponder(Task):
                gate = property(lambda self: threading.gate)

                def update(self):
                    threading.gate.is_reached = True
                    {waiting}
                    return Status.RUNNING

            class Mull(Condition):
                gate = Ponder.gate

                def check(self):
                    threading.gate.is_reached = True
                    {waiting}
                    return True
        """
        (starter / "nodes").mkdir(exist_ok=True)
        (starter / "nodes/mine.py").write_text(textwrap.dedent(code))
        (starter / FILE).write_text(
            json.dumps(tree(root or node("Sequence", node("Ponder", id="slow")), {"goal": {"type": "point"}}))
        )
        studio = open_studio(starter, trust=True)
        studio.gate = gate
        studio.click_tool("play")
        qtbot.waitUntil(lambda: hasattr(gate, "is_reached"))
        return studio

    yield play
    gate.set()


@pytest.mark.parametrize("way", WAYS_TO_WAIT)
def test_the_window_answers_in_the_middle_of_a_projects_slow_node(stuck, qtbot, way):
    if way == "a library's wait" and sys.platform == "win32":
        pytest.skip("on Windows no signal interrupts the wait for a lock")
    studio = stuck(WAYS_TO_WAIT[way])
    studio.click_tool("play")
    assert studio.session.is_in_frame and not studio.session.playing and studio.world.frame == 0
    studio.gate.set()
    qtbot.waitUntil(lambda: not studio.session.is_in_frame)
    assert studio.world.frame == studio.session.run.recording.end == 1 and not studio.session.fault


def test_an_edit_and_a_poke_in_a_slow_frame_reach_the_game_when_it_ends(stuck, qtbot):
    studio = stuck()
    session = studio.session
    studio.click_tool("play")
    studio.click_asset(FILE)
    studio.click_node("slow")
    studio.press("Ctrl+D")
    session.send(MakeNoise((2, 2), 5))
    assert studio.workspace.unsaved and not studio.world.history
    studio.gate.set()
    qtbot.waitUntil(lambda: not session.is_in_frame)
    sent = [(frame, command["type"]) for frame, command in session.run.recording.commands(0)]
    assert sent == [(1, "EditAssets"), (1, "MakeNoise")]


def test_a_restart_does_not_wait_for_a_slow_frame(stuck):
    studio = stuck()
    old = studio.world
    studio.click_tool("play")
    studio.session.send(MakeNoise((2, 2), 5))
    studio.click_tool("restart")
    assert studio.world is not old and not studio.session.is_in_frame
    studio.press("F10")
    assert studio.session.is_in_frame, "nor does a step"
    studio.gate.set()
    studio.session.finish_frame()
    assert studio.world.frame == 1 and not studio.world.history


def test_what_the_window_reads_in_a_slow_condition_is_not_put_down_to_that_condition(stuck):
    studio = stuck(root=node("Ponder") | {"decorators": [{"type": "Mull"}]})
    studio.click_tool("play")
    assert any("goal" in agent.keys for agent in studio.world.agents.values())
    studio.gate.set()
    studio.session.finish_frame()
    assert {event.basis for event in studio.world.events() if event.kind == "test"} == {((), ())}


def test_a_node_that_hangs_is_still_stopped(stuck, qtbot, monkeypatch):
    studio = stuck(WAYS_TO_WAIT["short waits" if sys.platform == "win32" else "a library's wait"])
    monkeypatch.setattr(guarding, "PATIENCE", 0.05)
    qtbot.waitUntil(lambda: studio.session.fault is not None)
    assert "it ran for more than" in str(studio.session.fault.detail) and not studio.session.playing


@pytest.mark.parametrize("example", ["courtyard", "manor"])
def test_a_run_is_the_same_however_often_the_window_looks_into_its_frames(open_studio, monkeypatch, example):
    studio, plain, looks = open_studio(example), World(open_project(example)), 0
    session = studio.session
    monkeypatch.setattr(slices, "SLICE", 0)
    for world in (plain, studio.world):
        pinned.provoke(world, max(world.agents.values(), key=lambda one: one.spec.archetype.player), 0)
    for _ in range(4):
        session.step_once()
        while session.is_in_frame:
            if looks % 7 == 0:
                studio.view.grab()
                studio.window.why.refresh()
            session._go_on()
            looks += 1
    plain.step(4)
    assert looks > 15 and studio.world.state_hash() == plain.state_hash()
    assert list(studio.world.events()) == list(plain.events())


def test_an_edit_reaches_a_crowd_in_slices_and_leaves_it_as_it_would_at_once(open_studio, monkeypatch):
    monkeypatch.setattr(live_edits, "_QUICK_TO_BUILD", 2)
    studio, plain, file = open_studio(), World(open_project("practice")), "trees/guard.json"
    studio.run(0.5)
    plain.step(30)
    monkeypatch.setattr(slices, "SLICE", 0)
    changes = {file: studio.workspace.document(file) | {"root": node("Wait", id="idle", seconds=1)}}
    studio.workspace.edit("Idle", changes)
    studio.window.context.edits.pass_on()
    assert studio.session.is_in_frame and studio.window.context.edits.is_waiting
    studio.session.send(MakeNoise((2, 2), 5))
    while studio.session.is_in_frame:
        studio.window.grab()
        studio.session._go_on()
    for command in (EditAssets(changes), MakeNoise((2, 2), 5)):
        plain.send(command)
    plain.apply_commands()
    assert studio.world.state_hash() == plain.state_hash() and not studio.window.context.edits.is_waiting


def edits_sent(session):
    return [frame for frame, command in session.run.recording.commands(0) if command["type"] == "EditAssets"]


@pytest.fixture
def large(studio, monkeypatch):
    """A second into a game that takes its edits at a pause in the editing, and then in slices."""
    studio.run(1)
    monkeypatch.setattr(live_edits, "_QUICK_TO_BUILD", 0)
    monkeypatch.setattr(slices, "SLICE", 0)
    return studio


def make_idle(studio):
    studio.workspace.set_value("Idle", "trees/guard.json", ("root",), node("Wait", id="idle", seconds=1))


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize(("command", "frame"), [("Ctrl+Home", 0), ("Ctrl+F10", 59)])
def test_looking_back_just_after_an_edit_does_not_resume_from_there(large, qtbot, has_begun, command, frame):
    session, edits = large.session, large.window.context.edits
    make_idle(large)
    if has_begun:
        edits.pass_on()
    assert edits.is_waiting
    large.press(command)
    qtbot.waitUntil(lambda: not edits.is_waiting)
    assert edits_sent(session) == [60] and not session.old_runs
    assert session.run.moment.frame == frame and session.run.recording.end == 60


def test_an_edit_in_the_past_resumes_where_it_was_made_though_the_playhead_moves_at_once(large, qtbot):
    large.session.seek_frame(40)
    make_idle(large)
    large.session.seek_frame(10)
    qtbot.waitUntil(lambda: not large.window.context.edits.is_waiting)
    assert edits_sent(large.session) == [40] and large.session.run.moment.frame == 10


def test_looking_back_just_after_a_poke_in_a_slow_frame_does_not_resume_from_there(large):
    session = large.session
    session.step_once()
    assert session.is_in_frame
    session.send(MakeNoise((2, 2), 5))
    session.seek_frame(10)
    session.finish_frame()
    assert [frame for frame, _ in session.run.recording.commands(0)] == [61]
    assert session.run.moment.frame == 10 and not session.old_runs


def test_beside_a_slow_game_why_is_worked_out_in_slices_while_the_game_waits(studio, qtbot, monkeypatch):
    monkeypatch.setattr(slices, "SLICE", 0)
    monkeypatch.setattr(slices.SlicedJobs, "start", START_A_JOB)
    session, why, turns, answers = studio.session, studio.window.why, [], []
    counter = QTimer(session, interval=0)
    counter.timeout.connect(lambda: turns.append(studio.world.frame))

    def explain(event_index, agent, moment, *asked):
        first = len(turns)
        sections = explaining.explain(event_index, agent, moment, *asked)
        answers.append((moment, turns[first:], sections))
        return sections

    monkeypatch.setattr("studio.debugger.why.explain", explain)
    studio.run(1)
    counter.start()
    session.play()
    qtbot.waitUntil(
        lambda: any(len(one[1]) > 1 and why.sections is one[2] for one in answers), timeout=30_000
    )
    session.play(False)
    moment, waits, sections = next(one for one in answers if len(one[1]) > 1)
    assert set(waits) == {moment.frame}
    assert sections == explaining.explain(session.run.event_index, "north", moment)
