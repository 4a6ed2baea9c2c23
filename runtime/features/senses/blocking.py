"""What blocks a line, for explanations."""

import math

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.features.senses.concealment import concealments_of
from runtime.kernels.geometry import cast_ray, line_is_clear
from runtime.snapshots.snapshot import Snapshot


def blocking_tile(grid: Grid, layer: NDArray[np.bool_], start: Point, end: Point) -> tuple[int, int] | None:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    if line_is_clear(layer, *start, *end):
        return None
    part = min(1.0, cast_ray(layer, x, y, dx, dy))
    x, y, step = x + dx * part, y + dy * part, 1e-6
    # The line stops on an edge or a corner, so the tile is one of those that meet there.
    ahead = math.copysign(step, dx), math.copysign(step, dy)
    tiles = [
        (math.floor(x + a * ahead[0]), math.floor(y + b * ahead[1])) for a, b in ((1, 1), (1, -1), (-1, 1))
    ]
    return next((tile for tile in tiles if not grid.holds(*tile) or layer[tile[1], tile[0]]), tiles[0])


def tile_words(world: Snapshot, tile: tuple[int, int], the: str = "the") -> str:
    """Such as "the wall tile at (3, 4)"; or, for a shut door, "hall_door at (3, 4)"."""
    (column, row), grid = tile, world.grid
    name = grid.kinds[grid.tiles[row, column]].name if grid.holds(*tile) else ""
    thing = next(filter(None, (one.thing_on(tile) for one in concealments_of(world))), "")
    what = thing or f"{the} {name or 'solid'} tile"
    return f"{what} at ({column}, {row})"
