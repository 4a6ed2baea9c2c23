"""Finding, reserving and using things, and their wires."""

import pytest

from runtime import EditAssets, Remove, Steer, WriteKey
from runtime.features.things.assets import stock_kinds
from runtime.features.things.commands import SetThingKey, UseThing
from runtime.features.things.rules import holders_of
from runtime.features.things.state import MOST_PULSES
from runtime.lint.checking import check_project
from tests.support.things import GAP, PLAYER, keys_of, thing, uses, using, world_with
from tests.support.trees import key, node, tree
from tests.support.worlds import REST, SIGHT, once, results, run_until

BENCH, LEVER = thing("bench", (5.5, 5.5)), thing("lever", (5.5, 5.5))
THREE = [{"at": [2.5, y]} for y in (2.5, 3.5, 4.5)]


def sitters(world):
    return [one.agent for one in holders_of(world, "bench")]


def test_an_agent_uses_the_nearest_thing_that_it_can():
    lamps = [thing("lamp", (x, 5.5), id=f"at{x}", keys={"lit": x < 4}) for x in (3.5, 8.5, 6.5)]
    world = world_with([{"at": [2.5, 5.5]}], lamps, root=using(tag="lamp", use="light", into="target"))
    run_until(world, lambda: results(world))
    assert uses(world) == [("a0", "at6.5", "light")] and world.agents["a0"].keys["target"] == "at6.5"
    began, done = (event.frame for event in world.events() if event.kind in ("using", "used_thing"))
    assert done - began == 90


def test_a_thing_that_cannot_be_walked_to_is_passed_over():
    things = [thing("locked_door", GAP), thing("lever", (11.5, 2.5), id="near"), thing("lever", (2.5, 9.5))]
    world = world_with([{"at": [9.5, 2.5]}], things, root=using(tag="lever"))
    run_until(world, lambda: results(world))
    assert uses(world) == [("a0", "lever", "pull")]


def test_each_slot_has_one_user_and_the_third_is_told_who_has_them():
    world = world_with(THREE, [BENCH], root=using(tag="seat"))
    world.step(150)
    assert results(world) == [("a2", "failure", "it cannot use bench: it is taken by a0 and a1")]
    assert {world.agents[own].at for own in sitters(world)} == {(5.5, 5.1), (5.5, 5.9)}


def test_one_that_waits_for_a_slot_sleeps_until_a_death_frees_it():
    world = world_with(THREE, [BENCH], root=using(tag="seat", wait=60))
    world.step(150)
    for _ in range(60):
        world.step()
        assert not world.engine.thought
    world.send(Remove("a0"))
    world.step(2)
    assert sitters(world) == ["a1", "a2"]


def test_an_abort_frees_the_slot_and_makes_the_effects_of_leaving():
    seat = {"keys": {"warm": {"type": "bool"}}, "uses": {"sit": {"stays": True, "on_leaving": "warm = true"}}}
    root = once(node("UseThing", id="go", on=[node("Check", condition="not target", abort="self")]))
    world = world_with(THREE[:1], [BENCH], root=root, kinds={"bench": seat})
    world.step(120)
    assert sitters(world) == ["a0"] and not keys_of(world, "bench")["warm"]
    world.send(WriteKey("a0", "target", "bench"))
    world.step()
    assert not sitters(world) and keys_of(world, "bench")["warm"]


@pytest.mark.parametrize("things", [[thing("bench", (7.5, 7.5))], [LEVER], []])
def test_an_edit_that_moves_or_deletes_a_thing_turns_its_user_out(things):
    world = world_with(THREE[:1], [BENCH], root=using())
    world.step(120)
    level = world.project.documents["levels/here.json"] | {"things": things}
    world.send(EditAssets({"levels/here.json": level}))
    world.step(2)
    assert [kind for _, kind, _ in results(world)] == ["failure"] and not sitters(world)


def test_a_player_is_not_kept_waiting_by_one_who_is_only_on_the_way():
    world = world_with([{"at": [18.5, 5.5]}, PLAYER | {"at": [5, 5]}], [LEVER], root=using())
    world.send(UseThing("thief"), 5)
    world.step(60)
    assert results(world) == [("a0", "failure", "it cannot use lever: thief got there first")]


def test_a_bell_is_heard_unless_it_is_disabled_on_the_way_there():
    listener = {"at": [15.5, 9.5], "tree": None, "hearing": {"range": 50}}
    for disables in (False, True):
        agents = [{"at": [18.5, 5.5]}, listener, PLAYER | {"at": [3, 5]}]
        world = world_with(agents, [thing("bell", (3.5, 5.5))], root=using(use="ring"))
        if disables:
            world.send(UseThing("thief"))
        run_until(world, lambda world=world: results(world))
        assert results(world)[0][2] == ("it cannot use bell: it has been disabled" if disables else None)
        assert len([one for one in uses(world, "heard") if one[1] == "bell"]) == (not disables)


def test_effects_reach_the_thing_its_user_its_team_and_the_world():
    shared = {"ours": {"type": "int", "scope": "team"}, "all": {"type": "int", "scope": "world"}}
    shrine = {
        "keys": {"last": {"type": "actor"}},
        "user_keys": {"target": {"type": "actor"}, "unknown": {"type": "int"}} | shared,
        "uses": {"pray": {"effects": "last = self; target = thing; unknown = 1; ours += 2; all += 3"}},
    }
    world = world_with(THREE[:1], [thing("shrine", (4, 4))], root=using(), kinds={"shrine": shrine})
    run_until(world, lambda: results(world))
    assert keys_of(world, "shrine") == {"last": "a0"} and world.agents["a0"].keys["target"] == "shrine"
    assert (world.shared_value("/team/agents/ours"), world.shared_value("/world/all")) == (2, 3)


def test_a_user_runs_the_tree_of_the_use_which_is_told_the_thing():
    work = node("Sequence", node("Wait", seconds=1), node("Assign", script="target = thing"), id="work")
    extra = {"trees/work.json": tree(work, {"thing": {"type": "actor"}, "target": {"type": "actor"}})}
    world = world_with(THREE[:1], [LEVER], root=using(), extra=extra)
    lever = stock_kinds()["lever"] | {"uses": {"pull": {"tree": "work", "effects": "on = true"}}}
    world.send(EditAssets({"things/lever.json": lever}))
    run_until(world, lambda: world.agents["a0"].task == "Wait")
    assert not keys_of(world, "lever")["on"]
    run_until(world, lambda: results(world))
    assert keys_of(world, "lever")["on"] and world.agents["a0"].keys["target"] == "lever"
    assert not check_project(world.project)


def test_a_hidden_player_is_not_seen_until_it_walks_out_or_is_found():
    guard = {"at": [8.5, 5.5], "facing": 180, "sight": SIGHT}
    wait = node("WaitFor", condition="goal")
    root = node("Sequence", wait, node("UseThing", thing="hiding_place", use="search"), REST)
    for ending in (Steer("thief", (0, 1)), WriteKey("a0", "goal", (1, 1))):
        world = world_with(
            [guard, PLAYER | {"at": [4.5, 5.5]}], [thing("hiding_place", (5.5, 5.5))], root=root
        )
        world.send(UseThing("thief"))
        world.step(60)
        assert world.agents["a0"].keys["target"] is None
        world.send(ending)
        run_until(world, lambda world=world: world.agents["a0"].keys["target"] == "thief", 4)


def test_a_condition_on_a_thing_sleeps_and_wakes_in_the_frame_of_the_change():
    watching = node("Check", condition="thing_is('lever', 'on')", abort="lower_priority")
    root = node("Selector", node("Wait", seconds=99, id="alarmed", on=[watching]), REST)
    world = world_with(THREE[:1], [LEVER, thing("lamp", (3, 3))], root=root)
    world.step(2)
    world.send(SetThingKey("lamp", "lit", False))
    for _ in range(40):
        world.step()
        assert not world.engine.thought
    world.send(SetThingKey("lever", "on", True))
    world.step()
    assert world.agents["a0"].mind.parts["alarmed"].outcome == "running"


def test_wires_carry_a_change_to_a_door_and_to_and_from_world_keys():
    wires = [{"key": "on", "thing": "door", "other_key": "open"}, {"key": "on", "other_key": "power"}]
    follows = [{"key": "lit", "other_key": "power", "direction": "follows", "inverted": True}]
    things = [LEVER | {"wires": wires}, thing("door", GAP), thing("lamp", (3, 3), wires=follows)]
    main = tree(REST, {"power": {"type": "bool", "scope": "world"}})
    world = world_with([{"at": [2, 2]}, PLAYER | {"at": [5, 5]}], things, extra={"trees/main.json": main})
    world.send(UseThing("thief"))
    world.step(40)
    assert (
        not world.grid.solid[5, 10] and world.agents["a0"].keys["power"] and not keys_of(world, "lamp")["lit"]
    )
    world.send(WriteKey("a0", "power", False))
    world.step()
    assert keys_of(world, "lamp")["lit"]


def test_a_loop_of_wires_that_never_settles_is_cut_short():
    wire = {"key": "on", "thing": "lever", "other_key": "on", "inverted": True}
    world = world_with([], [LEVER | {"wires": [wire]}])
    world.send(SetThingKey("lever", "on", True))
    world.step(5)
    assert len(uses(world, "write")) == MOST_PULSES + 1 and len(uses(world, "wire_loop")) == 1


def test_a_thing_from_a_query_is_used():
    query = {"generator": {"type": "entities", "around": "self", "radius": 9, "tags": ["lever"]}}
    root = once(
        node(
            "Sequence",
            node("RunQuery", query="q", into="target"),
            node("UseThing", id="go", thing=key("target")),
        )
    )
    world = world_with(THREE[:1], [BENCH | {"at": [3, 3]}, LEVER], root=root, extra={"queries/q.json": query})
    run_until(world, lambda: results(world))
    assert uses(world) == [("a0", "lever", "pull")]


def test_a_player_is_not_offered_a_use_whose_tree_it_would_skip():
    both = {"work": {"tree": "main", "effects": "on = true"}, "kick": {"who": "players"}}
    kinds = {"lever": stock_kinds()["lever"] | {"uses": both}}
    world = world_with([PLAYER | {"at": LEVER["at"]}], [LEVER], kinds=kinds, root=REST)
    for command in (UseThing("thief"), UseThing("thief", "lever"), UseThing("thief", "lever", "work")):
        world.send(command)
    world.step(2)
    assert uses(world) == [("thief", "lever", "kick")] * 2 and not keys_of(world, "lever")["on"]
    assert "only a Use Thing node" in uses(world, "reject")[0][2]
