"""Scenarios about states and transitions, and their coverage."""

import pytest

from runtime import WriteKey
from runtime.scenarios.keeping import Keeper
from runtime.scenarios.series import Series
from studio.documents.assets import renamed
from tests.support.machines import files, guard, ran, to
from tests.support.scenarios import FILE, all_results, expect, finished
from tests.support.worlds import project

SPOTS = {"time": 0.5, "type": "WriteKey", "agent": "a0", "key": "a", "value": True}


def about(kind, node, **more):
    return {"type": kind, "agent": "a0", "tree": "main", "node": node, **more}


def with_scenario(root, scenario):
    return project([{"at": [2.5, 2.5]}], extra=files(root) | {FILE: scenario})


def expecting(*expectations):
    scenario = {"format": 1, "seconds": 2, "inputs": [SPOTS], "expect": list(expectations)}
    return with_scenario(guard(otherwise="wait"), scenario)


def failures(made):
    series = finished(made)
    assert series.broken == {}
    return all_results(series)[0].failures


@pytest.mark.parametrize(
    ("expectation", "passes"),
    [
        (expect("always", about("state", "Chase"), after=0.5), True),
        (expect("always", about("node", "Chase"), after=0.5), False),
        (expect("never", about("state", "Chase"), about("state", "Patrol")), True),
        (expect("eventually", about("state", "Chase", state="enters"), after=0.6), False),
        (expect("eventually", about("state", "Chase", state="leaves")), False),
        (expect("never", about("transition", "spot")), False),
        (expect("never", about("transition", "flag")), True),
        (
            expect(
                "in_order",
                about("transition", "spot"),
                about("state", "Patrol", state="leaves"),
                about("state", "Chase", state="enters"),
            ),
            True,
        ),
    ],
)
def test_a_scenario_can_expect_states_and_transitions(expectation, passes):
    assert (not failures(expecting(expectation))) == passes


def test_a_transition_that_was_not_taken_is_explained():
    (failure,) = failures(expecting(expect("eventually", about("transition", "flag"))))
    assert failure.expected == "eventually: a0 takes Chase → Rest" and "a0 was in Chase" in failure.happened
    assert "“b” was false when Chase failed" in failure.why


@pytest.mark.parametrize("fact", [about("state", "Guard"), about("transition", "Chase")])
def test_a_part_of_another_kind_is_an_error(fact):
    (problems,) = Series(expecting(expect("never", fact))).broken.values()
    assert f"{fact['type']} of main" in str(problems)


def test_facts_follow_a_renamed_tree():
    made = expecting(expect("eventually", about("transition", "spot"), about("state", "Chase")))
    assert not failures(made.edited(renamed(made, "trees/main.json", "other")))


def test_coverage_names_the_states_never_entered_and_the_transitions_never_taken():
    (tree,) = finished(expecting(expect("never", about("state", "Rest")))).coverage()
    assert (tree.entered, tree.states, tree.taken, tree.transitions, tree.ran) == (2, 3, 1, 4, 3)
    assert {gap.title: gap.lack for gap in tree.gaps} == {
        "Rest": "never entered",
        **dict.fromkeys(["Patrol → Rest", "Chase → Rest", "Chase → Patrol"], "never taken"),
    }


def test_coverage_counts_the_states_and_transitions_that_a_live_edit_brings():
    before = [
        {"file": "trees/main.json", "place": ["root"], "value": {"type": "Wait", "params": {"seconds": 9}}}
    ]
    inputs = [{"time": 0.2, "type": "EditAssets", "before": before}, SPOTS]
    scenario = {
        "format": 1,
        "seconds": 2,
        "inputs": inputs,
        "expect": [expect("never", about("state", "Rest"))],
    }
    (tree,) = finished(with_scenario(guard(otherwise="wait"), scenario)).coverage()
    assert (tree.entered, tree.taken, tree.ran) == (2, 1, 3)


def test_a_kept_test_fails_when_the_same_state_is_reached_by_another_transition():
    run = ran(guard(), 50, (30, WriteKey("a0", "a", True)))
    keeper = Keeper(run.recording, run.live.project, run.recording.end)
    scenario = keeper.kept("a0", 0, keeper.stage.company.specs["a0"].plan.parts, ())
    assert not failures(with_scenario(guard(), scenario))
    other = guard()
    other["children"][0]["decorators"].insert(0, to("Chase", when="a"))
    (failure,) = failures(with_scenario(other, scenario))
    assert "takes Patrol → Chase" in failure.happened
