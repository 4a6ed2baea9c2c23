"""A recording declares what it holds, so it opens where the code that made it is missing."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from behaviours import BadInput
from behaviours.custom.stand_ins import declarations_of
from runtime import World, open_project
from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from runtime.debugging.lanes import Lane
from runtime.debugging.reading import read_recording
from runtime.debugging.sentences import told
from runtime.project.own_code import built_in_nodes
from runtime.recording.files import save_recording
from runtime.targets.run import Run
from tests.support.extending import add_code, add_examples, edit
from tests.support.foreign import FRAMES, PING_FRAME, write_foreign
from tests.support.runs import play, run_of, why, with_header
from tests.support.trees import node, stub, tree
from tests.support.worlds import SAMPLES

ROOT = Path(__file__).parents[3]
# Prints what `skulk` does for each list of arguments, and then which slow libraries were loaded.
COMMANDS = """
import json, sys
from studio.cli.app import main
for arguments in json.loads(sys.argv[1]):
    sys.argv = ["skulk", *arguments]
    try:
        main()
    except SystemExit as stopped:
        print("status", stopped.code or 0, flush=True)
print("loaded", [name for name in ("numba", "PySide6") if name in sys.modules])
"""


def in_another_process(*commands, install=ROOT):
    arguments = json.dumps([[str(word) for word in command] for command in commands])
    code = f"import sys; sys.path.insert(0, {str(install)!r})\n{COMMANDS}"
    done = subprocess.run([sys.executable, "-c", code, arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def saved(run, path):
    save_recording(path, run.recording, run.target.state_hash())
    return path


@pytest.fixture
def foreign(tmp_path):
    return write_foreign(tmp_path / "drones.skulkrec")


def test_another_programs_recording_is_explained_in_its_own_words(skulk, foreign):
    assert "No level, seed 0: frames 0 to 60" in skulk("explain", foreign)[1]
    status, out, _ = skulk("explain", foreign, "--agent", "drone")
    assert status == 0 and "Keys: alarm = true" in out and "Running Hunt (at 5 m)" in out
    assert "Hunt took over from Hover" in out and "drone's radar set alarm to true" in out
    assert "drone picked up raider." in out and "“Docked” refused" in out
    assert "facing" not in out and "Nothing in its tree or senses writes" not in out


def test_a_function_whose_code_is_missing_is_never_given_a_value(foreign):
    point = Breakpoint("stimulus", "ping", condition="threat() > 1")
    run = Run(read_recording(foreign), Breakpoints([point]))
    flee = run.tree_snapshot("drone").plan.parts["flee"].decorators[0]
    assert run.tree_snapshot("drone").admits(flee) is False, "alarm decides it"
    hit = next(filter(None, (run.advance() for _ in range(FRAMES))))
    assert hit.event.frame == PING_FRAME and "the code of threat() is not loaded" in hit.trouble
    run.seek_frame(FRAMES)
    assert run.tree_snapshot("drone").admits(flee) is None and "threat() is" not in why(run, "drone")


def test_its_events_and_columns_are_as_it_declares_and_its_wording_stays_text(foreign):
    run = Run(read_recording(foreign), Breakpoints())
    lane, recording = Lane(run.event_index, "drone"), run.recording
    lane.catch_up()
    assert [one.name for one in lane.stretches] == ["Hover", "Hunt"]
    assert told(lane.marks[0], run.event_index) == ("picks up raider {it.__class__}", "dim")
    assert recording.pose(5)["fuel"].tolist() == [80] and recording.timed == ("physics",)


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({}, "it has no level to run"),
        ({"level": "sky", "features": ["volcanoes"]}, "needs the feature volcanoes, the node type Priority"),
    ],
)
def test_resuming_says_what_it_lacks(skulk, foreign, changes, cause):
    documents = read_recording(foreign).project.documents | {
        "levels/sky.json": {"generator": {"type": "sky"}}
    }
    write_foreign(foreign, documents=documents, **changes)
    run = Run(read_recording(foreign), Breakpoints())
    assert not (run.target.can_step or run.target.can_edit or run.target.can_resume or run.snapshot.has_level)
    with pytest.raises(BadInput, match=cause):
        run.resume(10)
    status, _, error = skulk("replay", foreign, "--verify")
    assert (
        status == 2 and cause in error and "Running Hunt" in skulk("explain", foreign, "--agent", "drone")[1]
    )


def test_a_run_that_changed_tiles_opens_without_its_level(skulk, tmp_path):
    path = with_header(SAMPLES / "recording-2.skulkrec", tmp_path / "a", level=None)
    assert "Agents at the end: north, thief" in skulk("explain", path)[1]


def test_a_built_in_type_stands_for_its_own_declaration_and_for_no_other():
    catalog = built_in_nodes()
    declared = declarations_of(catalog)
    assert all(declared[name].fits(cls) for name, cls in catalog.items())
    declared["Wait"].params.append({"name": "patience"})
    next(one for one in declared["KeyTest"].params if one["name"] == "test")["types"][0]["values"] += ("odd",)
    assert not declared["Wait"].fits(catalog["Wait"]) and not declared["KeyTest"].fits(catalog["KeyTest"])


def test_a_projects_own_sense_and_function_are_shown_untrusted_and_run_only_once_trusted(
    skulk, starter, tmp_path
):
    add_examples(starter, "smell")
    add_code(starter, "@expression_function\ndef nerve() -> float:\n    return 2.5")
    root = node("Selector", stub("dare", on=[node("Check", condition="nerve() > 3")]), stub("lurk"))
    edit(starter, "trees/errand.json", **tree(root, {"goal": {"type": "point"}}))
    edit(starter, "archetypes/guard.json", smell={})
    run = play(run_of(open_project(starter, trust=True)), 20)
    assert "nerve() is 2.5" in why(run, "thief")
    recording = read_recording(path := saved(run, tmp_path / "a"))
    assert recording.kinds["smell"] == run.recording.kinds["smell"]
    out = skulk("explain", path, "--agent", "thief")[1]
    assert "“nerve() > 3” refused dare: nerve() was 2.5." in out and "Running lurk" in out
    assert "its own Python (nerve), which is not trusted" in skulk("replay", path, "--verify")[2]
    assert skulk("replay", path, "--verify", "--trust")[0] == 0


def test_a_dungeons_recording_is_explained_by_an_install_without_the_rpg(tmp_path):
    run, install = play(Run(World(open_project("dungeon"), "caves"), Breakpoints()), 30), tmp_path / "install"
    path, agent = saved(run, tmp_path / "a"), next(one for one in run.snapshot.agents.values() if one.task)
    for package in ("behaviours", "levels", "runtime", "studio"):
        shutil.copytree(
            ROOT / package, install / package, ignore=shutil.ignore_patterns("rpg", "*.nb?", "examples")
        )
    out, error = in_another_process(
        ("explain", path, "--agent", agent.id), ("replay", path, "--verify"), install=install
    )
    assert f"Running {agent.task}" in out and "status 0\nstatus 2" in out
    assert "running it again needs the feature rpg" in error


def test_explain_loads_neither_numba_nor_qt_and_says_the_same(starter, tmp_path):
    near = node("RunQuery", id="pick", query="near", into="goal")
    hidden = stub("wave", on=[node("CanSee", target="north", by="sight", want=False, abort="lower_priority")])
    root = node("Selector", hidden, node("Sequence", near, node("MoveTo", goal={"key": "goal"})))
    edit(starter, "trees/errand.json", **tree(root, {"goal": {"type": "point"}}))
    edit(starter, "queries/near.json", generator={"type": "ring", "radius": 2}, tests=[])
    edit(starter, "archetypes/runner.json", sight={"range": 100, "half_angle": 180, "attitude": "friendly"})
    run = play(run_of(open_project(starter)), 10)
    run.seek(run.recording.end_of(5))
    path = saved(run, tmp_path / "a")
    out, _ = in_another_process(
        ("explain", path), ("explain", path, "--agent", "thief", "--frame", 5, "--see", "north")
    )
    assert why(run, "thief", entity="north") in out and out.endswith("loaded []\n")
    assert "Cannot see north" in out and "“not sight to north” is false" in out and "near picked" in out


@pytest.mark.parametrize("sample", ["recording-1.skulkrec", "recording-2.skulkrec"])
def test_each_formats_sample_opens_whole_and_resumes(sample):
    run = Run(read_recording(SAMPLES / sample), Breakpoints())
    run.seek_frame(231)
    assert run.recording.is_whole and "north saw thief" in why(run, "north")
    assert "rules" in run.recording.timed and run.recording.times(0, 60).shape == (60, 9)
    place = run.snapshot_at(run.recording.start_of(0)).agents["north"].at
    assert run.resume(0) and run.snapshot.agents["north"].at == pytest.approx(place)
