"""How far a point is to walk."""

import math
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, Points, QueryContext, about, gaps
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import Combine, Measured, combined

_NEAR_ENOUGH = 2.0  # Metres. From a place in a wall, the walk starts at a free tile no further than this.


class PathLength(Measured, frozen=True, kw_only=True, tag="path_length"):
    """The shortest walk, tile to tile, for a body of the agent's size. A point that is cut off fails."""

    unit: ClassVar[str] = "m"

    to: Annotated[QueryContext, about("The other end of the walk.")] = "self"
    combine: Combine = "least"
    costs: Annotated[
        bool,
        Meta(description="Whether a costly tile, such as mud, counts as longer."),
        labelled("Counts path costs"),
    ] = False

    def title(self) -> str:
        return f"path to {self.to}"

    def can_remove(self) -> bool:
        return True

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | (set() if self.to in ("allies", "enemies") else {"combine"})

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        places, points = asker.places(self.to), candidates.points
        if not len(places):
            return None
        stops_early = self.filters and (self.combine != "mean" or len(places) == 1)
        most = self.max + 1e-6 if self.max is not None and stops_early else math.inf
        return combined(walks(asker, places, points, self.costs, most), self.combine)


def walks(
    asker: Asker, places: Points, points: Points, costs: bool = False, most: float = math.inf
) -> Numbers:
    """The metres, with a row for each point and a column for each place. Beyond `most`, they are infinite."""
    mesh, cost = asker.navigator.mesh(asker.radius), asker.navigator.grid.cost
    goals = np.floor(points - mesh.inset).astype(np.int64)
    lengths = np.full((len(points), len(places)), np.inf)
    for index, (x, y) in enumerate(places.tolist()):
        cell = mesh.cell_at((x, y))
        if cell < 0 and asker.world.grid.holds(x, y):
            cell, _ = mesh.nearest((x, y), reach=_NEAR_ENOUGH)
        if cell >= 0:
            start = np.floor(np.array(mesh.middle(cell)) - mesh.inset).astype(np.int64)
            lengths[:, index] = kernels.flood(
                *mesh.connected.arrays, mesh.costs, cost, costs, start, goals, most
            )
    return np.asarray(np.maximum(lengths, gaps(points, places)))
