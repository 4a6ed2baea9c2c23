"""Compiles the senses' kernels."""

import numpy as np

from levels.grid import Grid
from runtime.features.senses.feeling_kernels import stir_all, touch_all
from runtime.features.senses.sight_kernels import hold_points, in_view, look_all
from runtime.kernels.body_table import Bodies
from runtime.kernels.compiling import settle
from runtime.kernels.geometry import cone_outline

WORD = "senses"


def warm_up(grid: Grid, bodies: Bodies) -> None:
    notices = np.zeros((1, 1), np.bool_)
    look_all(bodies.rows, grid.opaque, grid.screening, notices, 1.0, 0)
    settle(in_view, bodies.rows[0], bodies.rows[0], 1.0, grid.opaque, grid.screening)
    hold_points(bodies.rows, np.zeros(len(bodies), np.bool_), np.zeros((0, 2)), np.zeros(0), grid.opaque)
    touch_all(bodies.rows, grid.solid, notices)
    stir_all(bodies.rows)
    settle(cone_outline, grid.opaque, 0.5, 0.5, 0.0, 1.0, 2.0, 4)
