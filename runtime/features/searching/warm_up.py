"""Compiles the kernels of searching."""

import numpy as np

from levels.grid import Grid
from runtime.features.searching.kernels import sum_round, would_see
from runtime.features.senses.columns import CONE_NUMBERS
from runtime.kernels.body_table import Bodies

WORD = "searching"
NEEDED_WITH = ("team_search",)


def warm_up(grid: Grid, bodies: Bodies) -> None:
    points = np.zeros((0, 2))
    would_see(
        bodies.rows,
        0,
        np.zeros((1, 1, CONE_NUMBERS)),
        points,
        np.zeros(0),
        grid.opaque,
        grid.screening,
        grid.hills,
    )
    sum_round(np.zeros((2, 2), np.int64), 0, 0, grid.solid, points, 1.0)
