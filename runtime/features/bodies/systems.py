"""The feature of bodies."""

from runtime.features.bodies.errands import Errands

FEATURES = (Errands,)
