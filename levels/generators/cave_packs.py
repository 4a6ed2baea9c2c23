"""The themes of a dungeon's floors, and placing their monsters in packs."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import labelled, naming
from behaviours.assets.files import Document
from behaviours.engine.dice import Dice
from levels.generators.areas import Area, spread_over
from levels.vectors import lengths

PACK_KEY = "pack"  # A themed monster's key of this name gets the number of its pack.
SAFE_STEPS = 20  # From the entrance, within which no monster stands.
_LARGEST, _SMALLEST = 7, 3  # Of a pack; and of one that is cut down because it is near the entrance.
Ground = Literal["moss", "ice", "embers", "crypt"]


class Pack(msgspec.Struct, frozen=True):
    """Monsters that are placed together."""

    members: Annotated[
        tuple[str, ...],
        naming(
            "archetypes", "Up to 7. The first may be an elite, and the last are left out near the entrance."
        ),
        Meta(max_length=_LARGEST, extra={"repeats": True}),
    ] = ()


class Theme(msgspec.Struct, frozen=True):
    """One kind of floor: its ground, its packs and its boss."""

    ground: Annotated[Ground, Meta(description="Its look and its ground.")] = "moss"
    boss: Annotated[str | None, naming("archetypes", "The archetype that guards the stairs.")] = None
    boss_quest: Annotated[
        str, Meta(description="What the quest log says of the boss."), labelled("Boss's quest")
    ] = "Slay the keeper of the stairs"
    packs: Annotated[
        tuple[Pack, ...], Meta(max_length=100, description="Each of the floor's packs is one of these.")
    ] = ()


def mixed_packs(kinds: Sequence[str], count: int, elites: float, free: Area, dice: Dice) -> list[Document]:
    """Each is of up to three kinds, drawn at random. The tiles that they take are cleared in `free`."""
    agents: list[Document] = []
    count = min(count, int(free.sum())) if kinds else 0
    for middle in spread_over(free, math.ceil(count / _LARGEST), dice):
        drawn = dice.shuffled(kinds)[:3]
        for rank, place in enumerate(_places_round(middle, free, dice)[: count - len(agents)]):
            kind = drawn[min(len(drawn) - 1, max(0, rank - 3) * 2 // 3 + (rank == 4))]
            is_elite = rank == 0 and dice.random() < elites
            agents.append(_placed(kind, len(agents) + 1, place, is_elite, free, dice))
    return agents


def themed_packs(
    packs: Sequence[Pack],
    count: int,
    elites: float,
    easing: float,
    free: Area,
    steps: NDArray[np.int32],
    dice: Dice,
) -> list[Document]:
    """A monster's number follows from its pack's and its rank, so cutting one pack down moves no other."""
    agents: list[Document] = []
    count = min(count, int(free.sum())) if packs else 0
    for index, (x, y) in enumerate(spread_over(free, math.ceil(count / _LARGEST), dice)):
        grown = min(1.0, (steps.item(int(y), int(x)) - SAFE_STEPS) / easing) if easing else 1.0
        size = min(_SMALLEST + int(grown * (_LARGEST - _SMALLEST)), count - index * _LARGEST)
        members = packs[int(dice.random() * len(packs))].members[:size]
        for rank, (kind, place) in enumerate(zip(members, _places_round((x, y), free, dice), strict=False)):
            is_elite = rank == 0 and dice.random() < elites and grown == 1
            placed = _placed(kind, index * _LARGEST + rank + 1, place, is_elite, free, dice)
            agents.append(placed | {"keys": {PACK_KEY: index + 1}})
    return agents


def _places_round(middle: Sequence[float], free: Area, dice: Dice) -> list[list[int]]:
    """The row and column of each of a pack's tiles."""
    places = np.argwhere(free)
    nearest = np.argsort(lengths(*(places - (middle[1], middle[0])).T), kind="stable")[: 3 * _LARGEST]
    return dice.shuffled(places[nearest].tolist())[:_LARGEST]


def _placed(kind: str, number: int, place: list[int], is_elite: bool, free: Area, dice: Dice) -> Document:
    row, column = place
    free[row, column] = False
    fields: Document = {"id": f"{kind} {number}", "archetype": kind, "at": [column + 0.5, row + 0.5]}
    fields["facing"] = int(dice.random() * 360)
    return fields | {"creature": {"rarity": "elite"}} if is_elite else fields
