"""Where files name a pose."""

from runtime.looks.poses import GESTURES, RESTING
from runtime.names.naming import Naming


class PoseNaming(Naming):
    """What the parameters of poses name."""

    among = ("poses",)
    known = {"poses": (*GESTURES, *RESTING)}
