"""Chance."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.queries.contexts import Asker, Numbers
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import Measured, Purpose


class Random(Measured, frozen=True, kw_only=True, tag="random"):
    """A number from 0 to 1 for each point, from the agent's own dice."""

    purpose: Purpose = "score"
    prefer: Annotated[
        Literal["less", "more"], Meta(description="Which end of the scale scores 1."), labelled("Better if")
    ] = "more"

    def title(self) -> str:
        return "random"

    def ends(self, values: Numbers) -> tuple[float, float]:
        return self.min or 0.0, 1.0 if self.max is None else self.max

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        seed = int(asker.dice.random() * (1 << 53))
        return (np.random.PCG64(seed).random_raw(len(candidates.points)) >> np.uint64(11)) / (1 << 53)
