"""Bodies that are put on one spot part, and the searches among them stay right."""

import json
import math
import random

import numpy as np
import pytest

from runtime import World
from runtime.features.combat.commands import Kill
from runtime.features.senses.perceiving import can_see
from runtime.kernels.body_table import Bodies
from runtime.kernels.neighbours import cells_of, sample_heap
from runtime.world import population
from runtime.world.commands import Remove
from runtime.world.neighbourhood import Neighbourhood
from tests.support.worlds import REST, SIGHT, project, resting, results, room, run_until, walker

SPOT = (20.5, 20.5)


def heap(count, *more, kind=None):
    agents = [
        {"at": list(SPOT), "team": "ab"[index % 2], "facing": 37 * index % 360} for index in range(count)
    ]
    files = {"archetypes/a.json": {"tree": "main", "radius": 0.3, "speed": 3} | (kind or {})}
    return World(project([*agents, *more], room(40, 40), REST, extra=files))


def places(world):
    return world.bodies.rows["x"] + 1j * world.bodies.rows["y"]


def gaps(world):
    return abs(places(world)[:, None] - places(world))[np.triu_indices(len(world.bodies), 1)]


def test_a_heap_parts_evenly_and_the_same_when_it_is_resumed():
    (world := heap(200)).step(10)
    (other := World(world.project)).restore(json.loads(json.dumps(world.save())))
    for one in world, other:
        one.step(350)
    assert gaps(world).min() > 0.55 and abs(places(world).mean() - complex(*SPOT)) < 0.5
    assert abs(places(world) - complex(*SPOT)).max() < 6 and other.state_hash() == world.state_hash()


def test_walkers_get_out_of_a_heap():
    goals = [
        (20.5 + 12 * math.cos(turn), 20.5 + 12 * math.sin(turn)) for turn in np.arange(100) * math.tau / 100
    ]
    world = World(project([walker(SPOT, goal) for goal in goals], room(40, 40)))
    run_until(world, lambda: resting(world), 60)
    assert [kind for _, kind, _ in results(world)] == ["success"] * 100


def test_a_heap_pushes_nobody_into_a_fixed_body():
    world = heap(300, {"at": [21.2, 20.5], "speed": 0})
    for _ in range(60):
        world.step()
        assert abs(places(world)[:-1] - (21.2 + 20.5j)).min() > 0.59


@pytest.mark.parametrize("count", [300, 3000])
def test_one_in_a_heap_is_pushed_by_few_however_large_it_is(count):
    rng, bodies = random.Random(1), Bodies()
    for _ in range(count):
        bodies.set(bodies.add(), x=rng.gauss(9, 0.2), y=rng.gauss(9, 0.2))
    cells = cells_of(bodies.rows, np.arange(count, dtype=np.int32), 0.3)
    assert 8 <= sample_heap(cells, 9.0, 9.0, 0.3, 0.7, 0, cells.found) <= 60


@pytest.mark.parametrize("half_angle", [10, 75, 130])
def test_each_in_a_throng_notices_the_nearest_enemy_in_its_cone(half_angle):
    rng = random.Random(half_angle)
    world = heap(90, kind={"sight": SIGHT | {"half_angle": half_angle, "range": 12, "lose_range": 12}})
    agents = list(world.agents.values())
    for agent in agents:
        spread = rng.choice((0.1, 0.5, 0.5, 0.5, 3))
        population.put(agent, (rng.gauss(20.5, spread), rng.gauss(20.5, spread)))
    expected = []
    for agent in agents:
        enemies = sorted(agents[1 - agent.row % 2 :: 2], key=lambda other: math.dist(other.at, agent.at))
        expected.append(next((other.id for other in enemies if can_see(agent, other.id)), None))
    world.step()
    assert [agent.keys["target"] for agent in agents] == expected


def test_the_kept_hash_reads_only_those_nearby_and_follows_every_move():
    rng, bodies = random.Random(2), Bodies()
    for _ in range(400):
        bodies.set(bodies.add(), x=rng.uniform(0, 80), y=rng.uniform(0, 80))
    around, answers = Neighbourhood(bodies), 0
    for turn in range(200):
        point, reach = (rng.uniform(-9, 90), rng.uniform(-9, 90)), rng.choice((0, 3, 9, 200, math.inf))
        if turn % 20 == 0:
            bodies.set(rng.choice((rng.randrange(400), bodies.add())), x=(moved := point)[0], y=point[1])
        point = moved if turn % 2 else point
        if (rows := around.rows_round(point, reach)) is not None:
            near = np.hypot(bodies.rows["x"] - point[0], bodies.rows["y"] - point[1]) <= reach
            assert rows.tolist() == near.nonzero()[0].tolist()
            answers += 1
    assert answers > 100


def test_a_running_world_finds_the_same_neighbours_as_one_that_is_looked_at(monkeypatch):
    world, found = heap(210), []
    points = [(20.5 + 0.3 * step, 20.5) for step in range(8)]

    def near():
        return [world.rows_near(point, 0.5) for point in points]

    monkeypatch.setattr(world, "_senses", [(near, 1)])
    monkeypatch.setattr(world, "_rules", [(lambda: found.append(near()), 1)])
    for _ in range(30):
        world.step()
        assert found[-1] == near()


@pytest.mark.parametrize("leaving", [Remove("a100"), Kill("a100")])
def test_a_run_that_is_resumed_after_its_widest_body_has_gone_goes_on_the_same(leaving):
    world = heap(100, {"at": [5.5, 5.5], "radius": 0.9, "health": 1})
    world.send(leaving)
    world.step(2)
    (other := World(world.project)).restore(json.loads(json.dumps(world.save())))
    for one in world, other:
        one.step(20)
    assert "a100" not in world.entities and other.state_hash() == world.state_hash()
