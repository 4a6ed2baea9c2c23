"""The base of generators whose points have a fixed shape."""

import numpy as np

from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, Points
from runtime.features.queries.generating import Candidates, Generator, check_size


class Pattern(Generator, frozen=True, kw_only=True):
    """The base of generators whose points have a fixed shape.

    A point in a wall is left out, and one against a wall is moved clear of it.
    """

    def offsets(self, asker: Asker, middle: Numbers) -> Points:
        raise NotImplementedError

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        check_size(self.size() * len(middles))
        points = np.concatenate([middle + self.offsets(asker, middle) for middle in middles])
        return Candidates(kernels.standing_room(asker.world.grid.solid, points, asker.radius))


def spokes(radii: Numbers, degrees: Numbers) -> Points:
    """A point at each radius along each direction, ring by ring."""
    return np.asarray(np.multiply.outer(radii, kernels.directions(np.asarray(degrees, float))).reshape(-1, 2))
