"""Searching a run with an expression."""

import os
import re

import pytest

from behaviours.expressions.compiling import compile_expression
from behaviours.expressions.tokens import ExpressionError
from runtime import EditAssets, WriteKey, open_project
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.search import ANYONE, Search
from runtime.recording.files import save_recording
from tests.support.random_commands import FRAMES, random_commands
from tests.support.runs import play, run_of
from tests.support.trees import node, tree
from tests.support.worlds import REST, SAMPLES, project

EXAMPLE = "suspicion > 1 and target is unset"
OF_KEYS = ("state == 'searching' and target is unset", "x(shout) > 9 or new == 0", "self.max_health == 50")
OF_THE_WORLD = ("time() % 2 < 0.1 and last_seen is set", "distance(self, 'scout') < 9")


def finished(search):
    while not search.is_done:
        search.read()
    return search


def frames_of(search, agent):
    return [frame for found in search.found[agent] for frame in found]


def checked_frame_by_frame(recording, sources):
    world, holding, compiled = RecordedSnapshot(recording), {source: {} for source in sources}, {}
    for frame in range(recording.first, recording.end + 1):
        for agent in world.go_to(recording.end_of(frame)).agents:
            snapshot = world.tree_snapshot(agent)
            for source in sources if snapshot else ():
                plan = snapshot.plan
                try:
                    if (source, plan) not in compiled:
                        compiled[source, plan] = None
                        functions = world.project.functions
                        compiled[source, plan] = compile_expression(
                            source, "condition", plan.root.scope, functions
                        )
                except ExpressionError:
                    continue
                if compiled[source, plan] and compiled[source, plan].run(snapshot):
                    holding[source].setdefault(agent, []).append(frame)
    return holding


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 2))))
def test_a_search_equals_a_check_of_every_frame_even_if_it_follows_a_growing_run(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    practice = open_project("practice")
    run, sources = run_of(practice, seed=seed), (*OF_KEYS, *OF_THE_WORLD)
    following = [Search(run.recording, source, ANYONE) for source in sources[:3]]
    for until in (1, 59, 60, 61, 200, FRAMES):
        play(run, until, random_commands(seed, practice))
        following = [finished(search) for search in following]
    expected = checked_frame_by_frame(run.recording, sources)
    assert sum(map(bool, expected.values())) >= 3
    for search in (*following, *(finished(Search(run.recording, one, ANYONE)) for one in sources)):
        holding = expected[search.source]
        assert {own: frames_of(search, own) for own in search.found if own and search.found[own]} == holding
        assert frames_of(search, ANYONE) == sorted({frame for own in holding.values() for frame in own})
    for source in OF_KEYS:
        alone = finished(Search(run.recording, source, "west"))
        assert frames_of(alone, ANYONE) == expected[source].get("west", [])


KEYS = {"suspicion": {"type": "float"}, "target": {"type": "actor"}}
POKES = [
    (10, WriteKey("a1", "suspicion", 2)),
    (20, WriteKey("a1", "target", "a0")),
    (90, WriteKey("a0", "suspicion", 1.5)),
    (95, WriteKey("a0", "suspicion", 1)),
]


def suspicious(until=100, commands=POKES, root=REST, **extra):
    files = {"trees/main.json": tree(root, KEYS), **extra}
    return play(run_of(project([{"at": [2, 2]}, {"at": [4, 2]}], extra=files)), until, commands)


def test_a_search_gives_the_next_and_the_previous_stretch_and_for_whom():
    search = finished(Search(suspicious().recording, EXAMPLE, ANYONE))
    assert (search.after(-1), search.after(10), search.after(90)) == (range(10, 20), range(90, 95), None)
    assert (search.before(91), search.before(90), search.before(10)) == (range(90, 95), range(10, 20), None)
    assert (search.agents_at(19), search.agents_at(20), search.agents_at(90)) == (["a1"], [], ["a0"])


def test_a_condition_on_keys_is_worked_out_only_where_they_change(monkeypatch):
    search, poses, go_to = Search(suspicious(1200).recording, EXAMPLE, ANYONE), [], RecordedSnapshot.go_to
    monkeypatch.setattr(RecordedSnapshot, "go_to", lambda *given: poses.append(given) or go_to(*given))
    assert len(finished(search).found[ANYONE]) == 2 and len(poses) < 10


def test_a_key_of_a_subtree_or_one_that_an_edit_has_since_removed_can_be_searched():
    inner = tree(node("Sequence", node("Assign", script="laps = 3"), REST), {"laps": {"type": "int"}})
    edit = EditAssets({"trees/main.json": tree(REST, {})})
    run = suspicious(100, [(40, edit)], node("RunSubtree", tree="inner"), **{"trees/inner.json": inner})
    search = finished(Search(run.recording, "laps == 3", "a0"))
    assert (search.error, search.found["a0"]) == ("", [range(40)])


def test_replay_lists_the_frames_where_an_expression_holds(skulk, tmp_path):
    save_recording(path := tmp_path / "run", suspicious().recording, "")
    assert skulk("replay", path, "--find", EXAMPLE)[:2] == (
        0,
        "It first holds at frame 10 (0.2 s), for a1.\n"
        "a1: frames 10 to 19 (0.2 s to 0.3 s)\na0: frames 90 to 94 (1.5 s to 1.6 s)\n",
    )
    assert "frame 90" in skulk("replay", path, "--find", EXAMPLE, "--agent", "a0")[1]
    never = skulk("replay", path, "--find", "suspicion > 5")
    assert never[:2] == (1, "It never holds for any agent in frames 0 to 100.\n")
    for arguments, error in (
        (["time() > 1 and suspicon > 1"], 'column 16: unknown key "suspicon"; did you mean "suspicion"'),
        (["suspicion >"], "column 12: expected a value"),
        ([""], "column 1: expected a value"),
        ([EXAMPLE, "--agent", "a7"], 'unknown agent "a7"'),
    ):
        status, _, said = skulk("replay", path, "--find", *arguments)
        assert status == 2 and error in said


@pytest.mark.parametrize("sample", ["recording-1", "recording-2"])
def test_a_stored_recording_can_be_searched(skulk, sample):
    status, said, _ = skulk("replay", SAMPLES / f"{sample}.skulkrec", "--find", "time() >= 0.5")
    assert status == 0 and re.match(r"It first holds at frame 30 ", said)
