"""A level's weather: the spells that follow one another, and what each does to sight and hearing."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, number

Kind = Literal["clear", "rain", "fog", "snow", "wind", "storm"]
# What each leaves of sight and of hearing, unless a spell says otherwise.
USUAL: dict[Kind, tuple[float, float]] = {
    "clear": (1.0, 1.0),
    "rain": (0.85, 0.5),
    "fog": (0.45, 1.0),
    "snow": (0.7, 0.75),
    "wind": (1.0, 0.6),
    "storm": (0.6, 0.3),
}


class Spell(msgspec.Struct, frozen=True):
    """A stretch of one kind of weather."""

    kind: Annotated[Kind, Meta(description="How it looks and sounds, and its usual effects.")] = "rain"
    seconds: Annotated[float, number("How long it lasts.", "s", 1, 1e6), labelled("Lasts")] = 60.0
    sight: (
        Annotated[
            float, number("The share of each sight range that is left.", "×", 0.05, 1), labelled("Sight left")
        ]
        | None
    ) = None
    hearing: (
        Annotated[
            float,
            number("The share of its usual distance that each noise carries.", "×", 0.05, 1),
            labelled("Noises carry"),
        ]
        | None
    ) = None

    @property
    def effects(self) -> tuple[float, float]:
        """On sight and on hearing."""
        sight, hearing = USUAL[self.kind]
        return self.sight or sight, self.hearing or hearing


class Weather(msgspec.Struct, frozen=True):
    """Spells of rain, fog and the like, which shorten sight and drown noises. They repeat."""

    spells: Annotated[tuple[Spell, ...], Meta(max_length=100)] = ()
    change: Annotated[
        float, number("How long one spell takes to turn into the next.", "s", 0, 3600), labelled("Turns over")
    ] = 6.0
    shuffled: Annotated[
        bool,
        Meta(description="After the first, the spells come in an order that the run's seed chooses."),
        labelled("In any order"),
    ] = False
