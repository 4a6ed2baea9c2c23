"""Whether a point can be seen, or shot at."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, QueryContext, about
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import YesOrNo


class LineOfSight(YesOrNo, frozen=True, kw_only=True, tag="line_of_sight"):
    """Whether a hill, or a tile that stops sight or shots, lies between the point and something."""

    to: Annotated[QueryContext, about("The other end of the line.")] = "self"
    of: Annotated[
        Literal["sight", "shots"], Meta(description="What has to pass along it."), labelled("Line for")
    ] = "sight"
    want: Annotated[
        Literal["clear", "blocked"], Meta(description="How the line should be."), labelled("Should be")
    ] = "clear"
    needs: Annotated[
        Literal["all", "any"],
        Meta(description="Which of several lines must be so. With all, the score is the share that are."),
        labelled("Of several lines"),
    ] = "all"

    def title(self) -> str:
        return f"{self.of} {'clear to' if self.want == 'clear' else 'blocked from'} {self.to}"

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | (set() if self.to in ("allies", "enemies") else {"needs"})

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        grid, places = asker.world.grid, asker.places(self.to)
        if not len(places):
            return None
        clear = kernels.clear_lines(
            grid.opaque if self.of == "sight" else grid.shielding, grid.hills, candidates.points, places
        )
        wanted = clear if self.want == "clear" else len(places) - clear
        return np.asarray(wanted / len(places) if self.needs == "all" else np.minimum(wanted, 1))
