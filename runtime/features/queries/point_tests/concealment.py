"""How hard someone at a point would be to see."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, QueryContext, about
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import metres
from runtime.features.queries.testing import Measured, Prefer, Purpose
from runtime.features.senses.perceiving import sight_scales_at

_SIDES = 16


class Concealed(Measured, frozen=True, kw_only=True, tag="concealment"):
    """How well walls, bushes and darkness hide someone at the point, from 0 (not at all) to 1."""

    purpose: Purpose = "score"
    prefer: Prefer = "more"
    watchers: Annotated[
        QueryContext | None, about("Who looks. With none, eyes on every side.", "all round"), labelled("From")
    ] = msgspec.field(default=None, name="from")
    radius: Annotated[float, metres("How far off those eyes are.", 0.5, 256), labelled("Eyes are at")] = 5.0
    crouching: Annotated[bool, Meta(description="Whether bushes and low cover hide it too.")] = True

    def title(self) -> str:
        return f"concealment from {self.watchers}" if self.watchers else "concealment"

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | ({"radius"} if self.watchers else set())

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        grid, points = asker.world.grid, candidates.points
        if self.watchers is None:
            eyes = points[:, None] + self.radius * kernels.directions(np.arange(_SIDES) * 360 / _SIDES)
        elif len(places := asker.places(self.watchers)):
            eyes = np.tile(places, (len(points), 1, 1))
        else:
            return None
        exposed = (
            kernels.open_lines(grid.opaque, grid.screening, grid.hills, self.crouching, points, eyes)
            / eyes.shape[1]
        )
        return np.asarray(1 - exposed * np.minimum(sight_scales_at(asker.world, points), 1))
