"""The base of heat maps."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from runtime.scenarios.frames import Frame
from runtime.world.world import World

STRIDE = 6  # Frames between looks, for a map that samples the world.


class HeatMap:
    """The base of the collectors of one map in one run. A feature adds its own in its `heat_maps` module."""

    name: ClassVar[str]  # Its heading in a report.
    title: ClassVar[str]
    unit: ClassVar[str]
    order: ClassVar[int]  # In menus and reports.

    def __init__(self, world: World) -> None:
        self.world = world
        self.counts = np.zeros((world.grid.rows, world.grid.columns), np.int32)

    def look(self, frame: Frame) -> None:
        raise NotImplementedError

    def result(self) -> NDArray[np.int32]:
        """At the end of the run. Only the tiles that are not 0 are kept."""
        return self.counts

    @staticmethod
    def mean(sums: NDArray[np.int64], runs: int, frames: int) -> NDArray[np.float64]:
        """In the map's unit, from the sum of the results of runs that had so many frames in all."""
        return sums / runs

    def count(self, x: float, y: float) -> None:
        if self.world.grid.holds(x, y):
            self.counts[int(y), int(x)] += 1
