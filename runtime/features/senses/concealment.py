"""How another feature makes entities harder to see."""

import numpy as np
from numpy.typing import NDArray

from behaviours.senses.settings import Senses
from behaviours.senses.sight_settings import Sight
from runtime.snapshots.entities import AgentView, EntityView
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

    def least_factors(self, watcher: AgentView, sight: Sight) -> tuple[float, float]:
        """For one that sees better than others do: what its factors on range and rate never fall beneath.

        It still misses whatever is hidden altogether. Each distinct first number costs sight another pass.
        """
        return 0.0, 0.0

    def why_shown(self, entity: EntityView) -> str:
        """A sentence for one that is seen, such as which lamp lights it; or "". A past frame is asked."""
        return ""

    def hiding_place_of(self, entity: EntityView) -> str:
        """The id of the thing that it is hidden in, or ""."""
        return ""

    def why_concealed(self, entity: EntityView) -> str:
        """Such as "the light there was 0.1"; or "" if it does nothing to this one. A past frame is asked."""
        return ""

    def behind_concealment(self, entity: EntityView) -> list[tuple[str, list[int]]]:
        """Sentences that say how that came about, such as which lamp is out, each with its events."""
        return []

    def thing_on(self, tile: tuple[int, int]) -> str:
        """The id of the thing by which a tile blocks sight, or ""."""
        return ""


def concealments_of(world: Snapshot) -> list[Concealment]:
    found = (world.feature_by_type[type(one)] for one in world.features if isinstance(one, Concealment))
    return [one for one in found if isinstance(one, Concealment)]


def varies_by_place(world: Snapshot) -> bool:
    """Whether some places are seen from further off than others."""
    return any(
        type(one).range_factors_at is not Concealment.range_factors_at for one in concealments_of(world)
    )


def least_factors_of(watcher: AgentView, sight: Sight | None) -> tuple[float, float]:
    pairs = [one.least_factors(watcher, sight) for one in concealments_of(watcher.world)] if sight else []
    return max((pair[0] for pair in pairs), default=0.0), max((pair[1] for pair in pairs), default=0.0)


def raised(factors: Factors | float, least: Factors | float) -> Factors:
    """To a watcher's least factor, but for those that hide altogether."""
    return np.where(np.greater(factors, 0), np.maximum(factors, least), 0.0)


def factors_of(entity: EntityView, watcher: AgentView) -> tuple[float, float]:
    """On range and on rate, as sight last had them."""
    cells = entity.world.bodies.cells
    on_range, on_rate = least_factors_of(watcher, Senses.of(watcher.bound_archetype).sight)
    return (
        float(raised(1 - cells["range_cut"][entity.row], on_range)),
        float(raised(1 - cells["rate_cut"][entity.row], on_rate)),
    )


def why_concealed(entity: EntityView) -> str:
    reasons = (one.why_concealed(entity) for one in concealing(entity))
    return " and ".join(filter(None, reasons)) or "it was concealed"


def concealing(entity: EntityView) -> list[Concealment]:
    """Those that count: for one that is in a hiding place, nothing else does."""
    every = concealments_of(entity.world)
    return [one for one in every if one.hiding_place_of(entity)] or every
