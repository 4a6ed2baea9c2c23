"""Points on several circles."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries.contexts import Asker, Numbers, Points
from runtime.features.queries.patterns import Pattern, spokes
from runtime.features.queries.pieces import metres


class Donut(Pattern, frozen=True, kw_only=True, tag="donut"):
    """Rings of points, from an inner radius out to the radius."""

    inner: Annotated[float, metres("The radius of the innermost ring.", 0, 256), labelled("Inner radius")] = (
        2.0
    )
    rings: Annotated[int, Meta(ge=2, le=10**9, description="How many rings.")] = 3
    count: Annotated[
        int, Meta(ge=1, le=10**9, description="How many points on each ring."), labelled("Points on each")
    ] = 16

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.inner >= self.radius:
            yield "inner", f"{self.inner:g} m must be less than the radius of {self.radius:g} m"

    def size(self) -> int:
        return self.rings * self.count

    def offsets(self, asker: Asker, middle: Numbers) -> Points:
        radii = np.linspace(self.inner, self.radius, self.rings, dtype=np.float64)
        return spokes(radii, np.arange(self.count) * 360 / self.count)
