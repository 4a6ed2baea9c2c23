"""Paths that jump and mantle."""

import os
import random

import pytest

from runtime import World
from runtime.kernels.geometry import push_out
from runtime.lint.checking import check_project
from tests.support.runs import play, run_of
from tests.support.worlds import project, resting, results, room, run_until, walker, world_of

ATHLETE = {"leaps_obstacles": True, "mantle_height": 1, "jump_height": 1.3, "air_jumps": 1}


def barred(tiles, gap=None):
    """A room with these across it from x = 6, but for one row."""
    return [
        row if index in (0, 11, gap) else row[:6] + tiles + row[6 + len(tiles) :]
        for index, row in enumerate(room())
    ]


def leaps_of(world):
    return [event.subject for event in world.events() if event.kind == "leap" and event.subject != "lands"]


@pytest.mark.parametrize(
    "tiles, kind, leaps",
    [
        ("=", {}, ["mantles"]),
        ("o", {"air_jumps": 0, "jump_height": 1.4}, ["jumps"]),
        ("o", {"air_jumps": 0, "jump_height": 1.4, "speed": 0.8}, ["jumps"]),
        ("|", {}, ["jumps", "jumps"]),
        ("=.|", {}, ["mantles", "jumps", "jumps"]),
        ("|", {"air_jumps": 0}, []),
        ("=", {"leaps_obstacles": False}, []),
        ("==", {}, []),
        ("~", {}, []),
        ("#", {"jump_height": 5}, []),
    ],
)
def test_a_path_goes_over_what_its_walker_can_clear_and_over_nothing_else(tiles, kind, leaps):
    world = world_of(walker((2, 5.5), (14, 5.5), **ATHLETE | kind), tiles=barred(tiles))
    assert world.agents["a0"].surroundings.can_reach((14, 5.5)) == bool(leaps)
    run_until(world, lambda: resting(world))
    assert (results(world)[0][1], leaps_of(world)) == ("success" if leaps else "failure", leaps)


@pytest.mark.parametrize("gap, leaps", [(6, []), (10, ["mantles"])])
def test_it_walks_round_when_that_is_quicker(gap, leaps):
    world = world_of(walker((4, 5.5), (9, 5.5), **ATHLETE), tiles=barred("=", gap))
    run_until(world, lambda: resting(world))
    assert (results(world)[0][1], leaps_of(world)) == ("success", leaps)


def test_several_get_over_one_fence_together():
    world = world_of(*(walker((3, y), (14, y), **ATHLETE) for y in (5.2, 5.85, 6.5)), tiles=barred("|"))
    run_until(world, lambda: resting(world), seconds=10)
    assert [kind for _, kind, _ in results(world)] == ["success"] * 3


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 25))))
def test_in_any_clutter_it_arrives_wherever_it_says_that_it_can_reach(seed):
    rng = random.Random(seed)
    tiles = [
        [tile if tile == "#" else rng.choices(".#=o|", (16, 2, 2, 2, 2))[0] for tile in row] for row in room()
    ]
    tiles[2][2] = tiles[9][17] = "."
    kind = ATHLETE | {
        "speed": rng.uniform(1.5, 6),
        "wall_jump": seed % 2 == 0,
        "radius": rng.uniform(0.2, 0.45),
    }
    world = world_of(walker((2.5, 2.5), (17.5, 9.5), **kind), tiles=["".join(row) for row in tiles])
    agent = world.agents["a0"]
    can_reach = agent.surroundings.can_reach((17.5, 9.5))
    run_until(world, lambda: resting(world) and not agent.is_aloft, seconds=40)
    assert (results(world)[0][1] == "success") == can_reach
    assert push_out(world.grid.solid, *agent.at, agent.radius - 0.01) == (*agent.at, True)


def test_a_run_goes_on_the_same_from_any_moment_of_a_leap(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    level = project([walker((4, 5.5), (14, 5.5), **ATHLETE)], barred("|.="))
    run, saves = run_of(level), []
    hashed = play(run, 240, each=lambda run: saves.append(run.live.save())).live.state_hash()
    for frame in range(20, 160, 13):
        world = World(level)
        world.restore(saves[frame])
        world.step(240 - frame)
        assert world.state_hash() == hashed
    assert run.resume(70) and play(run, 240).live.state_hash() == hashed


def test_a_body_too_wide_to_leap_is_warned_of():
    wide = {"archetypes/a.json": {"tree": "main", "radius": 0.6, **ATHLETE}}
    problems = check_project(project([walker((3, 3), (9, 9))], extra=wide))
    assert any("its radius is over 0.5 m" in one.message for one in problems)
