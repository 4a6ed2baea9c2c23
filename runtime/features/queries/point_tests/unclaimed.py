"""Whether another agent has claimed a point."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming
from behaviours.keys.declarations import hidden_key
from runtime.features.queries import kernels
from runtime.features.queries.contexts import Asker, Numbers, as_points
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import metres
from runtime.features.queries.testing import YesOrNo


class Unclaimed(YesOrNo, frozen=True, kw_only=True, tag="unclaimed"):
    """Whether no other agent holds the point, or the entity, with a Claim decorator."""

    group: Annotated[str, naming("claim_groups", "The group of the claims."), labelled("Claim group")] = (
        "cover"
    )
    radius: Annotated[float, metres("A claim on a point nearer than this counts.")] = 1.0
    scope: Annotated[
        Literal["team", "world"],
        Meta(description="Who competes for the claims."),
        labelled("Claimed within", choices={"team": "its team", "world": "the whole level"}),
    ] = "team"

    def title(self) -> str:
        return f"unclaimed {self.group}"

    def claim(self) -> tuple[str, str]:
        return self.group, self.scope

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        claims = asker.shared(hidden_key("claim", self.group, self.scope, ()).subject(asker.team or ""))
        spots = [spot for agent, _, spot in claims or () if agent != asker.id and spot is not None]
        places = as_points([spot for spot in spots if not isinstance(spot, str)])
        taken = kernels.any_near(candidates.points, places, self.radius)
        if candidates.ids:
            taken |= np.array([own in spots for own in candidates.ids])
        return np.asarray(~taken, np.float64)
