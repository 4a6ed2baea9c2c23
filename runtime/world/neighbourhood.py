"""Finds the bodies near a point without reading them all."""

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from runtime.kernels.body_table import Bodies
from runtime.kernels.neighbours import Cells, cells_of, find_near_in

_CELL = 4.0
_FEWEST = 200  # Bodies. Fewer are read sooner than they are sorted.
_FURTHEST = 1e6  # Metres. The hash counts in whole numbers, so it cannot take an infinite reach.
_WORTH_IT = 3  # Sorting them takes about as long as reading them so many times.


class Neighbourhood:
    """The kernels' spatial hash, kept for Python to ask until a body moves."""

    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._cells: Cells | None = None
        self._moves, self._asked = -1, 0

    def rows_round(self, point: Point, reach: float) -> NDArray[np.int32] | None:
        """At least those within reach, in order; or None if it is quicker to read them all."""
        bodies = self._bodies
        if self._moves != bodies.moves:
            self._moves, self._asked, self._cells = bodies.moves, 0, None
        self._asked += 1
        if self._asked <= _WORTH_IT or len(bodies) < _FEWEST:
            return None
        if not abs(point[0]) + abs(point[1]) + reach < _FURTHEST:
            return None
        if self._cells is None:
            self._cells = cells_of(bodies.rows, np.arange(len(bodies), dtype=np.int32), _CELL)
        count = find_near_in(tuple(self._cells), float(point[0]), float(point[1]), float(reach))
        return np.sort(self._cells.found[:count])
