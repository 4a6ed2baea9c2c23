"""The RPG's options in project.json."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import naming, number

MASTER = "master"  # A minion's key of this name gets whoever summoned it.
Difficulty = Literal["easy", "normal", "hard"]


class RpgOptions(msgspec.Struct, frozen=True):
    """A project's RPG settings: its dungeon, its starting items and the strength of its monsters."""

    depths: Annotated[str | None, naming("levels", "The level of the floors beneath the start level.")] = None
    starting_items: Annotated[
        tuple[str, ...], Meta(description="Rows of items that a new character has.")
    ] = ()
    growth: Annotated[
        float, number("What each level adds to a monster's health and damage.", "×", 0, 100)
    ] = 0.16
    elite: Annotated[float, number("An elite's health and experience, as a multiple.", "×", 1, 1000)] = 3.0
    easy: Annotated[float, number("Monsters' health and damage on easy.", "×", 0.01, 100)] = 0.65
    hard: Annotated[float, number("And on hard.", "×", 0.01, 100)] = 1.6
