"""A game's own runner, recorded with `behaviours` alone and read by the debugger."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from py_trees.common import Status

from behaviours import BadInput, Key, PolledCondition, Runner, Task, host_of, key_param, load_tree, state
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from runtime.snapshots.recording import Recording
from tests.support.trees import node, part, stub, tree, when

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 2)))
KEYS = {"alarm": {"type": "bool", "scope": "team"}, "n": {"type": "int"}, "bad": {"type": "bool"}}


class Work(Task):
    count: Key = key_param(doc="What it counts in.", writes=True)
    turns: int = state(0)

    def update(self):
        self.turns += 1
        if self.turns % 7 == 0:
            self.count.set(self.count.value + 1)
        return Status.RUNNING if self.turns % 20 else Status.SUCCESS

    def progress(self):
        return f"{self.turns} turns"


class Break(Task):
    def update(self):
        return 1 / 0


class IsFed(PolledCondition):
    def check(self):
        return host_of(self) != "hungry"


def guard(pause=9):
    return tree(
        node(
            "Selector",
            stub("Hide", pause, on=[when("alarm", "both")]),
            node("Break", id="break", on=[when("bad", "both")]),
            node("RunSubtree", id="job", tree="job"),
            id="top",
        ),
        KEYS,
    )


@pytest.fixture
def trees(tmp_path):
    job = node(
        "Sequence", node("Work", id="work", count="n", on=[part("IsFed")]), stub("Rest", 5), id="round"
    )
    for name, document in {"guard": guard(), "job": tree(job, KEYS)}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(document))
    return {name: load_tree(tmp_path / f"{name}.json", [Work, Break, IsFed]) for name in ("guard", "job")}


class Kept:
    """A sink that keeps what it is given."""

    def begin(self, header):
        self.header, self.chunks = header, []

    def add(self, chunk):
        chunk.check(self.chunks[-1] if self.chunks else None)
        self.chunks.append(chunk)

    def end(self):
        pass


def play(runner, trees, dice):
    """Whatever a game or a debugger may do between two frames."""
    agents, roll = list(runner.agents.values()), dice.random()
    if roll < 0.06 or not agents:
        if (own := f"g{dice.randrange(6)}") not in runner.agents:
            runner.add(own, trees[dice.choice(["guard", "job"])], team=dice.choice("ab"))
    elif roll < 0.08:
        runner.remove(dice.choice(agents))
    elif roll < 0.12:
        dice.choice(agents).keys[dice.choice(["alarm", "bad"])] = dice.random() < 0.4
    elif roll < 0.14:
        assert not runner.apply({"type": "WriteKey", "agent": agents[0].id, "key": "n", "value": 99})
    elif roll < 0.15:
        edit = {"trees/guard.json": guard(dice.randrange(1, 30))}
        assert not runner.apply({"type": "EditAssets", "documents": edit})
    elif roll < 0.3:
        runner.view.body(dice.choice([*runner.agents, "player"]), (dice.randrange(-900, 900), 7))
    elif roll < 0.4:
        runner.flush()


def seen(runner):
    return {
        own: (
            dict(agent.keys),
            agent.running,
            [one.progress() for one in agent._mind.running() if isinstance(one, Work)],
        )
        for own, agent in runner.agents.items()
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_each_recorded_frame_is_as_it_was_live(trees, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    monkeypatch.setattr("behaviours.embedding.roll._MOST_GONE", 0)
    runner, dice, live, late = Runner(seed), random.Random(seed), {}, Kept()
    for _ in range(50):
        play(runner, trees, dice)
        runner.step()
    with runner.record(tmp_path / "run.skulkrec"):
        for turn in range(400):
            play(runner, trees, dice)
            if turn == 170:
                runner.subscribe(late)
            live[runner.frame] = seen(runner)
            runner.step()
    runner.unsubscribe(late)
    whole = read_recording(tmp_path / "run.skulkrec")
    assert (whole.first, whole.end, whole.is_whole) == (50, 450, True)
    for recording in (whole, Recording(whole.project, None, seed, late.chunks, late.header)):
        past, frames = RecordedSnapshot(recording), range(recording.first, recording.end)
        for frame in (*frames, *dice.sample(frames, 20)):
            past.go_to(recording.start_of(frame))
            found = {}
            for own, agent in past.agents.items():
                running = list((shown := agent.tree_snapshot).running())
                told = [shown.progress(one) for one in running if one.name == "Work"]
                found[own] = agent.keys, [one.name for one in running], told
            assert found == live[frame], frame


def test_being_recorded_does_not_change_a_run(trees):
    def events(sink):
        runner, dice = Runner(), random.Random(3)
        if sink:
            runner.subscribe(sink)
        for _ in range(300):
            play(runner, trees, dice)
            runner.step()
        return list(runner.events())

    assert events(Kept()) == events(None)


def test_why_tells_of_the_games_writes_its_conditions_and_its_exceptions(skulk, trees, tmp_path):
    runner, path = Runner(), tmp_path / "run.skulkrec"
    with runner.record(path):
        ann, bob = runner.add("ann", trees["guard"], team="a"), runner.add("bob", trees["guard"])
        runner.add("cy", trees["job"], "hungry")
        runner.step(30)
        ann.keys["alarm"] = bob.keys["bad"] = True
        runner.step(2)
    status, out, _ = skulk("explain", path, "--agent", "ann")
    assert status == 0 and "Hide took over" in out and "he game set alarm to true" in out
    out = skulk("explain", path, "--agent", "bob")[1]
    assert "ZeroDivisionError" in out and "test_recorded_runners.py, line" in out
    assert "Is Fed" in skulk("explain", path, "--agent", "cy")[1]


def test_commands_that_cannot_be_carried_out_say_why_and_change_nothing(trees):
    runner = Runner()
    agent = runner.add("ann", trees["guard"])
    runner.step(3)
    before, poke = seen(runner), {"type": "WriteKey", "agent": "ann", "key": "n", "value": 1}
    for command, reason in [
        ({"type": "Teleport"}, 'unknown command "Teleport"'),
        ({"type": "WriteKey"}, "agent"),
        (poke | {"agent": "anne"}, 'did you mean "ann"'),
        (poke | {"key": "self"}, "unknown key"),
        (poke | {"value": "many"}, "expected a whole number"),
        ({"type": "EditAssets", "documents": {"trees/job.json": None}}, "job.json is missing"),
        ({"type": "EditAssets", "documents": {"trees/job.json": tree(node("Wok"))}}, "Wok"),
        ({"type": "EditAssets", "documents": {"trees/job.json": {"format": 9}}}, "newer"),
    ]:
        assert reason in runner.apply(command)
    assert seen(runner) == before
    assert not runner.apply({"type": "EditAssets", "documents": {"trees/job.json": tree(stub("Nap"), KEYS)}})
    later = runner.add("bob", trees["job"])
    runner.step()
    assert agent.running[-1] == later.running[-1] == "Nap"


def test_a_game_that_dies_leaves_a_file_that_opens(trees, tmp_path):
    (tmp_path / "idle.json").write_text(json.dumps(tree(stub("Idle"))))
    code = """import os, sys
from behaviours import Runner, load_tree
runner = Runner()
runner.add("ann", load_tree(sys.argv[1] + "/idle.json"))
with runner.record(sys.argv[1] + "/dead.skulkrec"):
    runner.step(150)
    runner._recorder.sinks[0]._writer.wait()
    assert not {"PySide6", "numba", "levels", "runtime", "studio"} & sys.modules.keys()
    os._exit(9)"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 9
    recording = read_recording(tmp_path / "dead.skulkrec")
    assert (recording.end, recording.is_whole) == (120, False)


def test_an_interruption_inside_a_frame_ends_the_file_with_that_frame(tmp_path):
    class Quit(Task):
        def update(self):
            sys.exit()

    (tmp_path / "quit.json").write_text(json.dumps(tree(node("Sequence", stub("Idle", 5), node("Quit")))))
    runner = Runner()
    runner.add("ann", load_tree(tmp_path / "quit.json", [Quit]))
    with pytest.raises(SystemExit), runner.record(tmp_path / "run.skulkrec"):
        runner.step(60)
    recording = read_recording(tmp_path / "run.skulkrec")
    assert RecordedSnapshot(recording).go_to(recording.latest).agents["ann"].task == "Quit"


def test_a_recording_replaces_no_other_kind_of_file(trees, tmp_path):
    runner = Runner()
    for path, cause in (("guard.json", "not a recording"), ("gone/run.skulkrec", "cannot be written")):
        with pytest.raises(BadInput, match=cause), runner.record(tmp_path / path):
            pass
    assert json.loads((tmp_path / "guard.json").read_text()) == guard() and not runner.view.is_watched


def test_the_sample_whose_events_have_no_index_opens_whole():
    recording = read_recording(Path(__file__).parents[2] / "samples" / "recording-2-runner.skulkrec")
    assert (recording.first, recording.end, recording.is_whole) == (10, 160, True)
    assert len(list(recording.events(0, recording.latest.event))) == 160
    states = [(one.frame, one.detail) for one in recording.events(0, 244, "north") if one.subject == "state"]
    assert states == [(60, "alert"), (100, "calm"), (100, "searching")]
    past = RecordedSnapshot(recording).go_to(recording.start_of(70))
    assert past.agents["north"].keys["target"] == "scout" and past.entities["scout"].at == (12, 1.5)
    assert {("north", "cones"), ("north", "path"), ("", "walls ")} <= past.reported.groups.keys()
    north = past.go_to(recording.latest).agents["north"]
    assert "scout" not in past.entities and north.at == pytest.approx((8.96724, 1.40270), abs=1e-4)
    assert [one.name for one in north.tree_snapshot.running()][-3:] == ["Look around", "Look around", "Wait"]
