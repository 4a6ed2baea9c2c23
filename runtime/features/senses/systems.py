"""The senses' features."""

from runtime.features.senses.feeling import Touching
from runtime.features.senses.following import KeyFollowing
from runtime.features.senses.footsteps import Footsteps
from runtime.features.senses.remembering import Remembering
from runtime.features.senses.sight import Seeing
from runtime.features.senses.spotting import Spotting
from runtime.features.senses.suspecting import Suspecting

FEATURES = (Seeing, Touching, Suspecting, KeyFollowing, Remembering, Footsteps, Spotting)
