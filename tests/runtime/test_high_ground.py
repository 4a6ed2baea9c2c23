"""Hills that stop sight and shots, in a level that asks for it."""

import math
import os
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF

from runtime import MakeNoise, SetGait, Use, World
from runtime.features.combat import readiness
from runtime.features.combat.weapons import abilities_of
from runtime.features.senses.perceiving import sees_place
from runtime.features.senses.view.fans import Fan
from runtime.view.camera import Camera
from tests.support.runs import play, run_of, why
from tests.support.worlds import REST, SIGHT, errand, project, results, room

GUN = {"abilities/gun.json": {"delivery": "shot", "range": 30, "damage": 1, "wind_up": 0, "speed": 40}}
RIDGE = {0: 0, 7: 0, 10: 3, 13: 0}  # The height at each of these columns.


@pytest.fixture
def land(monkeypatch):
    def make(profile, watcher, *others, counts=True, tiles=None, root=REST):
        heights = np.interp(np.arange(30), list(profile), list(profile.values()))
        monkeypatch.setattr("levels.terrain.swell", lambda *_: np.tile(heights, (5, 1)).astype(np.float32))
        return hilly(watcher, others, {"height": 1, "high_ground": counts}, tiles or room(30, 5), root)

    return make


def hilly(watcher, others, hills, tiles, root=REST, seed=0):
    first = {"team": "a", "abilities": ["gun"], "sight": SIGHT | {"range": 30, "lose_range": 30}} | watcher
    rest = [{"team": "b", "tree": None, "at": at} for at in others]
    terrain = {
        "seed": seed,
        "hills": {"cliff_slope": 100} | hills,
        "layers": {"g": {"trees": 0, "bushes": 0}},
    }
    return project([first, *rest], tiles, root, extra=GUN, terrain=terrain)


def hurt_by_a_shot(world, at):
    world.send(Use("a0", "gun", at))
    world.step(70)
    return [agent.id for agent in world.agents.values() if agent.health < 100]


@pytest.mark.parametrize("counts", [True, False])
def test_a_hill_stops_sight_and_shots_only_where_high_ground_counts(land, counts):
    world = World(land(RIDGE, {"at": [4.5, 2.5]}, [16.5, 2.5], counts=counts))
    assert hurt_by_a_shot(world, (16.5, 2.5)) == ([] if counts else ["a1"])
    assert world.agents["a0"].keys["target"] == (None if counts else "a1")


def test_why_names_the_hill_for_sight_shots_and_hearing(land):
    ears = {"at": [4.5, 2.5], "hearing": {"through_walls": 0.5}}
    run = play(run_of(land(RIDGE, ears, [16.5, 2.5])), 5, [(2, MakeNoise((16.5, 2.5), 14))])
    said, agent = why(run, "a0", entity="a1"), run.live.agents["a0"]
    assert "The hill at (10.5, 2.5) rises 1.4 m above the line to a1." in said
    assert "behind a hill the noise carries 7 m" in why(run, "a0")
    assert readiness.obstacle(agent, abilities_of(agent.spec)["gun"], (16.5, 2.5)) == "a hill is in the way"


def test_a_shot_goes_over_one_in_a_hollow_and_hits_one_on_the_slope_beyond(land):
    profile = {0: 4, 8: 4, 10: 0, 14: 0, 20: 6}
    world = World(land(profile, {"at": [2.5, 2.5]}, [11.5, 2.5], [20.5, 2.5]))
    assert hurt_by_a_shot(world, (11.5, 2.5)) == ["a2"]


def test_a_cone_ends_behind_a_crest_just_where_sight_does_and_so_has_no_teeth(qapp, land):
    camera = Camera(scale=20)
    for x in (2.5, 2.7, 2.9):
        agent, fan = World(land({0: 0, 6: 0, 9: 5, 12: 0}, {"at": [x, 2.5]})).agents["a0"], Fan(6, 14, 20)
        fan.cast(agent.world.grid, camera, agent.at, 0)
        for end, y in map(camera.to_world, list(fan.outline(14))[1:]):
            assert sees_place(agent, (end - 0.1, y)) and not sees_place(agent, (end + 0.1, y))


def test_a_cone_is_filled_where_someone_would_be_seen_and_not_in_a_hollow(qapp):
    kinds = Counter()
    for seed in range(4):
        hills = {"height": 16, "width": 12, "high_ground": True}
        world = World(hilly({"at": [3.5, 15.5]}, [], hills, room(30, 30), seed=seed))
        agent, camera = world.agents["a0"], Camera(scale=30)
        fan = Fan(30, 24, camera.scale)
        fan.cast(world.grid, camera, agent.at, 0)
        fan.places()
        fan.keep_to()
        outline, filled = QPolygonF(list(fan.outline(24))), fan.band(0, 24)
        for x, y in product(range(6, 26), range(6, 25)):
            near = {sees_place(agent, (x + dx, y + dy)) for dx, dy in product((-0.4, 0, 0.4), repeat=2)}
            at, rule = camera.to_screen((x, y)), Qt.FillRule.OddEvenFill
            if len(near) == 1 and outline.containsPoint(at, rule):
                # Where a hollow begins between two rays, the fill has a seam of up to four pixels.
                beside = (at + QPointF(0, down) for down in (-5, 0, 5))
                kinds[near.pop(), any(filled.containsPoint(one, rule) for one in beside)] += 1
    assert set(kinds) == {(True, True), (False, False)}


def test_a_shot_with_nothing_in_view_beyond_lands_on_the_hill(land):
    world = World(land(RIDGE, {"at": [4.5, 2.5]}))
    hurt_by_a_shot(world, (25, 2.5))
    (impact,) = (event for event in world.events() if event.kind == "impact")
    assert 10.5 < impact.detail[0][0] < 13


@pytest.mark.parametrize("drop, is_exposed", [(1.4, False), (1.6, True)])
def test_from_above_one_sees_and_fires_over_low_cover(land, drop, is_exposed):
    tiles = [row[:14] + "=" + row[15:] for row in room(30, 5)]
    level = land({4: drop, 12: 0}, {"at": [3.5, 2.5]}, [15.5, 2.5], tiles=tiles)
    run = play(run_of(level), 10, [(0, SetGait("a1", "crouch"))])
    said = why(run, "a0", entity="a1")
    assert ("stands 1.6 m above a1, and sees over its cover" in said) == is_exposed
    assert ("hides a1, who is crouching" in said) != is_exposed
    assert hurt_by_a_shot(run.live, (15.5, 2.5)) == (["a1"] if is_exposed else [])


@pytest.mark.parametrize("line", ["see", "shoot"])
def test_a_move_to_where_it_can_see_or_shoot_goes_up_the_hill(land, line):
    walker = {"at": [4.5, 2.5], "keys": {"goal": [16.5, 2.5]}}
    world = World(land(RIDGE, walker, root=errand(within=20, near_enough_to=line)))
    world.step(240)
    assert results(world)[0][1] == "success" and 7.5 < world.agents["a0"].at[0] < 11


def test_on_any_hills_what_is_seen_can_be_hit_and_nothing_else_can():
    outcomes = set()
    for seed in range(int(os.environ.get("SKULK_SEEDS", 20))):
        rng = random.Random(seed)
        here, there = ((rng.uniform(left, left + 6), rng.uniform(2, 18)) for left in (2, 12))
        facing = math.degrees(math.atan2(there[1] - here[1], there[0] - here[0]))
        hills = {"height": 16, "width": 12, "high_ground": True}
        world = World(
            hilly({"at": list(here), "facing": facing}, [list(there)], hills, room(20, 20), seed=seed)
        )
        is_hit, agent = bool(hurt_by_a_shot(world, there)), world.agents["a0"]
        assert is_hit == agent.surroundings.shot_is_clear(there) == (agent.keys["target"] == "a1")
        outcomes.add(is_hit)
    assert outcomes == {True, False}
