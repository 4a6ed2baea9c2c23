"""A change of tiles mends the meshes where it is, and gives what making them afresh would."""

import random
import tracemalloc

import networkx
import numpy as np
import pytest

from levels.grid import Grid, Obstacle
from levels.tiles import LEGEND
from runtime import World
from runtime.paths import regions
from runtime.paths.hurdles import HurdlingMesh
from runtime.paths.mesh import Mesh
from runtime.world.commands import GoTo, SetTiles
from tests.support.worlds import REST, project, room


def partition(labels):
    """The same regions, numbered in the order in which they are met."""
    _, first, each = np.unique(labels.ravel(), return_index=True, return_inverse=True)
    return first[each].tolist()


def rubble(rng, walls):
    columns, rows = rng.randint(3, 100), rng.randint(3, 70)
    return Grid.parse(
        ["".join(rng.choices("#.,", (walls, 1 - walls, 0.02), k=columns)) for _ in range(rows)], LEGEND
    )


def test_regions_are_the_connected_parts_of_the_floor():
    grid = rubble(random.Random(5), 0.4)
    assert min(grid.rows, grid.columns) > 32
    graph = networkx.grid_2d_graph(grid.rows, grid.columns)
    graph.remove_nodes_from(map(tuple, np.argwhere(grid.solid)))
    expected = np.zeros(grid.solid.shape, int)
    for number, cells in enumerate(networkx.connected_components(graph), 1):
        expected[tuple(np.array(list(cells)).T)] = number
    assert partition(Mesh(grid, 1).regions) == partition(expected)


@pytest.mark.parametrize(("size", "walls"), [(1, 0.4), (2, 0.12), (3, 0.05)])
@pytest.mark.parametrize("large", [0, 10**9])
def test_a_mended_mesh_is_what_its_grid_would_make_afresh(monkeypatch, size, walls, large):
    monkeypatch.setattr("levels.originals._LARGE", large)
    rng = random.Random(size)
    for _ in range(4):
        grid = rubble(rng, walls)
        base, kept = Mesh(grid.changed({(1, 1): "."}), size), []
        for _ in range(12):
            places = [
                (rng.randrange(grid.columns), rng.randrange(grid.rows)) for _ in range(rng.randint(2, 40))
            ]
            grid = grid.changed({place: rng.choice("#.,") for place in places[1:]})
            kept = [*kept[-2:], Mesh(grid.obstructed({places[0]: Obstacle()}), size, base)]
            for mended in kept[0], kept[-1]:
                afresh = Mesh(mended.grid, size)
                assert (mended.costs == afresh.costs).all()
                assert partition(mended.connected.whole()) == partition(afresh.connected.whole())


def test_so_is_a_leapers_in_which_a_wall_can_unmake_the_hurdle_beside_it():
    rng = random.Random(4)
    grid = Grid.parse(["".join(rng.choices("#=.", (1, 2, 4), k=40)) for _ in range(9)], LEGEND)
    base = HurdlingMesh(grid, 2.0)
    assert (base.costs != Mesh(grid, 1).costs).any()
    for _ in range(60):
        grid = grid.changed({(rng.randrange(40), rng.randrange(9)): rng.choice("#=.")})
        assert (HurdlingMesh(grid, 2.0, base).costs == HurdlingMesh(grid, 2.0).costs).all()


def test_a_wall_that_cuts_a_large_level_in_two_floods_one_block_and_copies_no_layer(monkeypatch):
    tiles = room(330, 330)
    tiles[165] = "#" * 100 + "." + "#" * 229
    world, other = (World(level) for level in [project([{"at": [90.5, 160.5]}], tiles, REST)] * 2)
    flooded, label = [], regions.label_pieces
    monkeypatch.setattr(
        regions, "label_pieces", lambda *given: flooded.append(len(given[1])) or label(*given)
    )
    for one in world, other:
        one.send(GoTo("a0", (90.5, 170.5)))
        one.step()
    tracemalloc.start()
    world.lay_tiles({(100, 165): "#"})
    is_cut_off = not world.agents["a0"].surroundings.can_reach((90.5, 170.5))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert is_cut_off and flooded == [1] and most < world.grid.solid.nbytes / 2
    assert other.agents["a0"].surroundings.can_reach((90.5, 170.5)) and not other.grid.solid[165, 100]
    world.send(SetTiles(((100, 165, "."),)))
    world.step()
    assert world.agents["a0"].surroundings.can_reach((90.5, 170.5))
