"""Compiles combat's kernels."""

import numpy as np

from levels.grid import Grid
from runtime.features.combat.shot_kernels import fly_all
from runtime.features.combat.swing_kernels import sweep
from runtime.kernels.body_table import Bodies
from runtime.kernels.compiling import settle

WORD = "shots"
NEEDED_WITH = ("abilities", "weapons", "spells")


def warm_up(grid: Grid, bodies: Bodies) -> None:
    fly_all(bodies.rows, np.zeros((0, 6)), grid.tall_cover, grid.low_cover, grid.hills)
    settle(sweep, bodies.rows, 0, 0.0, 1.0, 1.0, 0.1, grid.tall_cover)
