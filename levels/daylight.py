"""The time of day, which follows from the time that a level has run."""

from typing import Annotated

import msgspec

from behaviours.angles import direction
from behaviours.assets.annotations import labelled, number

_TWILIGHT = 3.0  # Hours from full day to full night, about 6 and about 18.


class Daylight(msgspec.Struct, frozen=True):
    """A level's cycle of day and night, and how far night shortens sight."""

    start: Annotated[float, number("The hour at the start.", "h", 0, 24), labelled("Starting hour")] = 12.0
    length: Annotated[
        float,
        number("How long a day and a night take; 0 stops the clock.", "s", 0, 1e6),
        labelled("Length of a day"),
    ] = 240.0
    night_sight: Annotated[
        float,
        number("The share of each sight range left at night.", "×", 0, 1),
        labelled("Sight range at night"),
    ] = 0.5

    def hour(self, seconds: float) -> float:
        return (self.start + (24 * seconds / max(self.length, 1.0) if self.length else 0)) % 24

    def light(self, seconds: float) -> float:
        """From 0 at night to 1 by day."""
        past_twilight = (6 - abs(self.hour(seconds) - 12)) / _TWILIGHT
        return 0.5 + 0.5 * direction(180 * min(max(past_twilight, -0.5), 0.5))[1]


def time_of_day(hour: float) -> str:
    """As a clock shows it, such as 23:10."""
    hours, minutes = divmod(int(hour * 60 + 1e-6) % (24 * 60), 60)
    return f"{hours:02}:{minutes:02}"
