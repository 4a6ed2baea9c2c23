"""Points in a fan."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from behaviours.angles import bearing
from behaviours.assets.annotations import labelled, number
from runtime.features.queries.contexts import Asker, CannotRun, Numbers, Points, QueryContext, about
from runtime.features.queries.patterns import Pattern, spokes


class Cone(Pattern, frozen=True, kw_only=True, tag="cone"):
    """A fan of points, ahead of the agent or towards something."""

    towards: Annotated[
        QueryContext | None,
        about("What it points at: the nearest of several. With none, as the agent faces."),
    ] = None
    away: Annotated[
        bool, Meta(description="Whether it points the opposite way."), labelled("Points away")
    ] = False
    half_angle: Annotated[
        float, number("How far it opens to either side.", "°", 0, 180), labelled("Angle to each side")
    ] = 45.0
    rings: Annotated[
        int, Meta(ge=1, le=10**9, description="How many arcs, out to the radius."), labelled("Arcs")
    ] = 4
    count: Annotated[
        int, Meta(ge=1, le=10**9, description="How many points on each arc."), labelled("Points on each")
    ] = 7

    def size(self) -> int:
        return self.rings * self.count

    def offsets(self, asker: Asker, middle: Numbers) -> Points:
        heading = asker.facing
        if self.towards is not None:
            if not len(places := asker.places(self.towards)):
                raise CannotRun(f"it has no {self.towards} to point at")
            heading = bearing(*(places[0] - middle).tolist())
        turns = np.linspace(-self.half_angle, self.half_angle, self.count) if self.count > 1 else np.zeros(1)
        return spokes(
            np.arange(1, self.rings + 1) * self.radius / self.rings, heading + 180 * self.away + turns
        )
