import errno
import gc
import io
import random
import sys
from pathlib import Path

import numpy as np
import pytest

from levels.grid import Grid, Obstacle
from levels.tiles import LEGEND
from runtime import World, open_project
from tests.support.worlds import room


def assert_same(grid, other):
    for name, value in vars(other).items():
        if isinstance(value, np.ndarray):
            np.testing.assert_array_equal(getattr(grid, name), value, name, strict=True)
        elif name not in ("original", "_counts"):
            assert getattr(grid, name) == value, name
    assert grid.has_costs == ((other.cost > 1) & ~other.solid).any()


@pytest.fixture(params=["copied", "mapped"], autouse=True)
def size(request, monkeypatch):
    """A small level's layers are copied whole, and a large one's are mapped."""
    if request.param == "mapped":
        monkeypatch.setattr("levels.originals._LARGE", 0)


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
        assert (changed.tiles_unlike(grid) == np.argwhere(tiles != grid.tiles)).all()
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


def test_a_layer_stays_as_it_was_for_as_long_as_any_part_of_it_is_held():
    grid = Grid.parse(room(), LEGEND)
    grid.original.prepare()
    row = grid.changed({(2, 2): "#"}).solid[2, 1:5]
    for column in range(1, 19):
        assert grid.changed({(column, 2): "#"}).solid[2, 1:19].sum() == 1
    assert row.tolist() == [False, True, False, False]


def walls_one_at_a_time(grid, count):
    places = [(1 + index % 18, 1 + index // 18) for index in range(count)]
    grids = [grid.changed({place: "#"}) for place in places]
    for (column, row), changed in zip(places, grids, strict=True):
        assert np.argwhere(changed.solid != grid.solid).tolist() == [[row, column]]
    return grids


def test_tiles_change_with_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    (grid := Grid.parse(room(), LEGEND)).original.prepare()
    walls_one_at_a_time(grid, 9)


def test_a_file_that_fills_the_disk_is_given_up_at_once_and_for_good(monkeypatch):
    class FullDisk(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    files = []
    monkeypatch.setattr("tempfile.TemporaryFile", lambda: files.append(FullDisk()) or files[-1])
    monkeypatch.setattr("levels.originals._LARGE", 0)
    walls_one_at_a_time(Grid.parse(room(), LEGEND), 9)
    assert [file.closed for file in files] == [True]


def test_tiles_change_when_the_system_maps_no_more(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("mmap.mmap", refuse)
    walls_one_at_a_time(Grid.parse(room(), LEGEND), 9)


def open_files():
    return len(list(Path("/proc/self/fd").iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="It counts the files in /proc.")
def test_many_layouts_hold_few_files_open_and_none_once_they_are_dropped():
    gc.collect()
    before = open_files()
    grids = walls_one_at_a_time(Grid.parse(room(), LEGEND), 180)
    assert open_files() < before + 140
    del grids
    assert open_files() <= before
