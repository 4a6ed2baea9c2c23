"""A programmer writes a node with a bug in it, and hunts it."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from runtime import GoTo, Spawn, World, WriteKey, open_project
from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from runtime.targets.run import Run
from studio.cli.shell import command_line
from studio.documents.new_parts import new_part
from tests.support.debugging import marks_of

CODE = """from py_trees.common import Status
from behaviours import Key, Task, key_param, state

def pace(left):
    return 1 / round(left, 1)

class Tire(Task):
    patience: Key = key_param(doc="", types=("float",), writes=True)
    rests: int = state(0)

    def update(self):
        self.rests += 1
        self.patience.set(self.patience.value - 0.6)
        pace(self.patience.value - 1e-9)
        return Status.SUCCESS
"""
CAUSE = "ZeroDivisionError: float division by zero (nodes/tire.py, line 5)"
MENDED = CODE.replace("1 / round(left, 1)", "left")


@pytest.fixture
def project(skulk, tmp_path):
    """Each guard tires after its first wait, which the one at the gate ends in frame 32."""
    folder = tmp_path / "hunt"
    skulk("new", folder, "--from", "practice")
    (folder / "nodes").mkdir()
    (folder / "nodes/tire.py").write_text(CODE)
    tree = json.loads((folder / "trees/guard.json").read_text())
    tire = {"type": "Tire", "id": "tire", "params": {"patience": "patience"}}
    tree["root"]["children"][2]["children"][1]["children"].append(tire)
    (folder / "trees/guard.json").write_text(json.dumps(tree))
    return folder


@pytest.fixture
def stopped(open_studio, project, answer):
    studio = open_studio(project)
    answer(QMessageBox.StandardButton.Yes)
    studio.window.files.offer_trust()
    studio.session.send(GoTo("scout", (8.5, 22.5)))
    studio.run(1)
    assert studio.world.frame == 33
    return studio


def save_code(studio, code):
    with studio.qtbot.waitSignal(studio.workspace.recoded):
        (studio.workspace.project.folder / "nodes/tire.py").write_text(code)


def test_an_exception_is_told_with_its_values_and_can_be_found_again(stopped, monkeypatch, tmp_path):
    window = stopped.window
    assert window.run_bar.banner.text() == CAUSE
    assert "return 1 / round(left, 1)\nwith left = -1e-09" in stopped.why()
    assert "with self.patience = Key(0.0), self.rests = 1" in stopped.why()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.skulkrec"), ""))
    window.recordings.save()
    assert (tmp_path / "a.skulkrec").exists() and window.run_bar.banner.text() == CAUSE
    stopped.scrub(5)
    assert "ZeroDivisionError" not in stopped.why() + window.run_bar.banner.text()
    timeline = window.timeline
    ((_, at),) = marks_of(timeline, "gate")
    stopped.click(timeline, at.toPoint())
    assert stopped.session.run.moment.frame == 32 and "with left = -1e-09" in stopped.why()
    window.context.analysis.catch_up()
    assert window.problems.topLevelItem(0).text(1) == f"gate met an error in Tire: {CAUSE}."


def test_saving_python_runs_it_beside_the_old_run_with_the_same_input(stopped):
    walked, run = stopped.world.agents["scout"].at, stopped.session.run
    save_code(stopped, CODE.replace("def pace(left):", "def pace(left)"))
    assert stopped.session.run is run, "code that does not load leaves the run alone"
    assert stopped.window.statusBar().currentMessage().startswith("nodes/tire.py: line 4: SyntaxError")
    assert stopped.window.run_bar.banner.text() == "Errors: last good version runs"
    for code in (f"{MENDED}# A draft.", MENDED):
        save_code(stopped, code)
    assert stopped.session.run.ghost.recording is run.recording and not stopped.session.trouble
    assert stopped.world.frame == 33 and "Loaded the Python" in stopped.window.statusBar().currentMessage()
    assert stopped.world.agents["scout"].at == walked != stopped.world.agents["scout"].placement.at
    assert stopped.window.run_bar.banner.text() == "Frame 32 differs from the old run"
    for raises in (True, False):
        stopped.window.commands["old_run"].trigger()
        assert stopped.world.frame == 33 and ("ZeroDivisionError" in stopped.why()) == raises
        stopped.window.grab()


def test_saving_python_returns_to_the_frame_agent_and_node_being_studied(stopped):
    session, selection = stopped.session, stopped.window.context.selection
    session.send(Spawn({"id": "late", "archetype": "guard", "at": [9.5, 22.5]}))
    session.seek_frame(20)
    selected = selection.agent, selection.subject
    save_code(stopped, MENDED)
    assert session.run.moment.frame == 20 and (selection.agent, selection.subject) == selected
    session.step(20)
    selection.watch("late")
    event = next(session.run.recording.events(0, session.run.moment.event, "late", ("start",)))
    session.seek_event(event)
    save_code(stopped, f"{MENDED}# Again.")
    assert selection.agent == "late" and session.event_reached == event and session.run.is_inside_a_frame


def test_the_commands_give_the_calls_the_frame_and_the_way_to_look_back(project, skulk, tmp_path):
    status, _, err = skulk("run", project, "--trust", "--record", path := tmp_path / "a.skulkrec")
    assert status == 2 and "      with left = -1e-09\n" in err
    assert err.endswith(f"It stopped after frame 32. To look back: skulk replay {command_line(path)}\n")
    out = skulk("explain", path)[1]
    assert "north, west, gate" in out and f"frame 32: gate met an error in Tire: {CAUSE}" in out
    out = skulk("explain", path, "--agent", "gate")[1]
    assert "tire.py, line 14, in update" in out and "with left = -1e-09" in out
    assert skulk("explain", path, "--frame", 3)[0] == 2
    assert skulk("replay", path, "--verify", "--trust")[0] == 0


@pytest.mark.parametrize(
    "line, said",
    [
        ("self.mind.keys['searches'].set(0.5)", "expected a whole number, got 0.5, for the key searches"),
        ("self.patience.value -= 1; return Status.SUCCESS", "write it with self.patience.set(...)"),
        ("self.patience = 1; return Status.SUCCESS", "write it with self.patience.set(...)"),
        ("import bdb; raise bdb.BdbQuit", "Python's debugger was quit here"),
        ("raise KeyError(repr(self))", "<Tire tire of gate, in frame 32>"),
        ("things = [type('Odd', (), {'__repr__': exit})(), 2]; 1 / 0", "with things = [<Odd>, 2], self."),
    ],
)
def test_what_an_exception_says(project, skulk, line, said):
    (project / "nodes/tire.py").write_text(CODE.replace("self.rests += 1", line))
    assert said in skulk("run", project, "--trust")[2]


def test_a_new_node_takes_the_key_that_fits_it_best(project):
    opened = open_project(project, trust=True)
    keys = World(opened).agents["gate"].spec.plan.root.scope
    assert list(keys).index("searches") < list(keys).index("patience")
    assert new_part(opened.catalog["Tire"], keys, {})["params"] == {"patience": "patience"}


def test_the_log_follows_the_present_again_after_looking_back(studio):
    studio.run(10)
    bar = studio.bring_up("log").table.verticalScrollBar()
    studio.session.seek_frame(1)
    studio.qtbot.waitUntil(lambda: bar.value() < bar.maximum())
    studio.press("Ctrl+End")
    studio.qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0, timeout=1000)


def test_a_keys_history_opens_in_view_and_its_value_reads_plainly(studio):
    board = studio.window.blackboard
    for value in (0.6 - 0.2 - 0.2, 0.1, -1e-17):
        studio.session.send(WriteKey("north", "patience", value))
        studio.run(0.05)
        assert len(board.typed_text("patience")) <= 6
    assert studio.keys_shown()["patience"] == "0" and "-1e-17" in board.rows["patience"].toolTip(1)
    listing, row = board.listing, board.rows["patience"]
    studio.click(listing.viewport(), QPoint(40, listing.visualItemRect(row).center().y()))
    QApplication.processEvents()
    assert listing.viewport().rect().contains(listing.visualItemRect(row.child(2)).center())


def test_one_great_spike_does_not_flatten_the_frame_stats(studio):
    studio.run(0.5)
    studio.session.run.recorder.charge("drawing", 9.0)
    studio.window.stats.refresh()
    assert studio.window.stats.worst.text().startswith("worst 90")
    assert studio.window.stats.plot.ceiling < 1000


def test_switching_a_breakpoint_off_keeps_its_hits():
    points = Breakpoints([Breakpoint("key", "waypoint")])
    hit = Run(World(open_project("practice")), points).advance()
    points.set([off := Breakpoint("key", "waypoint", enabled=False)])
    assert points.hits[off] == [hit.event.number]
