"""Attaching to the real BehaviorTree.CPP, inside a network namespace."""

import signal

import pytest

from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from runtime.debugging.reading import read_recording
from runtime.recording.files import save_recording
from runtime.targets.btcpp import ForceResult, GoOnWith
from runtime.targets.run import Run
from runtime.world.commands import WriteKey
from tests.support.groot import Debugger, program_xml, real_programs, wide_xml

FILE = "trees/program.json"
PATROLLING = {
    "Guard": "running",
    "Respond": "failure",
    "Alarm": "failure",
    "Patrol": "running",
    "Begin": "success",
    "Gate": "running",
    "Round": "running",
    "Count": "success",
    "Stroll": "running",
}


@pytest.fixture
def start(tmp_path):
    with real_programs(tmp_path) as start:
        yield start


def test_it_follows_the_tree_its_subtrees_and_their_keys_and_looks_back(start):
    program = start()
    program.tick()
    debugger = Debugger()
    debugger.until(lambda: "seen (in Gate)" in debugger.board())
    assert debugger.outcomes() == PATROLLING
    assert debugger.board() == {"alarm": 0, "far": 1, "laps": 1, "seen (in Gate)": 2}
    assert "Stroll was found running; since when is not known" in debugger.why()
    assert "Before that" not in debugger.why()
    debugger.settle()
    before = debugger.run.moment
    program.say("set alarm true")
    program.tick()
    debugger.until(lambda: debugger.outcomes()["Stroll"] == "aborted" and debugger.board()["alarm"] == 1)
    assert debugger.outcomes()["Chase"] == "running"
    why = debugger.why("Patrol")
    assert "Patrol went from running to idle" in why and "Before that, Alarm succeeded." in why
    assert "because" not in why
    debugger.run.seek(before)
    assert debugger.outcomes() == PATROLLING and debugger.board()["alarm"] == 0
    assert "no way to change" in debugger.target.why_not_take(WriteKey)


def test_a_breakpoint_holds_the_program_and_its_result_can_be_forced(start):
    program, debugger = start(), Debugger()
    target = debugger.target
    debugger.break_at(Breakpoint("before_tick", debugger.id_of("Stroll"), FILE))
    debugger.settle()
    program.say("tick")
    debugger.until(lambda: debugger.hit)
    assert program.result(0.05) is None
    assert debugger.board()["seen (in Gate)"] == 2 and "Stroll" not in debugger.outcomes()
    assert debugger.why().startswith("Held before a tick of Stroll")
    debugger.go_on()
    assert program.result() == "RUNNING"
    program.say("tick")
    debugger.until(lambda: debugger.hit)
    target.send(GoOnWith("failure"))
    debugger.break_at()
    debugger.go_on()
    assert program.result() == "FAILURE"
    debugger.until(lambda: debugger.outcomes()["Guard"] == "failure")
    assert "Last within it, Stroll failed." in debugger.why() and "You forced that failure." in debugger.why()
    assert program.tick() == "RUNNING"

    target.send(ForceResult(debugger.id_of("Respond"), "success"))
    debugger.until(lambda: "force" in debugger.kinds())
    assert [program.tick(), program.tick()] == ["SUCCESS"] * 2
    assert "forced it to end in success at every tick" in debugger.why("Respond")
    target.send(ForceResult(debugger.id_of("Respond"), ""))
    debugger.until(lambda: debugger.kinds().count("force") == 2)
    assert program.tick() == "RUNNING"


def test_a_condition_lets_other_ticks_pass_and_an_old_release_cannot_hold_after_one(start):
    program, debugger = start(), Debugger()
    after = Breakpoint("after_tick", debugger.id_of("Stroll"), FILE)
    debugger.break_at(Breakpoint("before_tick", debugger.id_of("Alarm"), FILE, condition="alarm == 1"), after)
    debugger.settle()
    assert "needs BehaviorTree.CPP 4.10" in debugger.target.why_not_break(after)
    program.say("tick")
    debugger.until(lambda: program.result(0))
    assert not debugger.hit and "before_tick" in debugger.kinds()
    program.say("set alarm true\ntick")
    debugger.until(lambda: debugger.hit)
    assert program.result(0.05) is None


def test_pausing_holds_the_root_a_step_is_a_tick_and_leaving_lets_go(start):
    program, debugger = start(), Debugger()
    target = debugger.target
    target.send(ForceResult(debugger.id_of("Stroll"), "failure"))
    target.pause(True)
    debugger.settle()
    program.say("tick\ntick\ntick")
    debugger.until(lambda: target.held)
    assert target.state_words == "Held before a tick of Guard" and not debugger.outcomes()
    target.step()
    debugger.until(lambda: not target.is_stepping)
    assert [program.result(), program.result(0.05)] == ["FAILURE", None]
    target.close()
    assert [program.result(), program.result()] == ["RUNNING"] * 2


def test_an_overflow_is_told_and_the_statuses_are_put_right(start, monkeypatch):
    monkeypatch.setattr("runtime.targets.groot.link._MOST_WAITING", 0)  # As if the window were busy.
    program, debugger = start(wide_xml(40)), Debugger()
    program.tick()
    monkeypatch.undo()
    debugger.until(lambda: debugger.outcomes().get("Last") == "running")
    debugger.settle()
    tree = debugger.tree
    outcomes = [tree.status_of(part).outcome for part in tree.plan.parts.values()]
    assert outcomes == ["running", *["success"] * 40 * 51, "running"]
    assert "lost" in debugger.kinds() and "1,000 transitions" in debugger.target.notices[0]


def test_a_program_that_stalls_dies_and_returns_with_another_tree_loses_nothing(start, monkeypatch, tmp_path):
    monkeypatch.setattr("runtime.targets.btcpp._SILENT_SECONDS", 0.1)
    program, debugger = start(), Debugger()
    target = debugger.target
    program.tick()
    debugger.until(lambda: debugger.outcomes() == PATROLLING and "laps" in debugger.board())
    debugger.break_at(Breakpoint("before_tick", debugger.id_of("Guard"), FILE))
    program.process.send_signal(signal.SIGSTOP)
    debugger.until(lambda: target.state_words == "The program does not answer")
    program.kill()
    debugger.until(lambda: "has gone" in target.state_words)
    assert debugger.outcomes() == PATROLLING and "The program went." in debugger.why()
    last = debugger.run.recording.end_of(debugger.run.recording.end - 1)

    program = start(program_xml('<Sequence name="Other"><Walk name="Leave"/></Sequence>'))
    debugger.until(lambda: target.has_new_project)
    debugger.settle()
    assert program.tick() == "RUNNING"  # The old root's breakpoint has not passed to the new one's uid.
    debugger.until(lambda: debugger.outcomes() == {"Other": "running", "Leave": "running"})
    assert "laps" not in debugger.board()
    monkeypatch.setattr("runtime.targets.btcpp.RETURN_SECONDS", 0)
    program.kill()
    debugger.until(lambda: target.ending == "the program has gone")
    save_recording(path := tmp_path / "both.skulkrec", target.recording, "")
    for run in (debugger.run, Run(read_recording(path), Breakpoints())):
        debugger.run = run
        run.seek(last)
        assert debugger.outcomes() == PATROLLING and debugger.board()["laps"] == 1
        run.seek(run.recording.latest)
        assert list(debugger.outcomes()) == ["Other", "Leave"]


def test_the_command_records_without_a_window(start, skulk, tmp_path):
    start().say("run 0.01")
    status, out, _ = skulk(
        "attach", "--groot", "1667", "--record", path := tmp_path / "a.skulkrec", "--seconds", 0.3
    )
    assert status == 0 and "of 127.0.0.1:1667" in out and read_recording(path).is_whole
    out = skulk("explain", path, "--agent", "program", "--node", "Respond")[1]
    assert "seen (in Gate) = 2" in out and "Last within it, Alarm failed." in out and "Running Stroll" in out
