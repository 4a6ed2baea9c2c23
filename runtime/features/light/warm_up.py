"""Compiles the kernel of light."""

import numpy as np

from levels.grid import Grid
from runtime.features.light.sources import NO_SOURCES
from runtime.kernels.body_table import Bodies

WORD = "light"
NEEDED_WITH = ("lighting",)


def warm_up(grid: Grid, bodies: Bodies) -> None:
    NO_SOURCES.cast(grid, np.zeros((2, 2)))
