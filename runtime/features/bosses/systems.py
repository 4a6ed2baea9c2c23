"""The bosses of a running world."""

from runtime.features.bosses.traits import BossTraits
from runtime.world.feature import Feature


class Bosses(BossTraits, Feature):
    """The feature that keeps the list of bosses. It has no system, since a phase follows from health."""


FEATURES = (Bosses,)
