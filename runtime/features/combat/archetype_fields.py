"""The fields that combat adds to an archetype."""

from typing import Annotated

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number


class Combatant(AddedFields):
    """An archetype's abilities, and its skill with them."""

    aim_error: Annotated[
        float, number("What it adds to the spread of each shot.", "°", 0, 90), labelled(section="Combat")
    ] = 0.0
    abilities: Annotated[
        tuple[str, ...],
        naming("abilities", "Its weapons and abilities, in the order of a player's buttons."),
        labelled(section="Combat"),
    ] = ()
