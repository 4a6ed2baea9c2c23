"""The feature of bodies."""

from runtime.features.bodies.falling import Falling

FEATURES = (Falling,)
