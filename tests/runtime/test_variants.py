"""Archetypes that extend others, slots, and loops over lists."""

import pytest

from runtime import EditAssets, Remove, World
from runtime.lint.checking import check_project
from tests.support.trees import Run, node, stub, trace, tree, when
from tests.support.worlds import project

ROOT = node(
    "Selector",
    node("Slot", id="special", slot="special"),
    node("Slot", stub("plain"), id="idle", slot="idle"),
)
EXTRA = {
    "trees/roar.json": tree(stub("roar", on=[when("stop", "both")]), {"stop": {"type": "bool"}}),
    "trees/pace.json": tree(stub("pace"), {}),
    "archetypes/boss.json": {"extends": "a", "speed": 9, "slots": {"special": "roar", "idle": "pace"}},
    "archetypes/calm.json": {"extends": "boss", "slots": {"special": None}, "keys": {"stop": True}},
}


def doing(agent):
    return list(agent.mind.running())[-1].plan.address


def test_each_archetype_or_placed_agent_fills_the_slots_its_own_way():
    kinds = [
        {},
        {"archetype": "boss", "keys": {"stop": True}},
        {"archetype": "calm"},
        {"slots": {"idle": "pace"}},
    ]
    made = project(
        [{"at": [2 + index, 2]} | kind for index, kind in enumerate(kinds)], root=ROOT, extra=EXTRA
    )
    world = World(made)
    world.step()
    assert check_project(made) == []
    assert [doing(agent) for agent in world.agents.values()] == [
        "plain",
        "special/roar",
        "idle/pace",
        "idle/pace",
    ]
    assert world.agents["a2"].spec.archetype.speed == 9


def test_filling_a_slot_live_takes_over_and_rewinds():
    world = World(project([{"at": [2, 2], "keys": {"stop": True}}], root=ROOT, extra=EXTRA))
    world.step(5)
    saved = world.save()
    world.send(EditAssets({"archetypes/a.json": {"tree": "main", "slots": {"special": "roar"}}}))
    world.step()
    assert doing(world.agents["a0"]) == "special/roar"
    world.restore(saved)
    assert doing(world.agents["a0"]) == "plain"


@pytest.mark.parametrize(
    "slots, problem",
    [
        (
            {"special": "raor"},
            'agents[0].slots.special: trees/raor.json is missing: unknown tree "raor"; did you mean "roar"?',
        ),
        (
            {"speshal": "roar"},
            'agents[0].slots.speshal: unknown slot of the tree main "speshal"; did you mean "special"?',
        ),
        ({"special": "main"}, 'the tree "main" includes itself'),
    ],
)
def test_a_bad_slot_is_reported(slots, problem):
    (found,) = check_project(project([{"at": [2, 2], "slots": slots}], root=ROOT, extra=EXTRA))
    assert problem in str(found)


LISTS = {"items": {"type": "list", "of": "int", "default": [4, 5, 6]}, "n": {"type": "int"}}


def each(body, **params):
    loop = node("Sequence", body, on=[node("ForEach", items="items", into="n", **params)])
    return tree(node("Selector", node("Sequence", loop, stub("yes")), stub("no")), LISTS)


def test_for_each_takes_one_item_a_frame():
    run = Run(each(stub("body", 0)))
    assert run.step(3)[-1] == "start yes"
    assert [(event.frame, event.detail) for event in run.events("write")] == [(0, 4), (1, 5), (2, 6)]


def test_for_each_can_search_for_the_first_item_that_works():
    search = each(stub("body", on=[when("n", test="==", value=5)]), until="success")
    assert trace(search, 4) == ["1 start body"]
    assert trace(search, 4, "1:items=[4, 6]") == ["1 start no"]


@pytest.mark.parametrize("until, then", [("failure", "yes"), ("success", "no")])
def test_an_empty_list_ends_the_loop_without_running_its_node(until, then):
    assert trace(each(stub("body"), until=until), 2, "0:items=[]") == [f"0 start {then}"]


def test_an_entity_that_goes_leaves_lists_holds_and_triggers_without_firing_them():
    keys = {
        "foes": {"type": "list", "of": "actor", "default": ["a1", "a0"]},
        "hit": {"type": "trigger", "of": "actor"},
    }
    keys["target"] = {"type": "actor", "default": "a1"}
    body = node(
        "Sequence",
        node("Fire", key="hit", value="a1"),
        stub("s", 5, on=[node("HoldKey", key="target", value="a0")]),
        stub("rest"),
    )
    world = World(
        project([{"at": [2, 2]}, {"at": [5, 5], "tree": None}], extra={"trees/main.json": tree(body, keys)})
    )
    world.send(Remove("a1"), frame=2)
    world.step(9)
    assert world.agents["a0"].keys == {"foes": ("a0",), "hit": None, "target": None}
    assert [event.kind for event in world.events()].count("fire") == 1
