"""The RPG's options in project.json."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number

MASTER = "master"  # A minion's key of this name gets whoever summoned it.
Difficulty = Literal["easy", "normal", "hard"]


class RpgOptions(msgspec.Struct, frozen=True):
    """A project's RPG settings: its dungeon, its starting items and the strength of its monsters."""

    depths: Annotated[
        str | None,
        naming("levels", "The level of the floors beneath the start level."),
        labelled("Dungeon level"),
    ] = None
    starting_items: Annotated[
        tuple[str, ...], naming("items", "The items that a new character has."), Meta(extra={"repeats": True})
    ] = ()
    growth: Annotated[
        float,
        number("What each level adds to a monster's health and damage.", "×", 0, 100),
        labelled("Monster growth"),
    ] = 0.16
    elite: Annotated[
        float,
        number("An elite's health and experience, as a multiple.", "×", 1, 1000),
        labelled("Elite strength"),
    ] = 3.0
    easy: Annotated[
        float, number("Monsters' health and damage on easy.", "×", 0.01, 100), labelled("Strength on easy")
    ] = 0.65
    hard: Annotated[
        float, number("Monsters' health and damage on hard.", "×", 0.01, 100), labelled("Strength on hard")
    ] = 1.6
    easy_reward: Annotated[
        float,
        number("Experience on easy, as a multiple. It also tilts the drops.", "×", 0.01, 100),
        labelled("Reward on easy"),
    ] = 1.0
    hard_reward: Annotated[
        float,
        number("Experience on hard, as a multiple. It also tilts the drops.", "×", 0.01, 100),
        labelled("Reward on hard"),
    ] = 1.0

    def reward_on(self, difficulty: Difficulty) -> float:
        return {"easy": self.easy_reward, "hard": self.hard_reward}.get(difficulty, 1.0)
