"""Points in rows and columns."""

from typing import Annotated

import numpy as np

from runtime.features.queries.contexts import Asker, Numbers, Points
from runtime.features.queries.patterns import Pattern
from runtime.features.queries.pieces import metres


class Grid(Pattern, frozen=True, kw_only=True, tag="grid"):
    """Rows and columns of points, out to the radius."""

    spacing: Annotated[float, metres("The gap between neighbours.", 0.1, 256)] = 1.0

    def _half_widths(self) -> Numbers:
        """For each row, how many points it has on either side of the middle."""
        reach = self.radius / self.spacing + 1e-9
        return np.asarray(np.floor(np.sqrt(reach**2 - np.arange(-int(reach), int(reach) + 1) ** 2)))

    def size(self) -> int:
        return int((2 * self._half_widths() + 1).sum())

    def offsets(self, asker: Asker, middle: Numbers) -> Points:
        widths = self._half_widths()
        steps = np.arange(len(widths)) - len(widths) // 2
        rows, columns = (abs(steps) <= widths[:, None]).nonzero()
        return np.asarray(np.column_stack((steps[columns], steps[rows])) * self.spacing)
