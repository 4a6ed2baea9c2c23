"""Light in expressions, queries and scenarios, and in the project's checks and renames."""

import pytest

from runtime import World, open_project
from runtime.features.things.names import rename_in_kind
from runtime.lint.checking import check_project
from runtime.names.key_renaming import rename_key
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from tests.support.light import dark_house, dark_world, light_at
from tests.support.queries import ask, query
from tests.support.scenarios import expect
from tests.support.things import PLAYER, thing
from tests.support.trees import node
from tests.support.worlds import SAMPLES, once, results

LAMP = thing("lamp", (5.5, 5.5))


def test_a_condition_follows_the_light_where_an_agent_stands():
    root = once(node("WaitFor", id="go", condition="light_at(self) < 0.2 and light() == 1"))
    world = dark_world([{"at": [4, 5]}], [LAMP], root=root)
    world.step(30)
    assert not results(world)
    world.send({"type": "SetThingKey", "thing": "lamp", "key": "lit", "value": False})
    world.step(30)
    assert results(world) == [("a0", "success", None)]


@pytest.mark.parametrize("prefer, side", [("less", -1), ("more", 1)])
def test_a_query_scores_points_by_their_light(prefer, side):
    spot = query({"type": "ring", "radius": 1}, {"type": "light", "prefer": prefer})
    world = dark_world([{"at": [2.5, 5.5]}], [LAMP], root=once(ask()), extra={"queries/spot.json": spot})
    world.step(3)
    assert world.agents["a0"].keys["goal"] == pytest.approx((2.5 + side, 5.5))


@pytest.mark.parametrize(
    "limit, verdict", [({"at_least": 0.9}, "passed"), ({"at_least": 0.3, "at_most": 0.6}, "failed")]
)
def test_a_scenario_lights_a_torch_and_expects_the_light(limit, verdict):
    facts = ({"type": "light", "agent": "thief"} | one for one in ({"at_most": 0.1}, limit))
    inputs = [{"time": 0.2, "type": "SwitchCarriedLight", "agent": "thief"}]
    scenario = {"level": "here", "seconds": 0.5, "inputs": inputs, "expect": [expect("in_order", *facts)]}
    thief = PLAYER | {"at": [3, 5], "carried_light": {"lit": False}}
    project = dark_house([thief], extra={"scenarios/it.json": scenario})
    assert not [str(one) for one in check_project(project) if one.severity == "error"]
    assert [result.verdict for result in run_here(Series(project))] == [verdict]


def odd_lamp(**light):
    return {"kinds": {"odd": {"keys": {"lit": {"type": "bool"}}, "light": light}}}


@pytest.mark.parametrize(
    "given, said",
    [
        (odd_lamp(when="lti"), 'did you mean "lit"'),
        (odd_lamp(when="time() > 1"), "only the thing's own keys"),
        (odd_lamp(doused_key="wet"), 'unknown bool key "wet"'),
        (odd_lamp(doused_key="lit"), "dousing leaves it shining"),
        (odd_lamp(reach=99), "32"),
        ({"agents": [{"at": [2, 2], "carried_light": {"key": "x"}}]}, "it never shines"),
        ({"lighting": None, "things": [LAMP]}, "so lamp gives no light"),
        ({"things": [LAMP | {"type": "bench", "light_reach": 3}]}, "light_reach: it gives no light"),
        ({"daylight": {"night_sight": 0.2}}, "dark_range counts instead"),
        (
            {"lighting": None, "zones": [{"id": "z", "at": [1, 1], "size": [2, 2], "ambient": 0}]},
            "no lighting",
        ),
    ],
)
def test_a_mistake_is_reported(given, said):
    assert any(said in str(problem) for problem in check_project(dark_house(**{"agents": []} | given)))


def test_renames_of_the_keys_of_a_lamp_and_a_torch_are_followed():
    project = dark_house([{"at": [15, 5], "carried_light": {"key": "stop"}, "keys": {"stop": True}}], [LAMP])
    project = project.edited(rename_in_kind(project, "things/lamp.json", "keys", "lit", "burning"))
    project = project.edited(rename_key(project, "trees/main.json", "stop", "torch_lit"))
    assert project.documents["things/lamp.json"]["light"]["doused_key"] == "burning"
    assert [light_at(World(project), at) for at in (LAMP["at"], (15, 5))] == [1, 1]


def test_the_sample_of_a_lit_level_opens_and_shines():
    world = World(open_project(SAMPLES / "light-1"))
    assert not check_project(world.project)
    places = (2.5, 2.5), (5.5, 2.5), (10.5, 2.5), (8.5, 1.5)
    assert [light_at(world, at) for at in places] == pytest.approx([0.55, 0.05, 1, 0.3])
