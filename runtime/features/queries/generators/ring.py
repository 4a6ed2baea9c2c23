"""Points on a circle."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries.contexts import Asker, Numbers, Points
from runtime.features.queries.patterns import Pattern, spokes


class Ring(Pattern, frozen=True, kw_only=True, tag="ring"):
    """Points evenly spaced on a circle."""

    count: Annotated[int, Meta(ge=1, le=10**9, description="How many points."), labelled("Points")] = 16

    def size(self) -> int:
        return self.count

    def offsets(self, asker: Asker, middle: Numbers) -> Points:
        return spokes(np.array([self.radius]), np.arange(self.count) * 360 / self.count)
