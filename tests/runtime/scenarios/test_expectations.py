import json

from runtime import open_project
from runtime.scenarios.staging import stage_of
from tests.support.scenarios import (
    FILE,
    GUARD,
    STEPS_OUT,
    all_results,
    expect,
    fact,
    finished,
    practice,
    project_with,
    result_of,
    runs,
    scenario,
)
from tests.support.trees import KEYS, node, stub, tree, when
from tests.support.worlds import SAMPLES, STARTER

SAW, LOST = fact("stimulus", stimulus="saw", of="scout"), fact("stimulus", stimulus="lost")
HOLDS = [
    expect("eventually", runs("chase"), after=1, within=0.2),
    expect("eventually", runs("shout", state="succeeds")),
    expect("eventually", runs("shout")),  # It starts and ends in one frame.
    expect("eventually", runs("chase", state="aborted")),
    expect("eventually", runs("next", state="fails")),
    expect("eventually", runs("run_at", "close_in"), fact("key", key="target", test="==", value="scout")),
    expect("eventually", fact("near", to="scout", distance=4)),
    expect("eventually", fact("near", to=[5, 4.5], distance=0.3)),
    expect("always", fact("key", key="state", test="==", value="alert"), after=1.2, within=0.7),
    expect("always", fact("key", key="self.health", test=">=", value=100)),
    expect("never", runs("chase"), within=1),
    expect("never", runs("chase"), runs("search"), after=2.2),
    expect("never", fact("dead")),
    expect("never", fact("key", key="shout"), after=1.5),  # A trigger is set only as it fires.
    expect("eventually", fact("key", key="shout")),
    expect("in_order", SAW, runs("chase"), LOST, runs("search")),
    expect("in_order", fact("key", key="target"), runs("chase", state="starts")),
]
FAILS = [
    expect("eventually", runs("chase"), within=1),
    expect("eventually", runs("chase", state="starts"), after=1.5),
    expect("eventually", runs("chase", state="succeeds")),
    expect("eventually", runs("chase"), fact("key", key="state", test="==", value="calm")),
    expect("eventually", fact("near", to="scout", distance=1)),
    expect("eventually", fact("stimulus", stimulus="heard")),
    expect("eventually", fact("stimulus", stimulus="saw", of="guard")),
    expect("eventually", fact("dead", "scout")),
    expect("always", runs("chase"), after=1.2),
    expect("never", runs("search")),
    expect("in_order", runs("search"), runs("chase")),
    expect("in_order", runs("chase", state="starts"), SAW),  # Both in one frame, but the other way round.
    expect("in_order", SAW, SAW),
]


def test_each_expectation_is_judged_by_what_happened():
    result = result_of(*HOLDS, *FAILS)
    assert sorted(one.expectation for one in result.failures) == list(
        range(len(HOLDS), len(HOLDS) + len(FAILS))
    )


def test_a_failure_says_what_was_expected_what_happened_and_why():
    hidden = [STEPS_OUT | {"point": [12.5, 4.5]}]
    node, sight = result_of(
        expect("eventually", runs("chase"), within=2), expect("eventually", SAW), inputs=hidden
    ).failures
    assert (node.frame, node.agent, node.address) == (119, "guard", "chase")
    assert node.expected == "eventually, within 2 s: guard runs Chase"
    assert node.happened.startswith("by 2.0 s it had not happened; guard was")
    assert "Not running Chase, because\n  “target is set” is false" in node.why
    assert sight.why.startswith("Cannot see scout, because") and "10.0 m" in sight.why


def test_never_fails_in_the_first_frame_when_it_is_so():
    result = result_of(expect("never", SAW))
    assert result.failures[0].frame == result.detected and 60 <= result.detected < 66


def test_zones_deaths_abilities_and_the_outcome():
    level = practice().documents["levels/practice.json"] | {
        "zones": [{"id": "corner", "at": [1, 22], "size": [2, 2]}],
        "objective": {"defeat": "guards", "survive": "intruders"},
    }
    inside, won = fact("zone", "scout", zone="corner"), {"type": "outcome", "outcome": "won"}
    poked = fact("ability", "scout", ability="poke")
    document = scenario(
        expect("in_order", poked, inside, fact("dead", "north"), won),
        expect("eventually", inside, within=0.3),
        expect("eventually", won | {"outcome": "lost"}),
        expect("eventually", poked, after=1),
        level="practice",
        only=["north"],
        seconds=2,
        agents=[{"id": "scout", "abilities": ["poke"]}],
        inputs=[
            {"time": 1.5, "type": "Kill", "agent": "north"},
            {"type": "GoTo", "agent": "scout", "point": [1.5, 22.5]},
            {"type": "Use", "agent": "scout", "ability": "poke"},
        ],
    )
    more = {"levels/practice.json": level, "abilities/poke.json": {"aim": "self", "wind_up": 0}}
    [result] = all_results(finished(project_with(document, **more)))
    assert {one.expectation for one in result.failures} == {1, 2, 3} and result.outcome == "won"


def test_a_stub_stands_in_for_a_task_or_a_subtree_and_is_not_covered():
    stubs = [{"tree": "guard", "node": "close_in", "seconds": 0.5, "result": "failure"}]
    document = scenario(
        expect("always", fact("near", to=GUARD["at"], distance=0.01), within=1.5),
        expect("eventually", runs("close_in", state="fails"), after=1.5, within=0.2),
        stubs=stubs,
    )
    series = finished(project_with(document))
    assert series.passed == (1, 1) and result_of(document["expect"][0]).failures
    gaps = {gap.part for tree in series.coverage() for gap in tree.gaps if tree.file == "trees/guard.json"}
    assert "close_in" in gaps and "shout" not in gaps


def test_a_refused_input_fails_the_run_unless_its_agent_has_died():
    safe, order = (
        expect("never", fact("dead")),
        {"time": 1, "type": "GiveOrder", "agent": "scout", "kind": "move"},
    )
    [failure] = result_of(safe, inputs=[order]).failures
    assert failure.frame == 60 and "that order needs a point" in failure.happened
    assert not result_of(safe, inputs=[{"type": "Kill", "agent": "scout"}, order]).failures


def test_coverage_tells_what_never_ran_and_which_way_a_condition_never_went():
    def gaps(**fields):
        series = finished(project_with(scenario(expect("never", fact("dead")), **fields)))
        guard = next(one for one in series.coverage() if one.file == "trees/guard.json")
        return guard, {gap.part: gap.lack for gap in guard.gaps}

    tree, quiet = gaps(inputs=[])
    assert (tree.ran, tree.nodes, tree.both_ways, tree.conditions) == (4, 13, 0, 4)
    assert [quiet[part] for part in ("chase", "sees", "in_earshot")] == [
        "never ran",
        "never true",
        "never tested",
    ]
    assert gaps()[1].keys().isdisjoint({"chase", "sees", "search", "lost"})


def test_the_sample_of_the_format_still_passes():
    sample = json.loads((SAMPLES / "scenario-1.json").read_text())
    project = open_project(STARTER).edited({FILE: sample})
    series = finished(project)
    assert series.passed == (1, 1)
    assert len(stage_of(project, "it").expectations) == 4


def test_a_condition_that_only_kept_its_branch_from_taking_over_has_been_false():
    guarded = stub("go", on=[when("a", "both"), node("KeyTest", id="second", key="b", test="set")])
    root = node("Selector", guarded, node("Sequence", node("SetKey", key="a", value=True), stub("rest")))
    staged = {
        "format": 1,
        "level": "yard",
        "seconds": 1,
        "expect": [expect("never", fact("dead", agent="thief"))],
    }
    errand = tree(root, KEYS | {"goal": {"type": "point"}})
    series = finished(open_project(STARTER).edited({FILE: staged, "trees/errand.json": errand}))
    assert {gap.lack for one in series.coverage() for gap in one.gaps if gap.part == "second"} == {
        "never true"
    }
