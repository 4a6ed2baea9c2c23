"""How far a point is from something."""

from typing import Annotated, ClassVar

from runtime.features.queries.contexts import Asker, KeyContext, Numbers, QueryContext, about, gaps
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import Combine, Measured, combined


class Distance(Measured, frozen=True, kw_only=True, tag="distance"):
    """The distance in a straight line, through any walls."""

    unit: ClassVar[str] = "m"

    to: Annotated[QueryContext, about("What it measures to.")] = "self"
    combine: Combine = "least"

    def title(self) -> str:
        return f"distance to {self.to}"

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | (set() if self.to in ("allies", "enemies") else {"combine"})

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        places = asker.everywhere(self.to) if isinstance(self.to, KeyContext) else asker.places(self.to)
        return combined(gaps(candidates.points, places), self.combine) if len(places) else None
