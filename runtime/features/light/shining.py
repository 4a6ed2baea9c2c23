"""The numbers that every source of light has."""

from typing import Annotated

import msgspec

from behaviours.assets.annotations import hex_colour, number
from levels.lighting import LONGEST_REACH, SHORTEST_REACH


class Shine(msgspec.Struct, frozen=True):
    """The base of the settings of a lamp or a torch."""

    reach: Annotated[
        float, number("How far away its light has faded to nothing.", "m", SHORTEST_REACH, LONGEST_REACH)
    ] = 5.0
    brightness: Annotated[
        float, number("The light that it adds at its middle, where 1 is full light.", "", 0, 4)
    ] = 1.0
    colour: Annotated[str, hex_colour("How its light is drawn. Sight takes no heed of it.")] = "#ffc978"
