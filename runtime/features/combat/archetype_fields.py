"""The fields that combat adds to an archetype."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import number
from runtime.plugins.fields import AddedFields


class Combatant(AddedFields):
    """An archetype's abilities, and its skill with them."""

    aim_error: Annotated[float, number("What it adds to the spread of each shot.", "°", 0, 90)] = 0.0
    abilities: Annotated[tuple[str, ...], Meta(description="The names of its weapons and abilities.")] = ()
