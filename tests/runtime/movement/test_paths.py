import itertools
import math
import random

import networkx
import numpy as np
import pytest

from levels.grid import Grid
from levels.tiles import LEGEND
from runtime.kernels.geometry import disc_can_pass
from runtime.paths.goal import Goal
from runtime.paths.mesh import Mesh
from runtime.paths.navigator import Navigator
from tests.support import movingai


def random_grid(rng, side):
    return Grid.parse(["".join(rng.choices(".#,*", (7, 2, 1, 1), k=side)) for _ in range(side)], LEGEND)


def assert_cheapest(mesh, rng):
    graph = movingai.graph_of(mesh.grid)
    for start in rng.sample(list(graph), 3):
        costs = networkx.single_source_dijkstra_path_length(graph, start)
        for goal in rng.sample(list(graph), 10):
            connected = len({mesh.region_at((x + 0.5, y + 0.5)) for x, y in (start, goal)}) == 1
            assert connected == (goal in costs)
            if connected:
                cells = [(int(x), int(y)) for x, y in movingai.cells_between(mesh, start, goal)]
                assert networkx.path_weight(graph, cells, "weight") == pytest.approx(costs[goal], abs=1e-3)


@pytest.mark.parametrize("seed, side", [(0, 12), (1, 25), (2, 80), (3, 80)])
def test_paths_are_as_cheap_as_networkx_finds(seed, side):
    rng = random.Random(seed)
    mesh = Mesh(random_grid(rng, side), 1)
    assert bool(mesh.landmarks.size) == (side == 80)
    assert_cheapest(mesh, rng)


@pytest.mark.parametrize("tile", "#.")
def test_paths_stay_cheapest_when_walls_are_added_or_opened(tile):
    rng = random.Random(5)
    base = Mesh(random_grid(rng, 80), 1)
    changes = {(rng.randrange(80), rng.randrange(80)): tile for _ in range(600)}
    assert_cheapest(Mesh(base.grid.changed(changes), 1, base), rng)


@pytest.mark.parametrize("path", movingai.MAPS, ids=lambda path: path.stem)
def test_lengths_match_the_moving_ai_scenarios(path):
    """A sample of the rows; the benchmark checks them all."""
    mesh = Mesh(movingai.read_grid(path), 1)
    for start, goal, length in movingai.read_rows(path)[::9]:
        steps = np.diff(movingai.cells_between(mesh, start, goal), axis=0)
        assert np.hypot(*steps.T).sum() == pytest.approx(length, abs=0.01)


def clearance(grid, start, end):
    """The least distance from a line to any solid tile, by brute force."""
    rows, columns = np.nonzero(np.pad(grid.solid, 1, constant_values=True))
    x, y = np.linspace(start, end, 600).T[:, :, None]
    dx = np.maximum(0, np.maximum(columns - 1 - x, x - columns))
    dy = np.maximum(0, np.maximum(rows - 1 - y, y - rows))
    return np.hypot(dx, dy).min()


def test_a_disc_passes_just_where_brute_force_says_it_can():
    rng = random.Random(0)
    grid = Grid.parse(["".join(rng.choices(".#", (14, 1), k=12)) for _ in range(12)], LEGEND)
    answers = []
    for _ in range(400):
        start, end = ((rng.uniform(1, 11), rng.uniform(1, 11)) for _ in range(2))
        radius = rng.uniform(0.05, 0.9)
        if abs((room := clearance(grid, start, end)) - radius) > 0.02:
            answers.append(room > radius)
            assert disc_can_pass(grid.solid, *start, *end, radius) == answers[-1]
    assert 40 < sum(answers) < len(answers) - 40


@pytest.mark.parametrize("seed", range(4))
def test_a_smoothed_path_clears_the_walls_and_is_no_longer(seed):
    rng = random.Random(seed)
    grid = Grid.parse(["".join(rng.choices(".#", (5, 1), k=20)) for _ in range(20)], LEGEND)
    navigator, graph = Navigator(grid), movingai.graph_of(grid)
    cells = sorted(max(networkx.connected_components(graph), key=len))
    for _ in range(15):
        ends = rng.sample(cells, 2)
        start, goal = ((x + 0.5, y + 0.5) for x, y in ends)
        points = [start, *navigator.route(start, Goal(goal, 0), 0.4).corners]
        assert points[-1] == goal
        assert all(clearance(grid, *leg) > 0.399 for leg in itertools.pairwise(points))
        assert sum(map(math.dist, points, points[1:])) <= networkx.dijkstra_path_length(graph, *ends) + 1e-9
