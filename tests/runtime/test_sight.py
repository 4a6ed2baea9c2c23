import math
import random

import numpy as np
import pytest

from runtime import EditAssets, Remove, SetTiles, Steer
from tests.support.worlds import REST, SIGHT, room, world_of


def watching(*others, sight=SIGHT, **more):
    guard = {"id": "guard", "at": [2.5, 5.5], "team": "guards", "sight": sight}
    rest = [{"team": "thieves", "tree": None, "speed": 6} | other for other in others]
    world = world_of(guard, *rest, root=REST, **more)
    world.step()
    return world


def target(world):
    return world.agents["guard"].keys["target"]


@pytest.mark.parametrize(
    "at, seen",
    [([10.5, 5.5], True), ([10.6, 5.5], False), ([5.5, 8.5], True), ([5.5, 8.6], False), ([1.5, 5.5], False)],
)
def test_sight_reaches_to_its_range_and_angle(at, seen):
    assert (target(watching({"at": at})) == "a1") is seen


@pytest.mark.parametrize("tile, seen", [("#", False), ("*", False), ("=", True), ("~", True)])
def test_only_opaque_tiles_hide(tile, seen):
    tiles = room()
    tiles[5] = "#....%s.............#".replace("%s", tile)
    assert (target(watching({"at": [8.5, 5.5]}, tiles=tiles)) == "a1") is seen


def test_a_line_cannot_slip_between_two_walls_that_meet_at_a_corner():
    world = watching({"at": [4.5, 7.5]})
    world.send(SetTiles(((3, 5, "#"),)))
    world.step()
    assert target(world) == "a1"
    world.send(SetTiles(((2, 6, "#"),)))
    world.step()
    assert target(world) is None


def test_a_target_is_kept_to_the_lose_range_and_its_last_place_stays():
    world = watching({"at": [10, 5.5]})
    world.send(Steer("a1", (1, 0)))
    world.step(24)
    assert target(world) == "a1"
    world.step(30)
    assert target(world) is None
    assert world.agents["guard"].keys["last_seen"] == pytest.approx((12.5, 5.5))


def test_the_nearest_is_seen_and_stays_though_another_comes_nearer():
    world = watching({"at": [9.5, 6.5]}, {"at": [7.5, 4.5]})
    assert target(world) == "a2"
    world.send(Steer("a1", (-1, 0)))
    world.step(45)
    assert target(world) == "a2"
    world.send(Remove("a2"))
    world.step()
    assert target(world) == "a1"


def test_friends_and_neutrals_are_not_seen_unless_the_sense_asks():
    others = {"at": [4.5, 5.5], "team": "guards"}, {"at": [6.5, 5.5], "team": "monks"}
    settings = {"attitudes": [{"teams": ["monks", "guards"], "attitude": "neutral"}]}
    seen = [
        target(watching(*others, sight=SIGHT | {"attitude": attitude}, settings=settings))
        for attitude in ("hostile", "friendly", "neutral")
    ]
    assert seen == [None, "a1", "a2"]


def test_a_sense_can_look_for_pickups_by_tag():
    things = [
        {"id": "urn", "at": [4, 5.5]},
        {"id": "kit", "kind": "pickup", "at": [7, 5.5], "tags": ["health"]},
    ]
    assert target(watching(sight=SIGHT | {"attitude": "any", "tags": ["health"]}, things=things)) == "kit"


def test_it_looks_only_at_its_interval():
    world = watching({"at": [5, 5.5]}, sight=SIGHT | {"interval": 0.25})
    world.send(Steer("a1", (0.1, 0)))
    world.step(50)
    assert [event.frame for event in world.events() if event.subject == "last_seen"] == [0, 15, 30, 45]


@pytest.mark.parametrize("seed", range(5))
def test_sight_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    tiles = ["".join(rng.choices(".#", (10, 1), k=30)) for _ in range(30)]
    free = [(x, y) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == "."]
    agents = [
        {"at": [x + rng.uniform(0.3, 0.7), y + rng.uniform(0.3, 0.7)], "facing": rng.uniform(0, 360)}
        | {"team": rng.choice("ab"), "sight": SIGHT, "speed": 0}
        for x, y in rng.sample(free, 60)
    ]
    world = world_of(*agents, tiles=tiles, root=REST)
    world.step()

    def sees(agent, other):
        dx, dy = np.subtract(other.at, agent.at)
        in_cone = math.cos(math.atan2(dy, dx) - math.radians(agent.facing)) >= math.cos(math.radians(45))
        if agent.team == other.team or math.hypot(dx, dy) > 8 or not in_cone:
            return False
        x, y = np.linspace(agent.at, other.at, 20_000).astype(int).T
        return not world.grid.opaque[y, x].any()

    for agent in world.agents.values():
        visible = [
            (math.dist(agent.at, other.at), other.id) for other in world.agents.values() if sees(agent, other)
        ]
        assert agent.keys["target"] == min(visible, default=(0, None))[1]


@pytest.mark.parametrize("how", ["another key", "a memory", "no tree and back", "restored from no tree"])
def test_what_is_kept_in_sight_is_written_where_the_latest_edit_says(how):
    def edit(**fields):
        level = world.project.documents["levels/here.json"]
        agents = [level["agents"][0] | fields, level["agents"][1]]
        world.send(EditAssets({"levels/here.json": level | {"agents": agents}}))
        world.step()

    world = watching({"at": [5, 5.5]})
    world.send(Steer("a1", (0.1, 0)))
    world.step(3)
    saved = world.save()
    if how == "another key":
        edit(sight=SIGHT | {"writes": {"last_seen": "goal"}})
    elif how == "a memory":
        edit(memory={})
    else:
        edit(tree=None, sight=None)
        edit(tree="main", sight=SIGHT) if how == "no tree and back" else world.restore(saved)
    world.step(3)
    at, guard = world.agents["a1"].at, world.agents["guard"]
    world.step()
    assert guard.keys["goal" if how == "another key" else "last_seen"] == at
    assert [one.at for _, one in guard.state.memories] == [at] * (how == "a memory")
