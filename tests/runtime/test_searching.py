"""A team's map of where an intruder could be, and the guards who search by it."""

import json
import math
import os
from itertools import combinations

import numpy as np
import pytest

from runtime import EditAssets, Remove, Spawn, Steer, Teleport, World
from runtime.features.bodies.commands import KnockOut
from runtime.features.searching.occupancy import LIKELY
from runtime.features.searching.traits import goals_of, map_of, state_of
from runtime.features.senses import perceiving
from runtime.features.things.commands import UseThing
from runtime.kernels.geometry import line_is_clear
from runtime.lint.checking import check_project
from tests.support import searches
from tests.support.runs import play, run_of, why
from tests.support.scenarios import all_results, expect, fact, finished
from tests.support.searches import (
    DOORS,
    SEARCH,
    WANDER,
    guard,
    searched,
    starting,
    thief,
    three_guards,
)
from tests.support.things import thing, uses
from tests.support.trees import node
from tests.support.worlds import REST, SIGHT, room, run_until

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 6)))
BLIND = {"sight": None}


def level_at(world, at):
    return map_of(world, "guards").level_at(at)


def open_ground(*others, tiles=None, start=(10.5, 5.5), own=None, then=REST, things=(), **params):
    """A guard at (2.5, 5.5) faces east, and starts a search."""
    agents = [guard((2.5, 5.5)) | (own or {}), *others]
    return World(searched(agents, starting(then, start, **params), things, tiles or room(30, 12)))


def glimpsed(*commands):
    """A thief walks south through a guard's cone, and out of it."""
    world = World(searched([guard((2.5, 10.5)), thief((7.5, 10.5))], tiles=room(30, 30)))
    world.send(Steer("thief", (0, 1)))
    world.step(2)
    run_until(world, lambda: state_of(world, "guards") == "searching")
    for command in commands:
        world.send(command)
    world.step(150)
    return world


def test_losing_sight_starts_a_search_at_the_last_sighting_that_favours_the_heading():
    world = glimpsed(Steer("thief", (0, 0)))
    x, y = map_of(world, "guards").origin
    assert (x, y) == world.agents["a0"].keys["last_seen"]
    assert level_at(world, (x - 1, y + 4)) > level_at(world, (x - 4, y + 1)) > 0


def test_the_map_is_the_same_wherever_the_intruder_really_goes():
    stays, leaves = glimpsed(), glimpsed(Teleport("thief", (27.5, 2.5)))
    assert map_of(stays, "guards").is_like(map_of(leaves, "guards"))


def test_seeing_him_again_ends_it_but_killing_him_in_view_starts_none():
    world = glimpsed(Teleport("thief", (6.5, 10.5)), Steer("thief", (0, 0)))
    assert (state_of(world, "guards"), map_of(world, "guards")) == ("found", None)
    world.send(Remove("thief"))
    world.step(20)
    assert state_of(world, "guards") == "found"


@pytest.mark.parametrize("speed", [1, 3, 6])
def test_it_spreads_at_the_set_speed(speed):
    world = open_ground(own=BLIND | {"team_search": {"speed": speed}}, head_start=0)
    world.step(121)
    assert level_at(world, (11.5 + 2 * speed, 5.5)) and not level_at(world, (12.5 + 2 * speed, 5.5))


def test_it_goes_through_a_locked_door_and_no_wall():
    tiles = [row[:14] + "#" + row[15:20] + "#" + row[21:] for row in room(30, 12)]
    tiles[5] = tiles[5][:14] + "." + tiles[5][15:]
    world = open_ground(tiles=tiles, own=BLIND, things=[thing("locked_door", (14.5, 5.5))], head_start=10)
    world.step(2)
    assert (
        level_at(world, (19.5, 1.5)) and not level_at(world, (21.5, 1.5)) and not level_at(world, (14.5, 4.5))
    )


def test_looking_clears_the_cone_but_not_a_bush_or_a_dark_place():
    tiles = room(30, 12)
    tiles[3] = tiles[3][:7] + "%" + tiles[3][8:]
    zones = [{"id": "dark", "at": [1, 7], "size": [28, 4], "ambient": 0}]
    lit = {"lighting": {"ambient": 1, "sky": 0}, "zones": zones}
    world = World(searched([guard((2.5, 5.5))], starting(at=(10.5, 5.5), head_start=10), (), tiles, **lit))
    world.step(21)
    assert level_at(world, (6.5, 5.5)) == 0
    assert min(level_at(world, at) for at in ((7.5, 3.5), (7.5, 8.5), (1.5, 1.5), (12.5, 5.5))) > LIKELY


@pytest.mark.parametrize("seed", SEEDS)
def test_an_intruder_who_keeps_to_the_speed_and_is_not_seen_is_always_in_a_possible_tile(seed):
    """Hundreds of imagined intruders run about, and each drops out when it is in view at a step."""
    dice = np.random.default_rng(seed)
    speed, start = dice.choice((1.5, 3, 4.7)).item(), (4.5 + 8 * int(dice.integers(5)), 9.0)
    sight = SIGHT | {"half_angle": dice.uniform(20, 80), "range": dice.uniform(3, 9)}
    guards = [guard((x, 3.5), speed=speed) | {"sight": sight} for x in (12.5, 28.5)]
    world = World(
        searched(guards, starting((SEARCH, WANDER)[seed % 2], start, head_start=0), DOORS), seed=seed
    )
    period, walls, checked = int(60 / speed), world.grid.bare.solid, 0
    places, angles = np.tile(start, (300, 1)), dice.uniform(0, 2 * math.pi, 300)
    world.step()
    while state_of(world, "guards") == "searching" and world.frame < 600:
        world.step(period - 1)
        ends = places + speed * period / 60 * np.column_stack((np.cos(angles), np.sin(angles)))
        can_go = np.array(
            [line_is_clear(walls, *at, *end) for at, end in zip(places, ends, strict=True)], bool
        )
        places[can_go], angles[~can_go] = ends[can_go], dice.uniform(0, 2 * math.pi, (~can_go).sum())
        seen = perceiving.cones_holding(world, places)[:, 1]
        places, angles = np.delete(places, seen, axis=0), np.delete(angles, seen)
        world.step()
        if map_of(world, "guards"):
            assert all(level_at(world, at) for at in places.tolist()), f"frame {world.frame}"
            checked += len(places)
    assert checked > 1000 and len(places) < 300


def test_a_hiding_place_stays_likely_until_it_is_searched_and_gives_up_whoever_is_in_it():
    things = [thing("hiding_place", (6.5, 5.5))]
    watching = open_ground(things=things, head_start=10)
    watching.step(120)
    assert map_of(watching, "guards").hidden["hiding_place"] > LIKELY
    root = node("Sequence", node("Wait", seconds=1), starting(SEARCH, (6.5, 5.5)))
    world = World(searched([guard((1.5, 5.5), 180), thief((6.5, 6.5))], root, things, room(9, 9)))
    world.send(UseThing("thief"))
    run_until(world, lambda: state_of(world, "guards") == "found")
    assert uses(world)[-1] == ("a0", "hiding_place", "search")


def test_three_guards_split_up_go_into_every_room_and_exhaust_the_search():
    world, rooms = World(three_guards(things=[*DOORS, thing("hiding_place", (2.5, 2.5))])), set()
    world.step()
    assert len({(x // 8, y // 9) for _, (x, y), _ in goals_of(world, "guards")}) == 3
    while state_of(world, "guards") == "searching" and world.frame < 2400:
        assert all(
            math.dist(one.at, other.at) > 1 for one, other in combinations(goals_of(world, "guards"), 2)
        )
        rooms |= {(x // 8, y > 9) for x, y in (one.at for one in world.agents.values()) if abs(y - 9) > 1}
        world.step(10)
    assert (state_of(world, "guards"), len(rooms)) == ("exhausted", 10)
    assert [use for _, _, use in uses(world)].count("search") == 1


def test_the_map_finds_him_sooner_than_wandering_does():
    by_map, by_chance = (
        sum(searches.seconds_to_find(way, seed, most=25) for seed in range(3)) for way in (SEARCH, WANDER)
    )
    assert by_map < by_chance


def test_a_tree_sleeps_until_the_search_grows_old():
    wait = node("WaitFor", id="wait", condition="search_state() == 'old'")
    world = open_ground(own={"team_search": {"seconds": 2}}, then=node("Sequence", wait, REST))
    world.step(130)
    assert [
        event.frame for event in world.events() if (event.kind, event.subject) == ("success", "wait")
    ] == [120]


@pytest.mark.parametrize(
    ("second", "origin"),
    [
        ({"at": [20.5, 5.5]}, 20.5),
        ({"at": [20.5, 5.5], "restarts": False}, 12.5),
        ({"at": [12.9, 5.5]}, 12.5),
    ],
)
def test_only_news_restarts_a_search(second, origin):
    world = open_ground(start=(12.5, 5.5), then=node("Sequence", node("StartSearch", **second), REST))
    world.step(2)
    assert map_of(world, "guards").origin == (origin, 5.5)


def test_a_tree_can_ask_the_map_and_call_it_off():
    asked = (
        "search_likelihood((14, 5), 3) > 0.1 and search_likelihood((27, 5), 3) == 0 and search_left() == 1"
    )
    world = open_ground(
        start=(14.5, 5.5), then=node("Sequence", node("EndSearch", on=[node("Check", condition=asked)]), REST)
    )
    world.step(2)
    assert state_of(world, "guards") == "called off"


def test_a_search_takes_no_more_room_in_a_large_level():
    worlds = [open_ground(tiles=room(side, side), own={"team_search": {"range": 12}}) for side in (40, 300)]
    for world in worlds:
        world.step(240)
    small, large = (map_of(world, "guards") for world in worlds)
    assert small.is_like(large) and large.levels.size <= 25 * 25


def test_the_past_has_the_map_that_was_live_and_resumes_to_the_same_future(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    run, live = run_of(three_guards(things=[*DOORS, thing("hiding_place", (18.5, 2.5))])), {}
    play(
        run,
        420,
        each=lambda run: live.update(
            {run.live.frame: (map_of(run.live, "guards"), goals_of(run.live, "guards"))}
        ),
    )
    ending = run.live.state_hash()
    for frame in (1, 7, 179, 181, 182, 250, 361, 419, 300):
        run.seek_frame(frame)
        assert map_of(run.snapshot, "guards").is_like(live[frame][0])
        assert goals_of(run.snapshot, "guards") == live[frame][1]
    assert run.resume(300)
    assert play(run, 420).live.state_hash() == ending


def test_a_saved_search_goes_on_the_same_through_a_spawn_a_removal_and_edits():
    world = World(project := three_guards())
    world.step(100)
    twin = World(project)
    twin.restore(json.loads(json.dumps(world.save())))
    level = project.documents["levels/here.json"]
    sooner = [one | {"team_search": {"seconds": 3}} for one in level["agents"]]
    for one in (world, twin):
        one.send(Spawn({"id": "late", "archetype": "a", **guard((3.5, 9.0))}), 110)
        one.send(Remove("a2"), 120)
        one.send(EditAssets({"levels/here.json": level | {"agents": sooner}}), 130)
        one.step(79)
    assert world.state_hash() == twin.state_hash() and state_of(world, "guards") == "searching"
    world.step(2)
    assert state_of(world, "guards") == "old"


def test_a_searcher_who_is_knocked_out_gives_up_its_place_and_joins_in_again_when_it_wakes():
    world = World(project := three_guards(settings={"bodies_stay": True}))
    world.send(KnockOut("a1", 1), 10)
    world.step(30)
    twin = World(project)
    twin.restore(world.save())
    assert {one.agent for one in goals_of(world, "guards")} == {"a0", "a2"}
    for one in (world, twin):
        one.step(45)
    assert (
        "a1" in {one.agent for one in goals_of(world, "guards")} and world.state_hash() == twin.state_hash()
    )


def test_why_says_why_the_place_was_chosen_and_why_the_search_ended():
    project = searched([guard((x, 9.0), seconds=1) for x in (19.5, 21.5)], starting(SEARCH, head_start=15))
    run = play(run_of(project), 30)
    said = why(run, "a1")
    for words in (
        "begins at (20.5, 9), as a0's tree asks",
        "It is searching (",
        "apart from other searchers",
        "a0 is searching (",
    ):
        assert words in said
    assert "The search of guards ends after 1.0 s: its time is up" in why(play(run, 70), "a1")


def test_lint_finds_a_task_with_no_search_and_a_search_that_nothing_starts():
    def messages(own, root):
        return [
            one.message for one in check_project(searched([guard((3.5, 3.5)) | own, thief((9.5, 3.5))], root))
        ]

    assert not messages({}, starting(SEARCH))
    assert "it always fails for a, which has no team search" in messages({"team_search": None}, starting())
    assert any(one.startswith("nothing starts the search of guards") for one in messages(BLIND, REST))


def test_a_scenario_can_expect_a_search_and_what_it_holds_likely():
    project = searched([guard((19.5, 9.0), seconds=1)], starting(at=(12.5, 3.5), head_start=1))

    def verdict(*expectations):
        scenario = {"format": 1, "level": "here", "seconds": 1.2, "expect": list(expectations)}
        return all_results(finished(project.edited({"scenarios/it.json": scenario})))[0].verdict

    order = expect(
        "in_order",
        fact("search", "a0"),
        fact("likely", "a0", to=[12.5, 3.5]),
        fact("search", "a0", result="old"),
    )
    assert verdict(order) == "passed"
    assert verdict(expect("eventually", fact("likely", "a0", to=[36.5, 3.5]))) == "failed"


def test_a_search_for_one_who_was_lost_goes_on_when_another_enemy_is_seen():
    world = glimpsed(Steer("thief", (0, 0)))
    world.send(Spawn({"id": "other", "at": [5.5, 10.5], "team": "thieves"}))
    world.step(30)
    assert perceiving.all_seen(world.agents["a0"]) == ["other"] and state_of(world, "guards") == "searching"
    world.send(Remove("other"))
    world.send(Teleport("thief", (5.5, 10.5)))
    world.step(30)
    assert state_of(world, "guards") == "found"
