"""Which layout of a level is played."""

from typing import NamedTuple


class RoundSeed(NamedTuple):
    """What a match's map and places depend on, beside the level's file."""

    seed: int = 0
    round: int = 1
