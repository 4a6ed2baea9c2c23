"""Agents in each other's way, in the yard of the demos."""

import math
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
        stub("rest", 6000),
    )
    documents = {
        "trees/walker": tree(root, {"done": {"type": "bool"}, "goal": {"type": "point"}}),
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
