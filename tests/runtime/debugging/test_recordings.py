"""Recordings as files, and the commands that make and read them."""

import json
import random
import shutil

import msgspec
import pytest

from behaviours import BadInput
from behaviours.assets import limits
from behaviours.trace import files
from runtime import open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.recording.files import save_recording
from runtime.targets.run import Run
from runtime.world.movement import Movement
from runtime.world.world import World
from tests.support.random_commands import FRAMES, random_commands
from tests.support.runs import play, run_of, why, with_header
from tests.support.worlds import SAMPLES, STARTER

OWN_NODE = """
from pathlib import Path
from py_trees.common import Status
from behaviours import Key, Task, key_param, param, state
Path(MARK).touch()

class Count(Task):
    "Counts."
    label = "by {step}"
    step: float = param(1.0, doc="What to add.")
    into: Key = key_param(doc="The total.", writes=True)

    def update(self):
        self.into.set(self.into.value + self.step)
        return Status.RUNNING
"""


@pytest.fixture(scope="module")
def edited_run(tmp_path_factory):
    """A file, and the run that it was saved from."""
    project, path = open_project("practice"), tmp_path_factory.mktemp("runs") / "édité.skulkrec"
    run = play(run_of(project, seed=4), FRAMES, random_commands(4, project))
    save_recording(path, run.recording, run.live.state_hash())
    return path, run


def test_recording_changes_nothing_and_the_file_needs_no_project(skulk, starter, tmp_path):
    path = tmp_path / "run.rec"
    plain, recorded = (
        json.loads(skulk("run", starter, "--json", *more)[1]) for more in ((), ("--record", path))
    )
    assert plain | {"step_ms": 0} == recorded | {"step_ms": 0}
    shutil.rmtree(starter)
    status, out, _ = skulk("replay", path, "--verify")
    assert status == 0 and plain["state_hash"] in out
    status, out, _ = skulk("explain", path, "--agent", "north", "--frame", 600)
    assert status == 0 and out.startswith("north at frame 600 (10.0 s)") and "because" in out


def test_a_run_with_edits_verifies_and_is_viewed_without_simulating(skulk, edited_run, monkeypatch):
    path, run = edited_run
    assert skulk("replay", path, "--verify")[0] == 0
    monkeypatch.setattr(World, "step", None)
    viewed = Run(read_recording(path), Breakpoints())
    for frame in range(0, FRAMES, 41):
        run.seek_frame(frame)
        viewed.seek_frame(frame)
        assert viewed.snapshot.project.documents == run.snapshot.project.documents
        assert [why(viewed, own) for own in viewed.snapshot.agents] == [
            why(run, own) for own in run.snapshot.agents
        ]


def test_a_file_can_be_resumed(edited_run):
    viewed = Run(read_recording(edited_run[0]), Breakpoints())
    viewed.resume(123)
    assert play(viewed, FRAMES).live.state_hash() == edited_run[1].live.state_hash()


def test_verify_names_the_first_frame_that_differs(skulk, edited_run, monkeypatch):
    def nudging(movement):
        move(movement)
        if movement._world.frame == 76:
            movement._bodies["x"][1] += 0.01

    move = Movement.move
    monkeypatch.setattr(Movement, "move", nudging)
    status, out, _ = skulk("replay", edited_run[0], "--verify")
    assert status == 1 and "frame 77 is the first that differs: recorded, west is at" in out


def test_verify_sees_another_seed(skulk, edited_run, tmp_path):
    status, out, _ = skulk(
        "replay", with_header(edited_run[0], tmp_path / "a", seed=5, release="0.0.1"), "--verify"
    )
    assert status == 1 and "frame 0 is the first" in out and "recorded by Skulk 0.0.1" in out


def test_a_file_cut_short_or_damaged_opens_up_to_where_it_is_whole(skulk, edited_run, tmp_path):
    data, path, rng, ends = edited_run[0].read_bytes(), tmp_path / "cut", random.Random(0), set()
    for cut in [*range(0, 40, 7), *rng.sample(range(len(data)), 30)]:
        for damaged in (data[:cut], data[:cut] + bytes([data[cut] ^ 0x10]) + data[cut + 1 :]):
            path.write_bytes(damaged)
            try:
                recording = read_recording(path)
            except BadInput as error:
                assert str(path) in str(error)
            else:
                ends.add(recording.end)
                assert recording.is_whole <= (recording.end == FRAMES)
    assert len(ends) > 6
    path.write_bytes(data[: len(data) // 2])
    status, _, error = skulk("replay", path, "--verify")
    assert status == 0 and f"whole up to frame {read_recording(path).end}" in error
    assert skulk("explain", path, "--agent", "west", "--frame", 60)[0] == 0


def test_one_whose_start_was_dropped_verifies_from_where_it_begins(skulk, tmp_path, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    run = play(run_of(open_project("practice")), 1000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", run.size * 3 // 4)
    first = save_recording(tmp_path / "a", run.recording, run.live.state_hash())
    assert (
        first > 0
        and f"frames {first} to 1,000 are the same" in skulk("replay", tmp_path / "a", "--verify")[1]
    )
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 9000)
    assert f"unpacks to more than {files._LIMIT}" in skulk("explain", tmp_path / "a", "--agent", "west")[2]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("--agent", "nort"), 'did you mean "north"'),
        (("--agent", "north", "--frame", 501), "holds frames 0 to 500"),
        (("--agent", "north", "--frame", -1), "holds frames 0 to 500"),
        (("--agent", "west", "--frame", 0, "--node", "Chace"), 'unknown node "Chace"'),
        (("--agent", "west", "--frame", 0, "--node", "Wait"), "fits several nodes"),
        (("--agent", "west", "--see", "ghost"), 'unknown agent "ghost"'),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(skulk, edited_run, arguments, cause):
    status, _, error = skulk("explain", edited_run[0], *arguments)
    assert status == 2 and cause in error and str(edited_run[0]) in error


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"format": 3}, "newer than this release reads"),
        ({"documents": {"../evil.json": {}}}, "no file of a project"),
        ({"sources": {"nodes/../../evil.py": ""}}, "no file of a project"),
        ({"level": 3}, "damaged"),
        ({"level": "cellar"}, "cellar"),
    ],
)
def test_a_header_that_does_not_fit_is_refused(skulk, edited_run, tmp_path, changes, cause):
    status, _, error = skulk(
        "explain", with_header(edited_run[0], tmp_path / "a", **changes), "--agent", "west"
    )
    assert status == 2 and cause in error


def test_chunks_that_do_not_fit_together_are_refused(edited_run, tmp_path, monkeypatch):
    recording = read_recording(edited_run[0])
    recording.chunks[2] = msgspec.structs.replace(edited_run[1].recording.chunks[2], moves=b"")
    with monkeypatch.context() as patch:
        patch.setattr(files, "record_of", lambda chunk: getattr(chunk, "record", chunk))  # As memory has it.
        save_recording(tmp_path / "a", recording, "")
    with pytest.raises(BadInput, match="the part from frame 120 does not fit"):
        read_recording(tmp_path / "a")
    del recording.chunks[2]
    save_recording(tmp_path / "a", recording, "")
    with pytest.raises(BadInput, match="the part from frame 180 does not fit"):
        read_recording(tmp_path / "a")


def test_other_files_are_neither_read_nor_overwritten(skulk, starter, tmp_path):
    other = starter / "project.json"
    before = other.read_bytes()
    assert "not a Skulk recording" in skulk("replay", other, "--verify")[2]
    assert "does not exist" in skulk("replay", tmp_path / "none", "--verify")[2]
    assert (
        "is not overwritten" in skulk("run", starter, "--record", other)[2] and other.read_bytes() == before
    )
    status, _, error = skulk("run", starter, "--record", tmp_path / "no/folder")
    assert status == 2 and "cannot be written" in error


def test_a_projects_own_python_is_shown_and_runs_only_when_trusted(skulk, starter, tmp_path):
    mark, path = tmp_path / "ran", tmp_path / "a"
    (starter / "nodes").mkdir()
    (starter / "nodes/count.py").write_text(OWN_NODE.replace("MARK", repr(str(mark))), "utf-8")
    root = {"type": "Count", "params": {"into": "total", "step": 2}}
    keys = {"total": {"type": "float"}, "goal": {"type": "point"}}
    (starter / "trees/errand.json").write_text(json.dumps({"keys": keys, "root": root}))
    assert skulk("run", starter, "--trust", "--seconds", 1, "--record", path)[0] == 0
    shutil.rmtree(starter)
    mark.unlink()
    out = skulk("explain", path, "--agent", "thief", "--frame", 9)[1]
    assert "total = 20" in out and "Running Count (by 2)" in out
    status, _, error = skulk("replay", path, "--verify")
    assert status == 2 and "--trust" in error and not mark.exists()
    assert skulk("replay", path, "--verify", "--trust")[0] == 0 and mark.exists()


def test_a_recording_in_format_1_can_still_be_viewed(skulk):
    path = SAMPLES / "recording-1.skulkrec"
    assert read_recording(path).project.documents == open_project(STARTER).documents
    out = skulk("explain", path, "--agent", "north", "--frame", 230)[1]
    assert "north saw thief" in out and "patience = 2" in out
