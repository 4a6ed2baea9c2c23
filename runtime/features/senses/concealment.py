"""How another feature makes entities harder to see."""

import numpy as np
from numpy.typing import NDArray

from runtime.snapshots.entities import EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits

Factors = NDArray[np.float64]


class Concealment(Traits):
    """The base of a feature's traits that change how far away, and how fast, entities are seen.

    The factors of all such features multiply. Sight asks for them before it looks, and they are recorded.
    """

    def sight_factors(self) -> tuple[Factors | float, Factors | float]:
        """By row: one on the range of whoever looks at it, and one on the rise of their suspicion.

        Only a running world is asked. A range factor of 0 hides it altogether, and one above 1 is allowed.
        """
        return 1.0, 1.0

    def range_factors_at(self, points: NDArray[np.float64]) -> Factors | float:
        """The same on range, for places where there is no entity."""
        return 1.0

    def why_concealed(self, entity: EntityView) -> str:
        """Such as "the light there was 0.1"; or "" if it does nothing to this one. A past frame is asked."""
        return ""


def concealments_of(world: Snapshot) -> list[Concealment]:
    found = (world.feature_by_type[type(one)] for one in world.features if isinstance(one, Concealment))
    return [one for one in found if isinstance(one, Concealment)]


def factors_of(entity: EntityView) -> tuple[float, float]:
    """On range and on rate, as sight last had them."""
    cells = entity.world.bodies.cells
    return 1 - cells["range_cut"][entity.row], 1 - cells["rate_cut"][entity.row]


def why_concealed(entity: EntityView) -> str:
    reasons = (one.why_concealed(entity) for one in concealments_of(entity.world))
    return " and ".join(filter(None, reasons)) or "it was concealed"
