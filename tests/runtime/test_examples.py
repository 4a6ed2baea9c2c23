import itertools
import math

import pytest

from levels.examples import example_names
from runtime import GoTo, World, open_project
from runtime.project.lint import check_project
from tests.support.worlds import STARTER, run_until


@pytest.mark.parametrize("source", [*example_names(), STARTER], ids=str)
def test_a_shipped_project_has_no_problems_and_no_task_fails(source):
    project = open_project(source)
    assert check_project(project) == []
    world = World(project)
    world.step(3600)
    assert [event for event in world.events() if event.kind == "failure" and event.detail] == []


def test_the_starter_thief_runs_its_errand_and_the_sentry_walks_its_round():
    world = World(open_project(STARTER))
    world.step(1500)
    assert math.dist(world.agents["thief"].at, (21.5, 11.5)) <= 0.25
    reached = [event.detail for event in world.events("north") if event.subject == "waypoint"]
    assert reached[:5] == [(2.5, 1.5), (12.5, 1.5), (12.5, 6.5), (2.5, 6.5), (2.5, 1.5)]


@pytest.fixture
def spotted():
    world = World(open_project("courtyard"))
    world.send(GoTo("scout", (13.5, 18.5)))
    run_until(world, lambda: world.agents["gate"].keys["target"] == "scout")
    return world


def test_a_courtyard_guard_patrols_spots_chases_searches_and_goes_back(spotted):
    gate = spotted.agents["gate"]
    spotted.send(GoTo("scout", (3.5, 21)), frame=spotted.frame + 30)
    run_until(spotted, lambda: gate.keys["state"] == "searching")
    spotted.send(GoTo("scout", (1.5, 23.5)))
    run_until(spotted, lambda: gate.at[0] < 8)
    spotted.send(GoTo("scout", (3.5, 21)))
    run_until(spotted, lambda: gate.keys["state"] == "calm" and gate.at[0] > 18, seconds=60)
    branches = [
        e.subject
        for e in spotted.events("gate")
        if e.kind == "start" and e.subject in ("chase", "search", "patrol")
    ]
    order = [name for name, _ in itertools.groupby(branches)]
    assert order[:3] == ["patrol", "chase", "search"]
    assert order[-2:] == ["search", "patrol"]
    assert spotted.agents["north"].keys["alarm"], "the team shares the key"


def test_a_chase_traces_back_through_its_causes_to_the_sighting(spotted):
    event = next(e for e in spotted.events("gate") if e.kind == "start" and e.subject == "chase")
    chain = []
    while event:
        chain.append((event.kind, event.subject))
        event = None if event.cause is None else spotted.log.get(event.cause)
    assert chain == [("start", "chase"), ("allow", "sees"), ("write", "target"), ("saw", "scout")]
