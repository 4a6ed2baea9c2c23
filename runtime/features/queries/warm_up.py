"""Compiles the queries' kernels."""

import numpy as np

from levels.grid import Grid
from runtime.features.queries.kernels import (
    any_near,
    bearings,
    clear_lines,
    directions,
    flood,
    open_lines,
    standing_room,
)
from runtime.kernels.body_table import Bodies

WORD = "queries"
NEEDED_WITH = ("queries/", "team_search")
SECONDS = 2


def warm_up(grid: Grid, bodies: Bodies) -> None:
    """Compiles each kernel for the types that queries call it with."""
    layer, points = np.zeros((2, 2), np.bool_), np.full((2, 2), 0.5)
    standing_room(layer, points, 0.3)
    clear_lines(layer, grid.hills, points, points)
    open_lines(layer, layer, grid.hills, True, points, np.full((2, 1, 2), 0.5))
    any_near(points, points, 1.0)
    directions(bearings(points))
    pieces, regions, cells = (
        np.zeros((1, 1, 4, 4), np.int32),
        np.zeros(1, np.int32),
        np.zeros((2, 2), np.int64),
    )
    flood(pieces, regions, pieces[0, 0], np.ones((2, 2), np.float32), False, cells[0], cells, 1.0)
