"""Things that cover several tiles, and what the ruler and drawn patrols make of locked doors."""

import pytest

from runtime import World
from runtime.features.things.commands import SetThingKey, UseThing
from runtime.lint.checking import check_project
from runtime.snapshots.entities import StandInAgent
from runtime.view.patrol_routes import PatrolRoutes
from studio.editors.world.editing.measuring import measure
from tests.support.things import GAP, PLAYER, house, keys_of, thing, two_rooms, uses, world_with
from tests.support.worlds import REST, results, walker


@pytest.mark.parametrize(
    ("facing", "at", "tiles"), [(0, (5.5, 5), {(5, 4), (5, 5)}), (270, (5, 5.5), {(4, 5), (5, 5)})]
)
def test_a_table_blocks_the_tiles_that_it_is_turned_onto(facing, at, tiles):
    assert set(world_with([], [thing("table", at, facing=facing)]).planner.obstacles) == tiles


@pytest.mark.parametrize("row", [5.5, 6.5])
def test_a_walker_opens_a_double_door_from_either_leaf_and_shuts_it_behind(row):
    world = world_with(
        [walker((7, row), (14, row))], [thing("double_door", (10.5, 6))], tiles=two_rooms(5, 6)
    )
    world.step(300)
    assert results(world)[0][1] == "success" and [use for _, _, use in uses(world)] == ["open", "close"]
    assert set(world.planner.obstacles) == {(10, 5), (10, 6)}


def test_a_wide_door_is_used_from_its_end_and_will_not_shut_on_someone_at_the_other():
    gate = {"gate": {"extends": "door", "blocks": {"wide": 5}}}
    agents = [PLAYER | {"at": [9.5, 3.5]}, {"at": [10.5, 7.5], "tree": None}]
    things = [thing("gate", GAP, keys={"open": True})]
    world = world_with(agents, things, kinds=gate, tiles=two_rooms(3, 4, 5, 6, 7))
    world.send(UseThing("thief"))
    world.step()
    assert [one.detail for one in world.events() if one.kind == "reject"] == [
        "cannot use gate: someone is in the way"
    ]
    world.send(SetThingKey("gate", "open", False))
    world.step()
    assert not keys_of(world, "gate")["open"] and not world.grid.blocker(*world.agents["a1"].at)


def test_lint_finds_a_large_thing_with_one_end_in_a_wall():
    problems = check_project(house([], [thing("portcullis", GAP)], tiles=two_rooms(5, 6)))
    assert any("in a solid tile" in one.message for one in problems)


@pytest.mark.parametrize("carries", [[], ["key"]])
def test_the_ruler_and_a_drawn_patrol_go_through_a_locked_door_only_with_its_key(carries):
    guard, patrols = (
        {"at": [5, 5], "patrol": "beat", "carries": carries},
        {"beat": {"points": [[5, 5], [15, 5]]}},
    )
    world = World(house([guard], [thing("locked_door", GAP)], patrols=patrols, root=REST))
    for agent in (world.agents["a0"], StandInAgent(world, world.loaded.specs["a0"])):
        failure = measure(agent, (5, 5), (15, 5)).failure
        assert failure == ("" if carries else "locked_door is in the way: it is locked")
    routes = PatrolRoutes()
    assert routes.legs(world, "beat")[0].walkable == bool(carries)
    world.send(SetThingKey("locked_door", "locked", False))
    world.step()
    assert routes.legs(world, "beat")[0].walkable
