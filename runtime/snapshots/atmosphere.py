"""How a feature shortens sight and hearing throughout a level."""

from typing import NamedTuple

from runtime.snapshots.traits import Traits


class Air(NamedTuple):
    """The shares that are left of every sight range, and of the distance that every noise carries."""

    sight: float = 1.0
    hearing: float = 1.0
    sight_cause: str = ""  # Such as "the fog".
    hearing_cause: str = ""


CLEAR = Air()


class Atmosphere(Traits):
    """The base of the one feature that says what the air is like."""

    def air_at(self, frame: int) -> Air:
        """It is asked about the snapshot's own frame, and about that of the event which led to it."""
        raise NotImplementedError
