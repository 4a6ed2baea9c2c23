"""One that goes is looked for only among those that knew of it, and none of them is missed."""

import json

import pytest

from tests.support.games import game_of
from tests.support.trees import key, node, part, stub, tree

KEYS = {
    "foe": {"type": "actor"},
    "foes": {"type": "list", "of": "actor"},
    "leader": {"type": "actor", "scope": "team"},
}


def restored(runner):
    runner.restore(json.loads(json.dumps(runner.save())))


def crowd(folder, root, count=2, **fields):
    agents = [
        {"id": f"a{index}", "at": (2, 2), "team": "reds", "tree": "own"} | fields for index in range(count)
    ]
    thief = {"id": "thief", "at": (5, 3), "team": "blues"}
    return game_of(folder, *agents, thief, extra={"trees/own.json": tree(root, KEYS)})[0]


@pytest.mark.parametrize("meanwhile", [lambda runner: None, restored])
def test_it_leaves_own_keys_lists_team_keys_and_what_a_hold_put_aside(tmp_path, meanwhile):
    hold = part("HoldKey", key="foe", value="a1")
    runner = crowd(tmp_path, node("Sequence", stub("Busy", 10, on=[hold]), stub("Idle", 999)))
    first, second = runner.agents["a0"].keys, runner.agents["a1"].keys
    runner.step(2)
    first["foe"], second["foes"], second["leader"] = "thief", ["a0", "thief"], "thief"
    meanwhile(runner)
    runner.despawn("thief")
    assert first["foe"] == "a1"
    runner.step(20)
    assert (first["foe"], second["foes"], first["leader"]) == (None, ("a0",), None)


@pytest.mark.parametrize("meanwhile", [lambda runner: None, restored])
@pytest.mark.parametrize("task", [node("MoveTo", goal=key("foe")), node("TurnTo", target=key("foe"))])
def test_sight_memory_and_orders_let_go_of_it(tmp_path, meanwhile, task):
    senses = {"sight": {"range": 9, "writes": {"seen": "foe"}}, "memory": {"seconds": 60}, "turn_rate": 1}
    root = node("Selector", task, stub("Idle", 999))
    runner = crowd(tmp_path, root, 1, **senses)
    runner.step(5)
    meanwhile(runner)
    runner.despawn("thief")
    runner.step(2)
    kinds = [event.kind for event in runner.events("a0")]
    assert {"lost", "forgot", "gave_up"} <= set(kinds) and runner.agents["a0"].keys["foe"] is None


def test_those_that_never_knew_of_it_are_not_visited(tmp_path, monkeypatch):
    runner, visited = crowd(tmp_path, stub("Idle", 999), 30), []
    runner.agents["a7"].keys["foe"] = runner.agents["a8"].keys["foe"] = "thief"
    runner.agents["a8"].keys["foe"] = None
    monkeypatch.setattr("behaviours.hosted.world.drop_from_keys", lambda mind, *_: visited.append(mind.id))
    runner.despawn("thief")
    assert visited == ["a7"]
