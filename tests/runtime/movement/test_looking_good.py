"""Walkers avoid each other early, turn smoothly, form lanes, and overlap only in a deadlock."""

import math
import random

import numpy as np
import pytest

from runtime import Remove
from tests.support.floor_plans import deepest_overlap
from tests.support.trees import key, node
from tests.support.worlds import resting, room, walker, world_of


def watch(world, seconds):
    """The bodies in each frame until all have arrived, and the deepest that any overlapped."""
    frames, deepest = [], -math.inf
    while not (world.frame and resting(world)):
        assert world.frame < seconds * 60
        world.step()
        frames.append(world.bodies.rows[["x", "y", "facing"]].copy())
        deepest = max(deepest, deepest_overlap(world))
    return np.array(frames), deepest


def reversals(frames):
    """How often a body that was turning briskly one way turned briskly the other, on average."""
    turns = (np.diff(frames["facing"], axis=0) + 180) % 360 - 180
    return np.mean([np.count_nonzero(np.diff(np.sign(own[abs(own) > 1]))) for own in turns.T])


def test_two_who_meet_head_on_make_way_early_and_keep_right():
    frames, deepest = watch(world_of(walker((2.5, 5.5), (17.5, 5.5)), walker((17.5, 5.5), (2.5, 5.5))), 5.5)
    first = frames[(abs(frames["y"][:, 0] - 5.5) > 0.01).argmax()]
    assert first["x"][1] - first["x"][0] > 3 and first["y"][0] > 5.5
    assert deepest < 0 and reversals(frames) <= 1


@pytest.mark.parametrize("seed", range(4))
def test_two_streams_in_a_corridor_form_lanes(seed):
    rng = random.Random(seed)
    starts = [(1.5 + 0.7 * index, rng.uniform(1.4, 4.6)) for index in range(20)]
    east = [walker((x, y), (x + 42, y)) for x, y in starts]
    west = [walker((60 - x, y), (18 - x, y), facing=180) for x, y in starts]
    frames, deepest = watch(world_of(*east, *west, tiles=room(60, 6)), 17)
    passing = frames["y"][abs(frames["x"] - 30).argmin(axis=0), range(40)]
    assert np.mean([*(passing[:20] > 3), *(passing[20:] < 3)]) >= 0.8  # Each is in its own right half.
    assert deepest < 0.15 and reversals(frames) < 2


def test_a_ring_of_walkers_crosses_its_middle_without_passing_through_each_other():
    starts = [(10 + 7 * math.cos(angle), 10 + 7 * math.sin(angle)) for angle in np.arange(16) * math.tau / 16]
    frames, deepest = watch(
        world_of(*(walker((x, y), (20 - x, 20 - y)) for x, y in starts), tiles=room(20, 20)), 9
    )
    assert deepest < 0.15 and reversals(frames) < 4


def test_a_queue_at_a_door_is_no_deadlock():
    tiles = ["#" * 15, *["#......#......#"] * 3, "#.............#", *["#......#......#"] * 3, "#" * 15]
    starts = [(x + 0.5, y + 0.5) for x in range(1, 4) for y in range(1, 8)]
    assert watch(world_of(*(walker((x, y), (x + 10, y)) for x, y in starts), tiles=tiles), 14)[1] < 0.25


def test_in_a_passage_too_narrow_for_two_they_overlap_no_more_than_they_must():
    world = world_of(walker((2.5, 1.5), (12.5, 1.5)), walker((12.5, 1.5), (2.5, 1.5)), tiles=room(15, 3))
    assert 0.19 < watch(world, 6)[1] < 0.3


def test_a_stream_that_is_sent_to_one_point_gathers_round_it_and_closes_up():
    crowd = [walker((1.5 + index, 10.5), (90, 10.5)) for index in range(70)]
    world = world_of(*crowd, tiles=room(100, 21), root=node("MoveTo", goal=key("goal")))

    def gaps():
        return sorted((math.dist(agent.at, (90, 10.5)), own) for own, agent in world.agents.items())

    world.step(40 * 60)
    assert gaps()[-1][0] < 4.6
    for _, own in gaps()[:60]:
        world.send(Remove(own))
    world.step(600)
    assert gaps()[0][0] <= 0.25 and gaps()[-1][0] < 2
