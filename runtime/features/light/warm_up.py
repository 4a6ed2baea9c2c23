"""Compiles the kernel of light."""

import numpy as np

from levels.grid import Grid
from runtime.features.light.kernels import cast_light
from runtime.features.light.sources import NO_SOURCES
from runtime.kernels.body_table import Bodies

WORD = "light"
NEEDED_WITH = ("lighting",)
SLOW_AS_PYTHON = (cast_light,)  # Drawing asks it about thousands of points.


def warm_up(grid: Grid, bodies: Bodies) -> None:
    NO_SOURCES.cast(grid, np.zeros((2, 2)))
