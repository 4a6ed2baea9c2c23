"""The fields that combat adds to an archetype."""

from typing import Annotated

import msgspec

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number


class Stamina(msgspec.Struct, frozen=True):
    """It tires: abilities and blocked hits take stamina, which comes back with rest."""

    most: Annotated[float, number("What it has when it is rested.", "", 1, 1e6), labelled("When rested")] = (
        100.0
    )
    regain: Annotated[
        float, number("What comes back in a second.", "/s", 0, 1e6), labelled("Comes back at")
    ] = 30.0
    delay: Annotated[
        float,
        number("Time from spending any, or lowering a block, until it starts to come back.", "s", 0, 3600),
        labelled("Comes back after"),
    ] = 0.8


class Combatant(AddedFields):
    """An archetype's abilities, and its skill with them."""

    aim_error: Annotated[
        float, number("What it adds to the spread of each shot.", "°", 0, 90), labelled(section="Combat")
    ] = 0.0
    aim_scale: Annotated[
        float,
        number("It multiplies its aim error, which a match draws for each bot.", "×", 0, 10),
        labelled("Aim error factor", "Combat"),
    ] = 1.0
    aim_lead: Annotated[
        float,
        number("How far it aims ahead of one who moves; at 1, to where they will meet.", "×", 0, 1),
        labelled("Leads its shots", "Combat"),
    ] = 0.0
    abilities: Annotated[
        tuple[str, ...],
        naming("abilities", "Its weapons and abilities, in the order of a player's buttons."),
        labelled(section="Combat"),
    ] = ()
    stamina: Stamina | None = None
