"""Agents in each other's way, in the yard of the demos; and among the corners of a tile map."""

import math
import random
from itertools import combinations

import pytest

from tests.support.godot import needs_godot
from tests.support.godot_scenes import demo_with, play, write_design
from tests.support.trees import key, node, stub, tree

pytestmark = needs_godot
RADIUS, MEETING = 0.3, (7, 2)
RING = [(18.5 + 2.2 * math.cos(n * math.tau / 10), 7 + 2.2 * math.sin(n * math.tau / 10)) for n in range(10)]
# Each has where it starts, and its goal.
WALKS = {
    **{f"ring{n}": (RING[n], RING[n - 5]) for n in range(10)},
    **{f"guest{n}": ((2 + n % 2 * 10, 1.2 + n // 2 * 0.7), MEETING) for n in range(8)},
    **{f"row{n}": ((8, 11.6 + n * 0.7),) * 2 for n in range(2)},
    "passer": ((5, 12), (11, 12)),
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crowds")
    move = node("Sequence", node("MoveTo", goal=key("goal")), node("SetKey", key="done", value=True))
    root = node(
        "Sequence",
        node("Wait", seconds=0.05),
        move | {"decorators": [node("ForceSuccess")]},
        node("SetKey", key="over", value=True),
        stub("rest", 6000),
    )
    documents = {
        "trees/walker": tree(
            root, {"done": {"type": "bool"}, "over": {"type": "bool"}, "goal": {"type": "point"}}
        ),
        "archetypes/walker": {"tree": "walker", "radius": RADIUS, "speed": 2},
    }
    return demo_with(write_design(folder / "design", documents), folder / "game")


def walk(game, scene):
    """Their bodies do not collide, so only steering keeps them apart."""
    bodies = [{"id": id, "archetype": "walker", "at": at, "layer": 2} for id, (at, _) in WALKS.items()]
    cues = {1: [["write", id, "goal", goal] for id, (_, goal) in WALKS.items()]}
    without = ["Hud", "Guard", "Lookout", "Scout"]
    return play(game, scene=scene, without=without, bodies=bodies, cues=cues, frames=480, every=6)


@pytest.mark.parametrize("scene", ["yard_2d.tscn", "yard_3d.tscn"])
def test_crowds_cross_gather_and_pass_without_overlapping(game, scene):
    frames = walk(game, scene)
    assert [id for id, one in frames[-1].items() if not one["done"]] == []
    for id, (_, goal) in WALKS.items():
        assert math.dist(frames[-1][id]["at"], goal) <= (2 if goal == MEETING else 0.251), id
    gaps = (math.dist(a["at"], b["at"]) for frame in frames for a, b in combinations(frame.values(), 2))
    assert min(gaps) > 2 * RADIUS - 0.02
    if scene == "yard_2d.tscn":
        assert walk(game, scene) == frames


def walk_on_tiles(game, rows, walks, frames, avoids=True):
    bodies = [{"id": id, "archetype": "walker", "at": at, "layer": 2} for id, (at, _) in walks.items()]
    cues = [["write", id, "goal", goal] for id, (_, goal) in walks.items()]
    cues += [["assign", id, "avoids", avoids] for id in walks]
    return play(game, tiles=rows, bodies=bodies, cues={1: cues}, frames=frames, every=12)


def test_a_tile_maps_own_navigation_leaves_no_one_on_a_corner_or_short_of_a_goal_by_a_wall(game):
    rows = ["##########", "#...#....#", "#.#...##.#", "#...#....#", "##.####.##", "#........#", "##########"]
    floor = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "."]
    rng, walks = random.Random(0), {}
    for x, y in floor:
        goal = [at + rng.choice([0.01, 0.5, 0.99]) for at in rng.choice(floor)]
        walks[f"from_{x}_{y}"] = (x + 0.5, y + 0.5), goal
    last = walk_on_tiles(game, rows, walks, 360, avoids=False)[-1]
    assert [id for id, one in last.items() if not one["done"]] == []
    assert max(math.dist(last[id]["at"], goal) for id, (_, goal) in walks.items()) < 0.5


def test_two_crowds_pass_each_other_in_a_corridor(game):
    rows = ["#" * 22, *["#" + "." * 20 + "#"] * 3, *["#......########......#"] * 3, "#" * 22]
    rng, walks = random.Random(7), {}
    for n in range(16):
        x, y = 2 + n % 2 * 1.2 + rng.random() * 0.4, 1.8 + n // 2 % 4 * 1.2 + rng.random() * 0.4
        walks[f"w{n}"] = ((x, y), (x + 16, y)) if n < 8 else ((x + 16, y), (x, y))
    last = walk_on_tiles(game, rows, walks, 1200)[-1]
    assert [id for id, one in last.items() if not one["done"]] == []


def test_one_goes_round_a_row_of_bystanders_and_gives_up_if_that_reaches_both_walls(game):
    room = ["#" * 9, *["#.......#"] * 5]
    walks = {"round": ((2, 2.2), (7, 2.2)), "barred": ((2, 9.5), (7, 9.5))}
    for n, y in enumerate([1.5, 2.5, 3.5, 4.5, 7.5, 8.5, 9.5, 10.5, 11.5]):
        walks[f"stander{n}"] = ((4.5, y),) * 2
    last = walk_on_tiles(game, [*room, *room, "#" * 9], walks, 780)[-1]
    assert last["round"]["done"] and last["barred"]["over"] and not last["barred"]["done"]
