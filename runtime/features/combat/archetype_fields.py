"""The fields that combat adds to an archetype."""

from typing import Annotated

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number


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
