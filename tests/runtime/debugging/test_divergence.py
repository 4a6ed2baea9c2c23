"""Frames that run differently the second time, and a recording's input in a changed project."""

import json
from pathlib import Path

import pytest

from runtime import Steer, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.recording.files import save_recording
from runtime.recording.recorder import MEGABYTE
from runtime.targets.run import Run
from runtime.world.world import World
from tests.support.extending import add_code, edit, world_in
from tests.support.trees import node, tree

NODE = """
import random, itertools
from time import perf_counter_ns
COUNT, TICKETS = 0, itertools.count()
def counted():
    global COUNT
    COUNT += 1
    return COUNT
class Mine(Task):
    def setup(self): self.rolled, self.source = 0, iter(range(10**6))
    def update(self):
        if self.frame == 70: self.rolled = {}
        if self.frame >= {}: self.mind.keys["out"].set(float({} + self.frame))
        return Status.RUNNING
"""
CAUSES = {
    "random.random()": "Mine uses Python's own dice (random.random, at nodes/mine.py line",
    "random.Random().random()": "Python's own dice (random.Random() with no seed",
    "perf_counter_ns() % 10**9": "Mine uses the wall clock (perf_counter_ns, at",
    "counted()": "Mine uses a module global that has changed (COUNT, at",
    "next(TICKETS)": "a module global that has changed (TICKETS, at",
    "next(self.source)": "Mine.source holds a value of type range_iterator, which cannot be saved",
}


def with_node(folder, roll, shown_from=90, shown="self.rolled"):
    add_code(folder, NODE.format(roll, shown_from, shown))
    keys = {"goal": {"type": "point"}, "out": {"type": "float"}}
    edit(folder, "trees/errand.json", **tree(node("Mine", id="mine"), keys))
    return folder


def played(run, end):
    run = Run(run, Breakpoints()) if isinstance(run, World) else run
    while run.moment.frame < end:
        run.advance()
    return run


def past_of(run, end):
    recording = run.recording
    events = list(recording.events(0, recording.first_in(end)))
    moments = [recording.start_of(frame) for frame in range(0, end, 7)]
    states = [
        (run.snapshot_at(at).agents["thief"].keys, run.snapshot_at(at).agents["north"].at) for at in moments
    ]
    return events, states, recording.times(0, end).tolist()


@pytest.mark.parametrize("roll", CAUSES)
def test_resuming_keeps_the_past_and_names_the_frame_node_attribute_and_cause(starter, roll):
    run = played(world_in(with_node(starter, roll)), 150)
    past = past_of(run, 130)
    assert run.resume(130) and past_of(played(run, 140), 130) == past
    found = run.comparison
    assert (found.frame, found.agent, found.address) == (70, "thief", "mine")
    assert found.lines[0].startswith("the attribute rolled of thief's node Mine (mine): recorded, ")
    assert found.lines[1].count("to differ is in frame 90: ") and CAUSES[roll] in found.lines[2]


def test_an_attribute_that_differs_unseen_is_named_too(starter):
    run = played(world_in(with_node(starter, "random.random()", shown_from=999)), 100)
    assert run.resume(80) and run.comparison.frame == 70 and "attribute rolled" in str(run.comparison)


def test_a_difference_after_the_resume_point_is_named_and_an_unknown_attribute_is_admitted(starter):
    run = played(world_in(with_node(starter, "0", shown="random.random()")), 100)
    assert run.resume(50) and run.comparison is None
    found = played(run, 100).comparison
    assert (found.frame, found.address, found.is_rerun) == (90, "mine", True)
    assert "the attribute is not known" in str(found) and "Mine uses Python's own dice" in str(found)


def test_after_a_divergence_keys_are_the_worlds_and_name_no_recorded_write(starter, tmp_path):
    run = played(world_in(with_node(starter, "random.random()")), 150)
    run.seek_frame(125)
    assert run.tree_snapshot("thief")
    run.resume(130)
    live = run.live.agents["thief"].mind.keys["out"]
    assert run.tree_snapshot("thief").keys["out"].value == live.value
    assert run.recording.event(live.written) is None
    said = [as_text(explain(run.event_index, "thief", run.recording.start_of(at))) for at in (129, 130)]
    assert ["frame 70 ran differently on the way" in text for text in said] == [False, True]
    past = past_of(played(run, 200), 190)
    assert run.resume(190) and run.divergence is None and past_of(run, 190) == past
    save_recording(tmp_path / "a", run.recording, run.target.state_hash())
    again = read_recording(tmp_path / "a")
    assert list(again.events(0, again.first_in(190))) == past[0]
    assert [event.subject for event in past[0] if event.kind == "diverged"] == ["70"]


def test_values_that_round_alike_are_given_exactly(starter):
    run = played(world_in(with_node(starter, "0", shown="random.random() / 1e6")), 100)
    assert run.resume(95) and run.comparison.lines[0].count("out ← 90 (exactly 90.0000") == 2


def test_a_rules_attribute_is_named(starter):
    code = """
        import random
        class Luck(Rule):
            @system("rules")
            def go(self): self.luck = random.random() if self.frame > 9 else 0
    """
    add_code(starter, code)
    edit(starter, "project.json", luck={})
    run = played(world_in(starter), 50)
    assert run.resume(40)
    assert str(run.comparison).startswith(
        "Frame 10 is the first that differs: the attribute luck of the rule luck"
    )
    assert run.comparison.lines[1].startswith("Luck uses Python's own dice")


def test_dice_in_an_expression_function_are_only_suspected(starter):
    code = """
        import random
        @expression_function
        def luck() -> float:
            return random.random()
    """
    add_code(starter, code)
    keys = {"goal": {"type": "point"}, "out": {"type": "float"}}
    edit(starter, "trees/errand.json", **tree(node("Assign", script="out = luck()"), keys))
    run = played(world_in(starter), 20)
    assert run.resume(10) and run.comparison.lines[-1].startswith(
        "Perhaps the cause: luck uses Python's own dice"
    )


def test_verify_names_the_frame_node_and_attribute(starter, skulk, tmp_path):
    for shown_from in (90, 999):
        with_node(starter, "random.random()", shown_from)
        skulk("run", starter, "--trust", "--seconds", 2, "--record", tmp_path / "a")
        status, out, _ = skulk("replay", tmp_path / "a", "--verify", "--trust")
        assert (
            status == 1 and "frame 70 is the first that differs: the attribute rolled of thief's node" in out
        )
        assert "Python's own dice" in out


@pytest.fixture(params=["whole", "latest part"])
def testers_run(starter, tmp_path, request, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    run = played(World(open_project(starter)), 130)
    run.send(Steer("thief", (1, 0)))
    played(run, 200)
    if request.param == "latest part":
        assert run.recording.drop_oldest()
    save_recording(tmp_path / "bug", run.recording, run.target.state_hash())
    return tmp_path / "bug"


def test_a_testers_input_is_played_in_todays_project(starter, skulk, testers_run):
    status, out, _ = skulk("replay", testers_run, "--project", starter)
    assert status == 0 and "to 200 are the same in" in out
    was = json.loads((starter / "archetypes/sentry.json").read_text())["speed"]
    edit(starter, "archetypes/sentry.json", speed=0.5)
    status, out, _ = skulk("replay", testers_run, "--project", starter)
    assert status == 1 and "is the first that differs: recorded, " in out and "north" in out.splitlines()[0]
    assert f"archetypes/sentry.json: speed was {was}, and is 0.5." in out
    assert "Recorded, north at frame" in out and "Now, north at frame" in out


def test_replaying_in_a_project_runs_its_python_only_with_trust_and_needs_the_level(starter, skulk, tmp_path):
    skulk("run", with_node(starter, "1"), "--trust", "--seconds", 2, "--record", tmp_path / "a")
    with_node(starter, "2")
    status, _, err = skulk("replay", tmp_path / "a", "--project", starter)
    assert status == 2 and "--trust" in err
    status, out, _ = skulk("replay", tmp_path / "a", "--project", starter, "--trust")
    assert status == 1 and "frame 90 is the first" in out and "nodes/mine.py has changed." in out
    status, _, err = skulk("replay", tmp_path / "a", "--project", "courtyard")
    assert status == 2 and "yard.json is missing" in err


def test_an_older_recording_is_verified_by_what_it_holds_and_resumes_with_its_past_whole(skulk):
    path = Path(__file__).parents[2] / "samples/recording-2.skulkrec"
    status, out, _ = skulk("replay", path, "--verify")
    assert status == 0 and "Only bodies and events were compared" in out
    run = Run(read_recording(path), Breakpoints())
    past = past_of(run, 200)
    assert run.resume(200) and past_of(played(run, 240), 200) == past and run.comparison is None


def test_old_runs_stay_within_the_cap_and_named_ones_go_last():
    run = played(World(open_project("practice")), 300)
    kept = run.old_runs.keep_copy(run.recording, "bug")
    for frame in range(10, 22):
        run.resume(frame)
        played(run, 130)
    assert [old.name for old in run.old_runs][:2] == ["bug", "Run 6"] and len(run.old_runs) == 9
    run.set_cap(cap := run.size * 2 // 3)
    assert kept in run.old_runs and len(run.old_runs) < 9 and run.size <= cap < MEGABYTE
    run.set_cap(kept.recording.size // 2)
    assert run.old_runs.lost == ["bug"] and kept not in run.old_runs
