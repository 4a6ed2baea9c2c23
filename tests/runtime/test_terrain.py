"""Ground, hills, foliage and daylight."""

import math
import random

import networkx
import numpy as np
import pytest

from behaviours.assets.problems import BadInput
from levels.noise import swell
from runtime import EditAssets, SetGait, Steer
from runtime.paths.mesh import Mesh
from tests.support import movingai
from tests.support.runs import play, run_of, why
from tests.support.worlds import SIGHT, project, resting, room, walker, world_of

BARE = {symbol: {"trees": 0, "bushes": 0} for symbol in "gsf"}


def grid_of(side=40, **terrain):
    return world_of(tiles=["." * side] * side, terrain=terrain).grid


def on(ground, *agents, **more):
    return world_of(*agents, terrain={"layers": BARE, "ground": [ground * 20] * 12}, **more)


@pytest.mark.parametrize("ground, speed", [("g", 3), ("d", 3.15), ("r", 2.7), ("s", 1.8), ("f", 2.4)])
def test_ground_sets_the_speed_of_all_but_those_who_hover(ground, speed):
    world = on(ground, walker((2, 3), (18, 3)), walker((2, 8), (18, 8), hovers=True))
    world.step(120)
    assert [agent.walked for agent in world.agents.values()] == pytest.approx([2 * speed, 6], abs=0.06)


@pytest.mark.parametrize(
    "ground, gait, team, carries",
    [
        ("r", "walk", "x", 9),
        ("g", "walk", "x", 2),
        ("r", "sprint", "x", 18),
        ("g", "sprint", "x", 5),
        ("r", "crouch", "x", 0),
        ("r", "walk", "agents", 9),
    ],
)
def test_footsteps_carry_as_the_ground_says_and_friends_ignore_them(ground, gait, team, carries):
    world = on(ground, {"at": [2, 3], "tree": None, "team": team}, {"at": [4, 9], "hearing": {"range": 30}})
    world.send(SetGait("a0", gait))
    world.send(Steer("a0", (1, 0)))
    world.step(45)
    assert {event.detail[1] for event in world.events() if event.kind == "noise"} == {carries} - {0}
    assert any(event.kind == "heard" for event in world.events("a1")) == (carries > 7 and team == "x")


def test_a_path_goes_round_snow_and_arrives_sooner_for_it():
    ground = ["g" * 20] * 4 + ["ggggssssssssssssgggg"] * 4 + ["g" * 20] * 4
    world = world_of(walker((2.5, 5.5), (17.5, 5.5)), terrain={"layers": BARE, "ground": ground})
    agent = world.agents["a0"]
    trodden = [world.step() or world.grid.terrain.ground_at(*agent.at).name for _ in range(360)]
    assert trodden.count("snow") < 20 and resting(world), "straight across would take 460 frames"


@pytest.mark.parametrize("seed, side", [(0, 30), (1, 30), (2, 80)])
def test_paths_over_country_match_networkx(seed, side):
    rng = random.Random(seed)
    ground = [
        "".join("gdrsfg"[int(6 * value * 3) % 6] for value in row) for row in swell(seed, (side, side), 15)
    ]
    grid = grid_of(side, seed=seed, hills={"height": 12, "width": 16}, ground=ground)
    mesh, graph = Mesh(grid, 1), movingai.graph_of(grid)
    assert len(np.unique(grid.cost)) > 15
    cells = sorted(max(networkx.connected_components(graph), key=len))
    for start in rng.sample(cells, 2):
        costs = networkx.single_source_dijkstra_path_length(graph, start)
        for goal in rng.sample(cells, 15):
            path = [(int(x), int(y)) for x, y in movingai.cells_between(mesh, start, goal)]
            assert networkx.path_weight(graph, path, "weight") == pytest.approx(costs[goal], abs=2e-3)


def test_steep_ground_is_cliff_and_the_mask_keeps_a_pass_and_a_glade():
    fields = {"hills": {"height": 25, "width": 14}, "ground": ["f" * 40] * 40}
    wild, cleared = grid_of(**fields), grid_of(**fields, clear=["x" * 20 + "." * 20] * 40)
    rise = np.hypot(*np.gradient(wild.terrain.elevation))[1:-1, 1:-1]
    is_cliff = wild.tiles == list(wild.legend).index("^")
    assert 0.1 < is_cliff.mean() < 0.9 and np.array_equal(is_cliff[1:-1, 1:-1], rise > 0.7)
    assert not cleared.tiles[:, :20].any() and np.array_equal(cleared.tiles[:, 20:], wild.tiles[:, 20:])


def test_foliage_grows_by_layer_and_stays_put_when_the_level_grows():
    small, large = (grid_of(side, ground=["f" * 30 + "d" * (side - 30)] * side) for side in (60, 90))
    assert large.terrain.trees[:, :30].mean() == pytest.approx(0.1, abs=0.02)
    assert not large.tiles[:, 30:].any() and np.array_equal(small.tiles, large.tiles[:60, :60])
    assert not np.array_equal(grid_of(seed=1).tiles, grid_of(seed=2).tiles)


def test_the_noise_never_changes_since_stored_levels_depend_on_it():
    assert swell(3, (40, 40), 9)[[0, 17, 39], [5, 22, 39]] == pytest.approx(
        [0.731008, 0.552478, 0.478346], abs=1e-6
    )


@pytest.mark.parametrize(
    "terrain, message",
    [
        ({"ground": ["g" * 20] * 3}, "terrain.ground: it has 3 rows, but the level has 12"),
        ({"ground": ["g" * 20] * 11 + ["g"]}, r"terrain.ground\[11\]: ragged rows"),
        (
            {"ground": ["g" * 19 + "G"] * 12},
            r'terrain.ground\[0\]: unknown ground "G" in column 19; known: g d',
        ),
        ({"clear": ["X" * 20] * 12}, 'unknown mark "X"'),
        ({"layers": {"sand": {}}}, "terrain.layers.sand: expected one character"),
        ({"layers": {"s": {"speed": 0}}}, "terrain.layers.s.speed"),
        ({"layers": {"s": {"colour": "white"}}}, "terrain.layers.s.colour"),
    ],
)
def test_bad_terrain_is_named(terrain, message):
    with pytest.raises(BadInput, match=message):
        world_of(terrain=terrain)


def test_a_layer_edited_in_play_acts_at_once():
    world = on("g", walker((2, 3), (18, 3)))
    level = world.level.document
    terrain = level["terrain"] | {"layers": {"g": BARE["g"] | {"speed": 0.5}}}
    world.send(EditAssets({"levels/here.json": level | {"terrain": terrain}}), 60)
    world.step(120)
    assert world.agents["a0"].walked == pytest.approx(4.5, abs=0.06)


def test_the_dark_shortens_sight_and_why_says_so():
    agents = [{"at": [2, 5], "sight": SIGHT}, {"at": [8, 5], "team": "x"}]
    run, seen = run_of(project(agents, room(), daylight={"start": 12, "length": 24, "night_sight": 0.5})), {}
    play(run, 1440, each=lambda run: seen.update({run.live.hour: run.live.agents["a0"].keys["target"]}))
    dark = [hour for hour, target in seen.items() if target is None and hour != 12]
    # It is lost when 10 m has shrunk to 6, and found when 8 m has grown to that.
    assert min(hour for hour in dark if hour > 12) == pytest.approx(
        18 + 3 * math.asin(0.6) / math.pi, abs=0.03
    )
    assert max(hour for hour in dark if hour < 12) == pytest.approx(6, abs=0.03)
    run.seek_frame(720)
    assert "past its sight range of 8 m, which the dark cuts to 4.0 m" in why(run, "a0", entity="a1")
