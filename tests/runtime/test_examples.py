import itertools
import math

import pytest

from levels.examples import example_names
from runtime import GoTo, Remove, Spawn, World, WriteKey, open_project
from runtime.lint.checking import check_project
from tests.support.worlds import STARTER, run_until


@pytest.mark.parametrize("source", [*example_names(), STARTER], ids=str)
def test_a_shipped_project_has_no_problems_and_no_task_fails(source):
    project = open_project(source)
    assert check_project(project) == []
    world = World(project)
    world.step(3600 if len(world.agents) < 1000 else 240)
    assert [event for event in world.events() if event.kind == "failure" and event.detail] == []


def test_the_starter_thief_runs_its_errand_and_the_sentry_walks_its_round():
    world = World(open_project(STARTER))
    world.step(1500)
    assert math.dist(world.agents["thief"].at, (21.5, 11.5)) <= 0.25
    reached = [event.detail for event in world.events("north") if event.subject == "waypoint"]
    assert reached[:5] == [(2.5, 1.5), (12.5, 1.5), (12.5, 6.5), (2.5, 6.5), (2.5, 1.5)]


@pytest.fixture
def spotted():
    world = World(open_project("practice"))
    world.send(GoTo("scout", (13.5, 18.5)))
    run_until(world, lambda: world.agents["gate"].keys["target"] == "scout")
    return world


def test_a_practice_guard_patrols_spots_chases_searches_and_goes_back(spotted):
    gate = spotted.agents["gate"]
    spotted.send(GoTo("scout", (3.5, 21)), frame=spotted.frame + 30)
    run_until(spotted, lambda: gate.keys["state"] == "searching")
    spotted.send(Remove("scout"))
    run_until(spotted, lambda: gate.branch == "Patrol" and gate.at[0] > 18, seconds=60)
    branches = (
        e.subject
        for e in spotted.events("gate")
        if e.kind == "start" and e.subject in ("chase", "search", "patrol")
    )
    assert [name for name, _ in itertools.groupby(branches)] == ["patrol", "chase", "search", "patrol"]


def test_a_shout_brings_the_guards_in_earshot(spotted):
    spotted.step(3)
    assert [spotted.agents[own].branch for own in ("north", "west", "gate")] == ["Patrol", "Search", "Chase"]


@pytest.mark.parametrize("seed", range(5))
def test_guards_give_up_after_three_searches_and_never_crowd_one_spot(seed):
    world = World(open_project("practice"), seed=seed)
    world.send(Remove("scout"))
    guards = [world.agents[own] for own in ("north", "west", "gate")]
    for guard in guards:
        world.send(WriteKey(guard.id, "last_seen", [20.5, 13.5]))
    together = 0
    world.step()
    while any(guard.keys["last_seen"] for guard in guards):
        world.step()
        looking = [guard.at for guard in guards if guard.mind.parts["spots/look"].outcome == "running"]
        assert all(math.dist(*pair) > 1.5 for pair in itertools.combinations(looking, 2))
        together += len(looking) > 1
        assert world.frame < 3600
    assert together > 30
    for guard in guards:
        assert [event.detail for event in world.events(guard.id) if event.subject == "searches"] == [
            1,
            2,
            3,
            0,
        ]
        assert guard.keys["state"] == "calm"


def test_only_two_guards_come_right_up_to_the_scout():
    world = World(open_project("practice"))
    for index in range(4):
        world.send(Spawn({"archetype": "guard", "at": [10.5, 20.5 + index * 0.9], "facing": 180}))
    world.step(600)
    gaps = sorted(
        math.dist(agent.at, world.agents["scout"].at)
        for agent in world.agents.values()
        if agent.branch == "Chase"
    )
    assert len(gaps) > 2
    assert gaps[1] < 1.3
    assert gaps[2] > 3


def test_a_chase_traces_back_through_its_causes_to_the_sighting(spotted):
    event = next(e for e in spotted.events("gate") if e.kind == "start" and e.subject == "chase")
    chain = []
    while event:
        chain.append((event.kind, event.subject))
        event = None if event.cause is None else spotted.log.get(event.cause)
    assert chain == [
        ("start", "chase"),
        ("write", "state"),
        ("allow", "sees"),
        ("write", "target"),
        ("saw", "scout"),
    ]
