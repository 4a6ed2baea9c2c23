"""The feature of bodies."""

from runtime.features.bodies.errands import Bodies

FEATURES = (Bodies,)
