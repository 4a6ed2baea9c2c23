import copy
import random

import pytest

from behaviours.assets.problems import BadInput
from runtime.names.key_renaming import rename_key
from runtime.names.references import asset_mentions, key_mentions
from runtime.scenarios.lint import check_with_scenarios
from runtime.scenarios.series import Series
from tests.support.damage import damaged
from tests.support.scenarios import (
    FILE,
    GUARD,
    STEPS_OUT,
    expect,
    fact,
    finished,
    practice,
    project_with,
    runs,
    scenario,
)
from tests.support.trees import node, tree

SAFE = expect("never", fact("dead"))
WHOLE = scenario(
    expect(
        "in_order",
        runs("run_at", "close_in", "north"),
        fact("key", "north", key="target", test="==", value="scout"),
    ),
    expect("never", fact("key", "other", key="target"), fact("near", "extra", to=[3, 3]), within=0.2),
    level="practice",
    only=["north", "scout"],
    seconds=0.5,
    agents=[
        {"id": "north", "keys": {"target": "scout"}, "sight": {"writes": {"seen": "target"}}},
        {"id": "other", "tree": "other", "at": [2.5, 8.5]},
    ],
    stubs=[{"tree": "search", "node": "go"}],
    inputs=[
        {"time": 0.1, "type": "Spawn", "fields": {"id": "extra", "archetype": "lookout", "at": [3, 8]}},
        {"time": 0.2, "type": "WriteKey", "agent": "extra", "key": "target", "value": "scout"},
    ],
)
OTHER = {"trees/other.json": tree(node("Wait", seconds=9), {"target": {"type": "actor"}})}


def never(*facts, **more):
    return scenario(expect("never", *facts), **more)


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (never(runs("chse")), 'expect[0].that[0].node: unknown node of guard "chse"; did you mean "chase"?'),
        (never(runs("sees")), 'unknown node of guard "sees"'),
        (never(runs("spin", "spin")), 'that[0].tree: unknown tree of guard "spin"'),
        (never(runs("chase", agent="gard")), 'that[0].agent: unknown agent "gard"; did you mean "guard"?'),
        (never(runs("chase", agent="scout")), "scout has no tree"),
        (never(fact("dead", "west"), level="practice", only=["north"]), '"only" leaves it out'),
        (never(fact("key", key="targt")), 'unknown key of guard "targt"'),
        (never(fact("key", key="state", test="==", value="alret")), 'did you mean "alert"?'),
        (never(fact("key", key="target", test="==", value="nobody")), 'value: unknown agent "nobody"'),
        (never(fact("key", key="state", value="alert")), 'the test "set" takes no value'),
        (never(fact("key", key="searches", test=">")), "needs a value"),
        (never(fact("zone", zone="vault")), 'unknown zone "vault"'),
        (never(fact("near", to="ghost")), 'to: unknown agent "ghost"'),
        (never(fact("near", to=[99, 1])), "outside the level"),
        (never(fact("stimulus", stimulus="touched")), 'guard has no sense called "touch"'),
        (never(fact("stimulus", of="ghost")), 'of: unknown agent "ghost"'),
        (never(fact("ability", ability="fly")), 'unknown ability of guard "fly"'),
        (never({"type": "outcome"}), "its game never ends"),
        (never({"type": "nod"}), 'unknown fact "nod"; did you mean "node"?'),
        (never(), "expect[0].that: expected a list of length >= 1"),
        (scenario(), "it expects nothing"),
        (scenario(SAFE | {"after": 3}), "expect[0].after: the scenario has ended by then"),
        (scenario(SAFE | {"after": 1, "within": 5}), "it looks until 6 s, but the scenario ends at 3 s"),
        (scenario(SAFE | {"within": 0}), "less than a frame"),
        (scenario(SAFE, seconds=1e9), "seconds: expected a number <= 3600"),
        (scenario(*[SAFE] * 201), "past the limit of 200"),
        (scenario(SAFE, level="nowhere"), "level: levels/nowhere.json is missing"),
        (scenario(SAFE, level="practice", only=["nrth"]), 'only[0]: unknown agent of the level "nrth"'),
        (scenario(SAFE, level="practice", agents=[{"id": "nrth"}]), 'did you mean "north"?'),
        (scenario(SAFE, agents=[GUARD | {"at": [0.5, 0.5]}]), "agents[0].at: the agent starts in a wall"),
        (scenario(SAFE, agents=[GUARD, GUARD]), 'agents[1].id: duplicate id "guard"'),
        (
            scenario(SAFE, stubs=[{"tree": "guard", "node": "calm"}]),
            'stubs[0].node: unknown task of guard "calm"',
        ),
        (scenario(SAFE, inputs=[STEPS_OUT | {"agent": "scot"}]), 'inputs[0].agent: unknown agent "scot"'),
        (scenario(SAFE, inputs=[STEPS_OUT | {"time": 3}]), "inputs[0].time: the scenario has ended"),
        (scenario(SAFE, inputs=[{"type": "EditAssets", "documents": {}}]), '"before"'),
        (
            scenario(SAFE, inputs=[{"type": "WriteKey", "agent": "guard", "key": "state", "value": 3}]),
            "value: expected one of",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_meant_is_an_error_and_is_never_run(document, said):
    series = Series(project_with(document))
    assert series.total == 0 and said in str(series.broken["it"][0])
    assert series.broken["it"][0].file == FILE


def test_an_error_in_the_level_is_given_for_every_scenario_there():
    twice = {"scenarios/too.json": scenario(SAFE, level="practice"), "trees/search.json": None}
    series = Series(project_with(scenario(SAFE, level="practice"), **twice))
    assert [problems[0].file for problems in series.broken.values()] == ["trees/guard.json"] * 2


def test_a_project_with_no_scenarios_cannot_pass():
    with pytest.raises(BadInput, match="the project has no scenarios"):
        Series(practice())


def test_a_node_that_has_no_written_id_is_warned_of():
    document = never(
        runs("root", "other", "other"), agents=[{"id": "other", "tree": "other", "at": [2, 2]}], inputs=[]
    )
    [warning] = check_with_scenarios(project_with(document, **OTHER))
    assert warning.severity == "warning" and 'trees/other.json: root has no "id"' in warning.message


def test_a_damaged_scenario_is_reported_or_run_but_never_raises():
    for seed in range(150):
        damaged(document := copy.deepcopy(WHOLE), random.Random(seed))
        project = project_with(document, **OTHER)
        series = finished(project)
        assert bool(series.broken) != bool(series.done), seed
        rename_key(project, "blackboards/watchful.json", "target", "foe")


def test_renaming_a_key_follows_it_into_scenarios_but_spares_another_of_its_name():
    project = project_with(WHOLE, **OTHER)
    assert sum(one.file == FILE for one in key_mentions(project, "blackboards/watchful.json", "target")) == 4
    renamed = project.edited(rename_key(project, "blackboards/watchful.json", "target", "foe"))
    assert str(renamed.documents[FILE]).count("'foe'") == 4
    assert renamed.documents[FILE]["expect"][1]["that"][0]["key"] == "target"
    assert check_with_scenarios(renamed) == []


@pytest.mark.parametrize(
    "file", ["trees/close_in", "trees/search", "trees/other", "archetypes/lookout", "levels/practice"]
)
def test_the_assets_that_a_scenario_names_are_found(file):
    assert any(one.file == FILE for one in asset_mentions(project_with(WHOLE, **OTHER), f"{file}.json"))
