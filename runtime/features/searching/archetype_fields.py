"""The field that searching adds to an archetype."""

from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number


class TeamSearch(msgspec.Struct, frozen=True):
    """It shares its team's map of where an intruder could be, and clears what it sees there."""

    from_sightings: Annotated[
        bool,
        Meta(
            description="A search starts by itself when it is the last of its team to lose sight of an enemy."
        ),
        labelled("Starts on losing sight"),
    ] = True
    speed: Annotated[
        float,
        number("How fast it supposes that the intruder moves.", "m/s", 0.1, 30),
        labelled("Intruder's speed"),
    ] = 3.0
    seconds: Annotated[
        float, number("How long a search lasts at most.", "s", 1, 3600), labelled("Gives up after")
    ] = 60.0
    range: Annotated[
        float,
        number("How far the map reaches each way from its start.", "m", 2, 256),
        labelled("Map reaches"),
    ] = 40.0
    behind: Annotated[
        float,
        number("How likely the way back is, beside the way that the intruder was heading.", "×", 0.01, 1),
        labelled("Likelihood behind"),
    ] = 0.3
    doubles_back: Annotated[
        float,
        number("The share of likelihood that is left after each tile of searched ground.", "×", 0.01, 0.95),
        labelled("Likelihood of doubling back"),
    ] = 0.5


class Searcher(AddedFields):
    """An archetype's part in its team's search."""

    team_search: TeamSearch | None = None
