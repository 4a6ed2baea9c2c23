"""Points beside what stops shots."""

import math

import numpy as np

from levels.vectors import lengths
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Points
from runtime.features.queries.generating import Candidates, Generator, check_size


class Cover(Generator, frozen=True, kw_only=True, tag="cover"):
    """The middle of each free tile that shares a side with a tile that blocks shots."""

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        grid, reach, found = asker.world.grid, self.radius + 2, []
        for x, y in middles.tolist():
            left, top = max(0, math.floor(x - reach)), max(0, math.floor(y - reach))
            window = np.s_[top : max(0, math.ceil(y + reach)), left : max(0, math.ceil(x + reach))]
            shields = grid.shielding[window]
            beside = np.zeros_like(shields)
            beside[1:] |= shields[:-1]
            beside[:-1] |= shields[1:]
            beside[:, 1:] |= shields[:, :-1]
            beside[:, :-1] |= shields[:, 1:]
            rows, columns = (beside & ~grid.solid[window]).nonzero()
            rows, columns = rows + top, columns + left
            near = lengths(columns + 0.5 - x, rows + 0.5 - y) <= self.radius
            found.append((rows * grid.columns + columns)[near])
        rows, columns = np.divmod(np.unique(np.concatenate(found)), grid.columns)
        check_size(len(rows))
        return Candidates(
            kernels.standing_room(grid.solid, np.column_stack((columns, rows)) + 0.5, asker.radius)
        )
