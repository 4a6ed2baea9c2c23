"""A kept test passes as it is kept, and fails once what it saw is broken."""

import copy
import json
import os
import random

import pytest

from runtime import EditAssets, WriteKey, open_project
from runtime.names.key_renaming import rename_key
from runtime.scenarios.edits import edit_between, renamed_in_edits_too, undone
from runtime.scenarios.keeping import Keeper
from runtime.scenarios.lint import check_with_scenarios
from studio.documents.assets import renamed
from tests.support.damage import damaged
from tests.support.random_commands import FRAMES, random_commands
from tests.support.runs import play, run_of
from tests.support.scenarios import FILE, all_results, expect, fact, finished, practice, result_of, runs
from tests.support.trees import node, stub, tree, when
from tests.support.worlds import REST, SAMPLES, STARTER, project

MAIN = "trees/main.json"


def kept(run, today, agent="a0", first=0, nodes=None, keys=()):
    keeper = Keeper(run.recording, today, run.recording.end)
    nodes = keeper.stage.company.specs[agent].plan.parts if nodes is None else nodes
    return keeper.kept(agent, first, nodes, keys)


def failures(today, scenario):
    series = finished(today.edited({FILE: scenario}))
    assert series.broken == {}
    (result,) = all_results(series)
    return [result.error] if result.error else [one.happened for one in result.failures]


def searching(count=3, frames=10, result="success", abort="both", step=1, pace=0.01):
    """One long top-level branch, in which everything else happens."""
    look = node("Sequence", stub("look", frames, result, on=[node("ForceSuccess")]), id="loop")
    look["decorators"] = [node("Loop", count=count)]
    tally = node("Assign", id="tally", script=f"n += {step}")
    react = node("Selector", stub("duck", on=[when("a", abort)]), stub("stand"), id="react")
    drift = node("Assign", id="drift", script=f"x += {pace}", on=[node("Loop")])
    both = node("Parallel", node("Sequence", look, tally, react, id="main"), drift, id="search")
    return tree(node("Selector", both, REST, id="top"))


def project_of(document):
    return project([{"at": [2, 2]}], extra={MAIN: document})


POKE = (100, WriteKey("a0", "a", True))


@pytest.mark.parametrize(
    "bug, keys, said",
    [
        ({"count": 4}, (), "a0's look succeeds, though no step was left"),
        ({"count": 2}, (), "though step"),
        ({"frames": 25}, (), "had not come"),
        ({"result": "failure"}, (), "a0's look fails, though step"),
        ({"abort": "none"}, (), "(a0 runs duck at 1.7 s) had not come"),
        ({"step": 2}, ("n",), "a0's n has another value"),
        ({"pace": 0.02}, ("x",), "it was so"),
    ],
)
def test_a_kept_test_fails_on_a_change_deep_inside_one_branch_or_to_a_ticked_key(bug, keys, said):
    today = project_of(searching())
    run = play(run_of(today), 180, [POKE])
    scenario, broken = kept(run, today, keys=keys), project_of(searching(**bug))
    assert failures(today, scenario) == []
    assert said in "\n".join(failures(broken, scenario))
    assert failures(broken, kept(run, today, nodes=["top", "search", "rest"])) == [], "it is not ticked"


def test_a_fix_made_live_is_replayed_at_its_frame_and_is_not_put_back_once_it_is_taken_out():
    buggy, fixed = project_of(searching(abort="none")), project_of(searching())
    run = play(run_of(buggy), 240, [POKE, (150, EditAssets({MAIN: searching()}))])
    scenario = kept(run, fixed)
    assert scenario["inputs"][1] == {
        "time": 2.5,
        "type": "EditAssets",
        "before": [
            {
                "file": MAIN,
                "place": ["root", "children", "search", "children", "main", "children", "react", "children",
                          "duck", "decorators", 0, "params", "abort"],
                "value": "none",
            }
        ],
    }  # fmt: skip
    assert failures(fixed, scenario) == []
    assert "(a0 runs duck at 2.5 s) had not come" in "\n".join(failures(buggy, scenario))
    rewritten = project_of(tree(node("Selector", node("Sequence", REST, id="search"), id="top")))
    problems = check_with_scenarios(rewritten.edited({FILE: scenario}))
    assert any(
        "inputs[1].before[0]: trees/main.json no longer has this place" in str(one) for one in problems
    )


def test_a_kept_test_that_is_damaged_is_reported_or_runs_and_never_crashes():
    fixed, rng = project_of(searching()), random.Random(1)
    run = play(run_of(project_of(searching(step=5, count=1))), 20, [(9, EditAssets({MAIN: searching()}))])
    scenario = kept(run, fixed, nodes=["main", "loop"], keys=["n"]) | {"seconds": 0.5}
    for _ in range(int(os.environ.get("SKULK_SEEDS", 60))):
        damaged(broken := copy.deepcopy(scenario), rng)
        series = finished(fixed.edited({FILE: broken}))
        assert series.broken or all(not result.error for result in all_results(series))


def test_a_kept_edit_follows_a_renamed_tree_and_key():
    fixed = project_of(searching())
    run = play(run_of(project_of(searching(step=5))), 90, [(60, EditAssets({MAIN: searching()}))])
    today = fixed.edited({FILE: kept(run, fixed, keys=["n"])})
    today = today.edited(renamed_in_edits_too(today, lambda one: rename_key(one, MAIN, "n", "laps")))
    today = today.edited(renamed(today, MAIN, "hunt"))
    (old,) = today.documents[FILE]["inputs"][0]["before"]
    assert (old["file"], old["value"]) == ("trees/hunt.json", "laps += 5")
    assert failures(today, today.documents[FILE]) == []


def test_a_run_is_reproduced_though_the_project_was_edited_after_it():
    run, today = play(run_of(project_of(searching())), 120), project_of(searching(count=5))
    assert Keeper(run.recording, today, 120).lacks_an_edit
    assert failures(today, kept(run, today)) == []


def test_a_run_that_does_not_replay_is_not_kept():
    today = project_of(searching())
    run = play(run_of(today), 20)
    run.live.agents["a0"].mind.keys["a"].set(True)  # As a project's own Python might, by chance.
    with pytest.raises(ValueError, match="a0 does something else in frame 32"):
        kept(play(run, 60), today)


def test_a_branch_that_is_idle_or_loops_for_hundreds_of_steps_passes_as_kept():
    idle = node("Sequence", stub("never", on=[when("a")]), id="idle", on=[node("ForceSuccess"), node("Loop")])
    today = project_of(tree(node("Parallel", idle, stub("tick", 1, on=[node("Loop")]))))
    scenario = kept(play(run_of(today), 450), today, first=6, keys=["a"])
    assert max(len(one["that"]) for one in scenario["expect"]) > 190 and failures(today, scenario) == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 4))))
def test_any_run_with_pokes_and_edits_passes_as_kept(seed):
    run = play(run_of(practice(), seed=seed), FRAMES, random_commands(seed, practice()))
    today = run.live.project
    before, lost = undone(today, edit_between(practice(), today))
    assert (before.documents, lost) == (practice().documents, [])
    keeper = Keeper(run.recording, today, FRAMES)
    company = keeper.stage.company
    scenario = keeper.kept(
        "west", 60 * seed % FRAMES, company.specs["west"].plan.parts, company.keys_of("west")
    )
    assert failures(today, scenario) == []


@pytest.mark.parametrize(
    "steps, happened",
    [
        ([runs("chase", time=1.2), runs("chase", state="aborted", time=2)], None),
        ([runs("chase")], "guard's Chase is aborted, though no step was left"),
        ([runs("chase", time=1.9)], "step 1 (guard runs Chase at 1.9 s) came too soon"),
        ([runs("chase", time=0.2)], "step 1 (guard runs Chase at 0.2 s) had not come"),
        ([runs("chase"), runs("chase", state="aborted"), runs("chase")], "step 3 (guard runs Chase) had not"),
        ([fact("key", key="target", test="unset")], "guard's target is set, though no step was left"),
    ],
)
def test_an_exact_order_allows_nothing_else_and_keeps_time(steps, happened):
    found = result_of(expect("exactly", *steps)).failures
    assert happened in found[0].happened if happened else not found


def test_the_sample_of_a_kept_test_still_passes_and_needs_its_edit():
    sample, starter = json.loads((SAMPLES / "scenario-1-kept.json").read_text()), open_project(STARTER)
    assert failures(starter, sample) == []
    assert failures(starter, sample | {"inputs": []}) != []
