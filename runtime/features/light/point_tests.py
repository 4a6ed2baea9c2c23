"""The query test of how light a point is."""

import numpy as np

from runtime.features.light.traits import LightTraits
from runtime.features.queries.contexts import Asker, Numbers
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import Measured, Purpose


class LightTest(Measured, frozen=True, kw_only=True, tag="light"):
    """The light at the point, from 0 in the dark to 1."""

    purpose: Purpose = "score"

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        light, points = LightTraits.find(asker.world), candidates.points
        return light.levels_at(points) if light else np.full(len(points), asker.world.light)
