"""Combat's features."""

from runtime.features.combat.acting import Acting
from runtime.features.combat.breaking import Breaking
from runtime.features.combat.missiles import Missiles
from runtime.features.combat.stagger import Staggering

FEATURES = (Acting, Missiles, Staggering, Breaking)
