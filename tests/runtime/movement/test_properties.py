"""What holds on any map, for any sizes, speeds, teams and goals. `SKULK_SEEDS=500` tries more."""

import math
import random

import networkx as nx
import pytest

from runtime import Steer
from tests.support.floor_plans import FloorPlan, deepest_overlap, random_map, seeds
from tests.support.trees import key, node
from tests.support.worlds import SIGHT, errand, results, walker, world_of

RADII, SPEEDS = [0.15, 0.3, 0.3, 0.45, 0.5, 0.7], [1.5, 3, 3, 6]
# A move takes at most this many times what its path would alone, and these seconds more for giving way.
MULTIPLE, GIVING_WAY = 3, 5


def statues(rng, tiles, count):
    floor = [(x, y) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == "."]
    placed = [
        {"at": [x + 0.5, y + 0.5], "radius": rng.choice([0.2, 0.3, 0.5]), "speed": 0, "tree": None}
        for x, y in rng.sample(floor, count)
    ]
    return placed, FloorPlan(tiles, [(*one["at"], one["radius"]) for one in placed])


def body(rng):
    return {"radius": rng.choice(RADII), "speed": rng.choice(SPEEDS), "team": rng.choice(["red", "blue"])}


def is_there(agent):
    """At its goal, or up against one that stands on it. A few frames of jostling may have passed."""
    goal = agent.keys["goal"]
    return math.dist(agent.at, goal) < 0.4 or any(
        max(math.dist(other.at, goal), math.dist(other.at, agent.at) - 0.3) < agent.radius + other.radius
        for other in agent.world.agents.values()
        if other is not agent
    )


def largest_room(plan, rng, radius, taken):
    """Places, in a random order, that are sure to be joined to each other."""
    room = max(nx.connected_components(plan.graph(radius)), key=len)
    return [at for at in plan.places(rng, radius, 400, list(taken)) if at in room]


@pytest.mark.parametrize("seed", seeds(20))
def test_a_move_arrives_in_good_time_or_fails_for_a_true_reason(seed):
    rng = random.Random(seed)
    tiles = random_map(rng)
    fixed, plan = statues(rng, tiles, rng.choice([0, 10, 25]))
    bare, starts, goals, walkers = FloorPlan(tiles), [], [], []
    for own in (body(rng) for _ in range(12)):
        ends = (plan.places(rng, own["radius"], 1, taken) for taken in (starts, goals))
        walkers += [walker(start, goal, **own) for start, goal in zip(*ends, strict=False)]
    world, ended = world_of(*walkers, *fixed, tiles=tiles), {}
    while len(ended) < len(walkers):
        assert world.frame < 90 * 60, "a move has run on and on"
        world.step(4)
        plan.assert_clear(world)
        for agent in list(world.agents.values())[: len(walkers)]:
            if agent.task == "Wait":
                ended.setdefault(agent.id, (world.frame / 60, is_there(agent)))
    for own, kind, reason in results(world):
        placed, (seconds, was_there) = walkers[int(own[1:])], ended[own]
        start, goal, radius = tuple(placed["at"]), tuple(placed["keys"]["goal"]), placed["radius"]
        walk = plan.walk(start, goal, radius)
        if kind == "success":
            assert was_there
            assert seconds <= MULTIPLE * walk / placed["speed"] + GIVING_WAY, own
        else:
            assert walk == math.inf, reason
            is_walled_off = bare.walk(start, goal, radius) == math.inf
            tile_of = [(math.floor(x) + 0.5, math.floor(y) + 0.5) for x, y in (start, goal)]
            true = "cut off" if bare.walk(*tile_of, 0.3) == math.inf else "no path fits"
            assert (true if is_walled_off else "cannot be moved") in reason


@pytest.mark.parametrize("seed", seeds(12))
def test_a_chaser_gets_on_or_waits_its_turn_beside_its_target(seed):
    rng = random.Random(seed)
    tiles = random_map(rng)
    plan = FloorPlan(tiles)
    prey, *places = largest_room(plan, rng, 0.45, [])
    ranges = [rng.choice([0, 0, 0.9, 6]) for _ in range(rng.randint(4, 14))]
    chasers = [
        {"at": list(at), "keys": {"target": "prey", "x": within}, "speed": rng.choice(SPEEDS)}
        | {"radius": rng.choice([0.3, 0.45]), "sight": SIGHT | {"half_angle": 180, "writes": {}}}
        for at, within in zip(places, ranges, strict=False)
    ]
    chase = node("MoveTo", id="go", goal=key("target"), within=key("x"))
    quarry = {"id": "prey", "at": list(prey), "tree": None, "team": "prey", "speed": rng.choice([0, 3])}
    world = world_of(*chasers, quarry, tiles=tiles, root=chase)
    world.step(60 * 50)
    seen = {agent: [] for agent in list(world.agents.values())[:-1]}
    for _ in range(60):
        world.step(6)
        plan.assert_clear(world)
        for agent, log in seen.items():
            gap = math.dist(agent.at, world.agents["prey"].at)
            is_there = gap <= max(agent.keys["x"], agent.radius + 0.32) + 0.1
            log.append(is_there or (agent.is_waiting_its_turn and gap - agent.radius - 0.3 <= 2.5))
    gave_up = {own for own, _, reason in results(world) if reason and "others crowd round" in reason}
    assert all(any(log) or agent.id in gave_up for agent, log in seen.items())
    assert all(reason is None or "others crowd round" in reason for _, _, reason in results(world))
    assert sum(agent.keys["x"] < 6 and agent.task == "" for agent in seen) >= min(
        1, sum(own < 6 for own in ranges)
    )


@pytest.mark.parametrize("seed", seeds(16))
@pytest.mark.parametrize("task", ["Flee", "KeepDistance"])
def test_one_that_backs_away_never_closes_on_the_threat(task, seed):
    rng = random.Random(seed)
    tiles, own = random_map(rng), body(rng)
    plan = FloorPlan(tiles)
    wolf, *places = largest_room(plan, rng, own["radius"], [])
    start = min(places, key=lambda at: abs(math.dist(at, wolf) - 3))
    params = {"threat" if task == "Flee" else "target": "wolf", "distance": 8}
    world = world_of(
        {"at": list(start), **own},
        {"id": "wolf", "at": list(wolf), "tree": None},
        tiles=tiles,
        root=node(task, id="go", **params),
    )
    furthest = 0
    for _ in range(300):
        gap = math.dist(world.agents["a0"].at, wolf)
        furthest = max(furthest, gap)
        assert gap > min(furthest, 8) - 0.35
        world.step(3)
    # It stops only where no step to a neighbouring square would take it much further off.
    x, y = world.agents["a0"].at
    here = min(plan.graph(own["radius"]), key=lambda at: math.dist(at, (x, y)))
    steps = [here, *plan.graph(own["radius"])[here]]
    assert max(min(math.dist(at, wolf), 8) for at in steps if math.dist(at, (x, y)) < 1.2) < gap + 0.6


@pytest.mark.parametrize("seed", seeds(12))
def test_a_wanderer_keeps_within_its_radius_and_keeps_moving(seed):
    rng = random.Random(seed)
    tiles, own, radius = random_map(rng), body(rng), rng.choice([2, 4, 7])
    fixed, plan = statues(rng, tiles, 8)
    home = largest_room(plan, rng, own["radius"], [])[0]
    world = world_of({"at": list(home), **own}, *fixed, tiles=tiles, root=node("Wander", radius=radius))
    for _ in range(400):
        world.step(5)
        plan.assert_clear(world)
        assert math.dist(world.agents["a0"].at, home) <= radius + 0.05
    assert world.agents["a0"].walked > 10 * own["speed"]


@pytest.mark.parametrize("seed", seeds(12))
def test_a_crowd_sent_to_one_point_gathers_and_comes_to_rest(seed):
    rng = random.Random(seed)
    tiles = random_map(rng)
    plan = FloorPlan(tiles)
    spot, *places = largest_room(plan, rng, 0.45, [])
    go = node("MoveTo", id="go", goal=key("goal"), within=rng.choice([0, 0.25, 1]))
    crowd = [
        walker(at, spot, radius=rng.choice([0.2, 0.3, 0.45]), speed=rng.choice(SPEEDS))
        for at in places[: rng.choice([3, 10, 30])]
    ]
    root = go if seed % 2 else node("Sequence", go, node("Wait", seconds=0.3))
    world = world_of(*crowd, tiles=tiles, root=root)
    world.step(60 * 60)
    before = [agent.walked for agent in world.agents.values()]
    world.step(300)
    plan.assert_clear(world)
    assert [agent.walked for agent in world.agents.values()] == pytest.approx(before, abs=0.02)
    assert not [reason for _, _, reason in results(world) if reason]
    assert deepest_overlap(world) < 0.05
    gaps = sorted(math.dist(agent.at, spot) for agent in world.agents.values())
    assert gaps[0] <= 1 and gaps[len(gaps) // 2] < 1 + 0.6 * math.sqrt(len(gaps))


@pytest.mark.parametrize("seed", seeds(8))
def test_nothing_drives_a_body_into_a_wall_or_a_fixed_body(seed):
    rng = random.Random(seed)
    tiles = random_map(rng, 14, 12)
    fixed, plan = statues(rng, tiles, 8)
    places = plan.places(rng, 0.45, 12, [])
    drivers = [
        {"at": list(at), "radius": rng.choice([0.1, 0.45]), "speed": rng.choice([3, 40])} for at in places
    ]
    world = world_of(*(own | {"tree": None} for own in drivers), *fixed, tiles=tiles, root=errand())
    for frame in range(400):
        for index in range(len(drivers)) if frame % 40 == 0 else ():
            world.send(Steer(f"a{index}", (rng.uniform(-1, 1), rng.uniform(-1, 1))))
        world.step()
        plan.assert_clear(world)
