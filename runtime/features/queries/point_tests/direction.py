"""Which way a point lies."""

from typing import Annotated, ClassVar

import msgspec
import numpy as np

from behaviours.assets.annotations import labelled
from runtime.features.queries.contexts import Asker, Numbers, QueryContext, about
from runtime.features.queries.generating import Candidates
from runtime.features.queries.kernels import bearings
from runtime.features.queries.testing import Combine, Measured, combined


class Direction(Measured, frozen=True, kw_only=True, tag="direction"):
    """The angle between the way to the point and the way to something: 0° is towards it, and 180° away."""

    unit: ClassVar[str] = "°"

    origin: Annotated[
        QueryContext, about("Where both ways start: the nearest of several."), labelled("Seen from")
    ] = msgspec.field(default="self", name="from")
    to: Annotated[
        QueryContext | None,
        about("What 0° points at. With none, as the agent faces."),
        labelled("0° points at"),
    ] = None
    combine: Combine = "least"

    def title(self) -> str:
        return f"angle off {self.to or 'facing'}" + (f" from {self.origin}" if self.origin != "self" else "")

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | (set() if self.to in ("allies", "enemies") else {"combine"})

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        origins = asker.places(self.origin)
        if not len(origins):
            return None
        aims = np.array([asker.facing]) if self.to is None else bearings(asker.places(self.to) - origins[0])
        turns = bearings(candidates.points - origins[0])[:, None] - aims
        return combined(abs((turns + 180) % 360 - 180), self.combine) if len(aims) else None
