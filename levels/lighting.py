"""The settings of a level in which light decides who is seen."""

from typing import Annotated

import msgspec

from behaviours.assets.annotations import labelled, number

SHORTEST_REACH, LONGEST_REACH = 0.5, 32.0  # Of a source of light, in metres.
Ambient = Annotated[float, number("The light where no lamp shines, from 0 (black) to 1.", "", 0, 1)]
Sky = Annotated[
    float,
    number("The share of the daylight that reaches it: 1 out of doors, and 0 in a cellar.", "×", 0, 1),
    labelled("Daylight let in"),
]


class Lighting(msgspec.Struct, frozen=True):
    """Lamps and torches light the level, and whoever stands in the dark is harder to see."""

    ambient: Annotated[Ambient, labelled("Ambient light")] = 0.1
    sky: Sky = 1.0
    full_light: Annotated[
        float,
        number("In this much light or more, one is seen as by day.", "", 0.01, 1),
        labelled("Fully lit at"),
    ] = 0.8
    dark_range: Annotated[
        float,
        number("The share of a sight range from which one is seen where there is no light.", "×", 0.01, 1),
        labelled("Range in the dark"),
    ] = 0.2
    dark_rate: Annotated[
        float,
        number("The share of the rise of suspicion that is left where there is no light.", "×", 0.05, 1),
        labelled("Rise in the dark"),
    ] = 0.4
    notice_within: Annotated[
        float,
        number("However dark it is, one who is this near and in a main cone is seen.", "m", 0, 16),
        labelled("Always seen within"),
    ] = 1.5
