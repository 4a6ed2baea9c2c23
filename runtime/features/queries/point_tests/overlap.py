"""Whether someone is at a point."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, QueryContext, about
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import metres
from runtime.features.queries.testing import YesOrNo
from runtime.kernels.bodies import AWAITING_PATH, WALKING


class Overlap(YesOrNo, frozen=True, kw_only=True, tag="overlap"):
    """Whether anyone is at the point. An ally that is walking counts at its goal too."""

    others: Annotated[QueryContext, about("Who counts."), labelled("Who counts")] = msgspec.field(
        default="allies", name="with"
    )
    radius: Annotated[float, metres("Nearer than this is at the point.")] = 1.0
    want: Annotated[
        Literal["nobody", "somebody"], Meta(description="Who should be there."), labelled("Should hold")
    ] = "nobody"

    def title(self) -> str:
        return f"{'clear of' if self.want == 'nobody' else 'next to'} {self.others}"

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        places = asker.everywhere(self.others)
        if self.others == "allies":
            bodies = asker.world.bodies
            moving = bodies["moving"][asker.allies]
            rows = asker.allies[(moving == WALKING) | (moving == AWAITING_PATH)]
            places = np.vstack((places, np.column_stack((bodies["goal_x"][rows], bodies["goal_y"][rows]))))
        taken = kernels.any_near(candidates.points, places, self.radius)
        return np.asarray(taken == (self.want == "somebody"), np.float64)
