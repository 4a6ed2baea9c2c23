"""What another program reported of one frame, for the top-down view."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.trace.shape_states import Groups


class Reported(NamedTuple):
    """The bodies that have a place, and the shapes. Both are in the program's own units."""

    rows: NDArray[np.intp]
    groups: Groups

    def __bool__(self) -> bool:
        return bool(len(self.rows) or self.groups)
