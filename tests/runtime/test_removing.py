"""One that goes is looked for only among those that knew of it, and none of them is missed."""

import json

import pytest

from runtime import World
from runtime.features.senses.remembering import Remembering
from runtime.world.commands import Remove, Teleport, WriteKey
from tests.support.trees import key, node, part, stub, tree
from tests.support.worlds import project, room

KEYS = {
    "foe": {"type": "actor"},
    "foes": {"type": "list", "of": "actor"},
    "leader": {"type": "actor", "scope": "team"},
}
IDLE = stub("Idle", 999)


def as_it_is(world):
    return world


def rewound(world):
    """From a later frame, in which the index was read and nobody knew of the thief."""
    state = json.loads(json.dumps(world.save()))
    carry_out(world, Remove("thief"))
    carry_out(world, Remove("bystander"))
    world.restore(state)
    return world


def resumed(world):
    other = World(world.project)
    other.restore(json.loads(json.dumps(world.save())))
    return other


def carry_out(world, *commands):
    for command in commands:
        world.send(command)
    world.step()


def crowd(root, count=2, **fields):
    agents = [{"id": f"a{index}", "at": [2.5, 2.5 + index], "team": "reds"} for index in range(count)]
    others = {"thief": [7.5, 2.5], "bystander": [37.5, 37.5], "passer": [37.5, 35.5]}
    agents += [{"id": own, "at": at, "team": "blues", "archetype": "b"} for own, at in others.items()]
    files = {
        "trees/main.json": tree(root, KEYS),
        "archetypes/a.json": {"tree": "main", "speed": 0.2, "turn_rate": 1} | fields,
        "archetypes/b.json": {},
    }
    world = World(project(agents, room(40, 40), extra=files))
    carry_out(world, Remove("passer"))  # So that all that follows has to reach an index that is made.
    return world


@pytest.mark.parametrize("meanwhile", [as_it_is, rewound, resumed])
def test_it_leaves_own_keys_lists_team_keys_and_what_a_hold_put_aside(meanwhile):
    world = crowd(node("Sequence", stub("Busy", 60, on=[part("HoldKey", key="foe", value="a1")]), IDLE))
    writes = ("a0", "foe", "thief"), ("a1", "foes", ["a0", "thief"]), ("a1", "leader", "thief")
    carry_out(world, *(WriteKey(*write) for write in writes))
    carry_out(world := meanwhile(world), Remove("thief"))
    first, second = world.agents["a0"], world.agents["a1"]
    assert first.keys["foe"] == "a1"
    world.step(70)
    assert (first.keys["foe"], second.keys["foes"], first.keys["leader"]) == (None, ("a0",), None)


@pytest.mark.parametrize("meanwhile", [as_it_is, rewound, resumed])
@pytest.mark.parametrize(
    "task", [node("MoveTo", goal=key("foe")), node("TurnTo", target=key("foe"), within=0)]
)
def test_orders_let_go_of_it(meanwhile, task):
    world = crowd(node("Sequence", node("Wait", seconds=0.1), task))
    carry_out(world, WriteKey("a1", "foe", "thief"))
    world.step(10)
    carry_out(world := meanwhile(world), Remove("thief"))
    assert '"thief" has gone' in [event.detail for event in world.events("a1") if event.kind == "gave_up"]


@pytest.mark.parametrize("meanwhile", [as_it_is, rewound, resumed])
@pytest.mark.parametrize("writes", [{}, {"all_seen": "foes"}])
def test_sight_lets_go_of_it(meanwhile, writes):
    world = crowd(IDLE, 1, sight={"range": 9, "writes": writes})
    carry_out(world, Teleport("thief", (30.5, 30.5)))
    world.step(20)
    carry_out(world, Remove("bystander") if meanwhile is as_it_is else Teleport("a0", (2.5, 2.5)))
    carry_out(world, Teleport("thief", (7.5, 2.5)))
    world.step(20)
    (world := meanwhile(world)).send(Remove("thief"))
    mark = world.log.end
    world.apply_commands()
    assert "lost" in [event.kind for event in world.log.since(mark, "a0")]
    assert not world.agents["a0"].state.in_sight


@pytest.mark.parametrize("meanwhile", [as_it_is, rewound, resumed])
def test_memory_lets_go_of_one_that_is_out_of_sight(meanwhile):
    world = crowd(IDLE, 1, sight={"range": 9}, memory={"seconds": 60})
    world.step(20)
    carry_out(world, Teleport("thief", (30.5, 30.5)))
    world.step(20)
    assert world.agents["a0"].state.memories
    carry_out(world := meanwhile(world), Remove("thief"))
    assert not world.agents["a0"].state.memories


def test_those_that_do_not_know_of_it_are_not_visited(monkeypatch):
    world, visited = crowd(IDLE, 30), []
    carry_out(world, WriteKey("a7", "foe", "thief"), WriteKey("a8", "foe", "thief"))
    carry_out(world, Remove("bystander"), WriteKey("a8", "foe", None))
    monkeypatch.setattr("runtime.world.population.drop_from_keys", lambda mind, *_: visited.append(mind.id))
    monkeypatch.setattr(Remembering, "known_to", lambda _, agent: visited.append(agent.id) or [])
    carry_out(world, Remove("thief"))
    assert visited == ["a7"]


def test_a_teams_key_is_forgotten_with_its_last_member_and_no_sooner():
    world = crowd(IDLE)
    carry_out(world, WriteKey("a0", "leader", "thief"), Remove("a0"))
    assert [value for value, _ in world.save()["trees"]["shared"].values()] == ["thief"]
    carry_out(world, Remove("a1"))
    assert not world.save()["trees"]["shared"] and "reset" in [event.kind for event in world.events("")]
