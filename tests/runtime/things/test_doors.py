"""Doors: what they block, and the paths that go through them."""

import pytest

from runtime import EditAssets, Remove, Steer
from runtime.features.things.commands import SetThingKey, UseThing
from tests.support.things import GAP, PLAYER, keys_of, thing, two_rooms, uses, using, world_with
from tests.support.worlds import REST, SIGHT, resting, results, run_until, walker

DOOR, LOCKED = thing("door", GAP), thing("locked_door", GAP, id="door")


def crossed(things, **more):
    world = world_with([walker((5.5, 3.5), (15.5, 7.5), **more)], things)
    world.step()
    run_until(world, lambda: resting(world))
    return world


def test_a_walker_opens_a_door_on_its_way_and_shuts_it_behind():
    world = crossed([DOOR])
    assert results(world) == [("a0", "success", None)]
    assert uses(world) == [("a0", "door", "open"), ("a0", "door", "close")]


def test_a_walker_that_stops_to_open_a_door_is_not_said_to_have_arrived():
    world = world_with([walker((5.5, 5.5), (15.5, 5.5))], [DOOR])
    run_until(world, lambda: uses(world, "reserved"))
    assert [*world.agents["a0"].mind.running()][-1].progress() == ""


@pytest.mark.parametrize("habit, is_open", [({"shuts_doors": False}, True), ({"opens_doors": False}, False)])
def test_an_archetype_can_leave_doors_open_or_not_open_them(habit, is_open):
    world = crossed([DOOR], **habit)
    assert keys_of(world, "door")["open"] == is_open == (world.agents["a0"].at[0] > 11)


def test_only_one_with_the_key_goes_through_a_locked_door_and_it_locks_it_again():
    assert results(crossed([LOCKED])) == [("a0", "failure", "door is in the way: it is locked")]
    world = crossed([LOCKED], carries=["key"])
    assert [use for _, _, use in uses(world)] == ["unlock", "lock"] and keys_of(world, "door")["locked"]


def test_one_without_the_key_goes_round_while_one_with_it_goes_through():
    agents = [walker((8.5, 2.5), (12.5, 2.5), carries=["key"]), walker((8.5, 3.5), (12.5, 3.5))]
    doors = [thing("locked_door", (10.5, 2.5)), thing("door", (10.5, 9.5))]
    world = world_with(agents, doors, tiles=two_rooms(2, 9))
    world.step()
    run_until(world, lambda: resting(world))
    assert {(agent, door) for agent, door, _ in uses(world)} == {("a0", "locked_door"), ("a1", "door")}
    assert {kind for _, kind, _ in results(world)} == {"success"}


def test_a_door_that_is_locked_meanwhile_is_found_out_at_the_door():
    world = world_with([walker((3.5, 5.5), (15.5, 5.5))], [DOOR])
    world.send(SetThingKey("door", "locked", True), 30)
    run_until(world, lambda: results(world))
    assert results(world)[0][2] == "door is in the way: it is locked" and world.agents["a0"].at[0] > 8.5


def test_a_crowd_gets_through_from_both_sides_and_the_door_ends_shut():
    agents = [walker((x, y), (21 - x, y)) for x in (6.5, 14.5) for y in (2.5, 4.5, 6.5, 8.5)]
    world = world_with(agents, [DOOR])
    world.step()
    run_until(world, lambda: resting(world))
    assert {kind for _, kind, _ in results(world)} == {"success"} and not keys_of(world, "door")["open"]


def test_a_shut_door_stops_sight_and_a_player_until_it_is_opened():
    guard = {"at": [13.5, 5.5], "facing": 180, "sight": SIGHT}
    world = world_with([guard, PLAYER | {"at": [8.5, 5.5]}], [DOOR], root=REST)
    world.send(Steer("thief", (1, 0)))
    world.step(60)
    assert world.agents["thief"].at[0] < 10 and world.agents["a0"].keys["target"] is None
    assert world.grid.shielding[5, 10]
    world.send(UseThing("thief"))
    world.step(30)
    assert world.agents["a0"].keys["target"] == "thief" and not world.grid.shielding[5, 10]


def test_a_player_takes_a_key_and_unlocks_the_door_with_it():
    world = world_with([PLAYER | {"at": [9.5, 5.5]}], [LOCKED, thing("key", (3.5, 3.5))])
    for frame, own in ((0, "door"), (1, "key"), (200, "door")):
        world.send(UseThing("thief", own), frame)
    world.step(420)
    assert uses(world, "reject") == [("thief", "UseThing", "cannot use door: it is locked")]
    assert keys_of(world, "door")["open"] and "key" not in world.entities
    assert world.game_state.items == {"key": 1}


def test_a_door_is_not_shut_on_anyone_by_hand_and_moves_them_out_if_a_wire_shuts_it():
    agents = [{"at": GAP}, PLAYER | {"at": [9.4, 5.5]}]
    world = world_with(agents, [DOOR | {"keys": {"open": True}}], root=REST)
    world.send(UseThing("thief"))
    world.send(SetThingKey("door", "open", False), 5)
    world.step(10)
    assert uses(world, "reject") == [("thief", "UseThing", "cannot use door: someone is in the way")]
    assert abs(world.agents["a0"].at[0] - 10.5) > 0.75


def test_an_agent_that_is_told_to_open_a_door_stops_on_its_own_side():
    world = world_with([{"at": [15.5, 8.5]}], [DOOR], root=using(tag="door", use="open"))
    run_until(world, lambda: results(world))
    assert uses(world) == [("a0", "door", "open")] and world.agents["a0"].at[0] > 11


def test_a_door_that_is_removed_moved_or_deleted_blocks_its_tile_no_more():
    world = world_with([], [DOOR, thing("door", (5.5, 5.5), id="other")])
    world.send(Remove("other"))
    world.step()
    assert world.grid.solid[5, 10] and not world.grid.solid[5, 5]
    for things, is_solid in (([thing("door", (4.5, 4.5))], True), ([], False)):
        level = world.project.documents["levels/here.json"] | {"things": things}
        world.send(EditAssets({"levels/here.json": level}))
        world.step()
        assert not world.grid.solid[5, 10] and world.grid.solid[4, 4] == is_solid


@pytest.mark.parametrize("team, hears", [("agents", False), ("others", True)])
def test_a_door_is_heard_by_all_but_its_users_team(team, hears):
    listener = {"at": [11.5, 3.5], "team": team, "tree": None, "hearing": {"range": 9}}
    world = world_with([walker((8.5, 5.5), (13.5, 5.5)), listener], [DOOR])
    world.step(90)
    assert any(kind == "latch" for _, kind, _ in uses(world, "heard")) == hears
