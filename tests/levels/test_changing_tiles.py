import random

import numpy as np
import pytest

from levels.grid import Grid, Obstacle
from levels.tiles import LEGEND
from runtime import World, open_project
from tests.support.worlds import room


def assert_same(grid, other):
    assert vars(grid).keys() == vars(other).keys()
    for name, value in vars(other).items():
        if isinstance(value, np.ndarray):
            np.testing.assert_array_equal(getattr(grid, name), value, name, strict=True)
        else:
            assert getattr(grid, name) == value, name


@pytest.mark.parametrize("has_terrain", [False, True])
def test_a_changed_grid_is_what_its_tiles_would_make_afresh(has_terrain):
    grid = World(open_project("courtyard"), "farm").level.grid if has_terrain else Grid.parse(room(), LEGEND)
    assert bool(grid.terrain) == has_terrain
    rng, symbols = random.Random(1), list(grid.legend)
    for _ in range(40):
        places = [(rng.randrange(grid.columns), rng.randrange(grid.rows)) for _ in range(rng.randint(1, 5))]
        changes, tiles = {place: rng.choice(symbols) for place in places}, grid.tiles.copy()
        before = Grid(tiles.copy(), grid.legend, grid.terrain)
        for (column, row), symbol in changes.items():
            tiles[row, column] = symbols.index(symbol)
        changed = grid.obstructed({(3, 3): Obstacle(True, True, True)}).changed(changes)
        assert_same(changed, Grid(tiles, grid.legend, grid.terrain))
        assert_same(grid, before)
        grid = changed


def test_a_grid_has_no_breakables_once_the_last_has_gone():
    breakable = next(symbol for symbol, kind in LEGEND.items() if kind.strength)
    grid = Grid.parse(room(), LEGEND).changed({(2, 2): breakable})
    assert grid.has_breakables
    assert not grid.changed({(2, 2): "."}).has_breakables


def test_a_new_wall_copies_only_the_layers_that_it_changes():
    grid = Grid.parse(room(), LEGEND)
    changed = grid.changed({(2, 2): "#"})
    assert changed.solid is not grid.solid
    assert all(getattr(changed, name) is getattr(grid, name) for name in ("cost", "pace", "strength"))
