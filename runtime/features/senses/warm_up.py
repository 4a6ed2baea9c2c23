"""Compiles the senses' kernels."""

import numpy as np

from levels.grid import Grid
from runtime.features.senses.columns import CONE_NUMBERS, RANGE
from runtime.features.senses.feeling_kernels import stir_all, touch_all
from runtime.features.senses.outline_kernels import outline_seen
from runtime.features.senses.sight_kernels import (
    cone_seeing,
    eye_of,
    hold_points,
    holds_point,
    look_all,
    look_round,
    swivel_all,
)
from runtime.kernels.body_table import Bodies
from runtime.kernels.compiling import settle

WORD = "senses"
SECONDS = 3


def warm_up(grid: Grid, bodies: Bodies) -> None:
    notices = np.zeros((1, 1), np.bool_)
    cones, rows = np.zeros((len(bodies), 1, CONE_NUMBERS)), bodies.rows
    look_all(rows, cones, grid.opaque, grid.screening, grid.hills, notices, 1.0, 1.0, 0)
    look_round(rows, cones, grid.opaque, grid.screening, grid.hills, notices, 1.0, 1.0, 0)
    settle(cone_seeing, rows[0], rows[0], cones, 0, RANGE, 1.0, grid.opaque, grid.screening, grid.hills)
    settle(holds_point, rows[0], cones, 0, 0.5, 0.5, 1.0, grid.opaque, grid.hills)
    eye_of(rows[0], cones, 0, 0, grid.opaque)
    hold_points(
        rows, cones, np.zeros(len(bodies), np.bool_), np.zeros((0, 2)), np.zeros(0), grid.opaque, grid.hills
    )
    swivel_all(rows, 0)
    touch_all(rows, grid.solid, notices)
    stir_all(rows, cones, grid.opaque)


def warm_up_drawing() -> None:
    outline_seen(np.zeros(2), np.zeros((2, 2)), np.zeros((2, 2)))
