"""What each character of a level's rows stands for."""

from collections.abc import Collection, Iterator
from itertools import chain, count
from string import ascii_letters, digits
from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, number


class TileKind(msgspec.Struct, frozen=True):
    """A kind of tile in a level's legend: what it blocks, how high it is and what it costs to cross."""

    name: Annotated[str, Meta(description="What the palette calls it.")] = ""
    blocks_movement: Annotated[bool, Meta(description="No one can walk through it.")] = False
    blocks_sight: Annotated[bool, Meta(description="No one can see through it.")] = False
    blocks_shots: Annotated[bool, Meta(description="It stops shots.")] = False
    conceals: Annotated[
        bool,
        Meta(description="It hides one who crouches in it or just behind it, as low cover does."),
        labelled("Hides a croucher"),
    ] = False
    strength: Annotated[
        float,
        number("If not 0, a hit this hard turns it to floor.", "", 0, 1e9),
        labelled("Broken by a hit of"),
    ] = 0.0
    height: Annotated[float, number("Low cover is fired over, and can be jumped.", "m", -1000, 1000)] = 0.0
    cost: Annotated[
        float, number("What a path pays for each metre of it.", "×", 1, 1000), labelled("Path cost")
    ] = 1.0


WALL = TileKind("wall", True, True, True, height=3.0)

LEGEND = {
    ".": TileKind("floor"),
    "#": WALL,
    ",": TileKind("mud", cost=3.0),
    "~": TileKind("water", blocks_movement=True, height=-1.0),
    "=": TileKind("crate", blocks_movement=True, blocks_shots=True, height=1.0),
    "*": TileKind("thicket", blocks_sight=True, height=2.0, cost=2.0),
    "%": TileKind("bush", conceals=True, height=1.0),
    "+": TileKind("gate", blocks_movement=True, height=3.0),
    "o": TileKind("boulder", blocks_movement=True, blocks_shots=True, height=1.2),
    "|": TileKind("fence", blocks_movement=True, height=2.0),
    "B": TileKind("barrel", blocks_movement=True, blocks_shots=True, strength=1, height=1.0),
    "&": TileKind("cracked wall", True, True, True, strength=1, height=3.0),
    "T": TileKind("tree", True, True, True, height=6.0),
    "^": TileKind("cliff", True, True, True, height=4.0),
}


def free_symbols(taken: Collection[str]) -> Iterator[str]:
    """Characters for new kinds of tile or ground."""
    letters = chain(ascii_letters, digits, filter(str.isalpha, map(chr, count(0xC0))))
    return (symbol for symbol in letters if symbol not in taken)
