"""The field that squads add to an archetype."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, only_if


class Recruit(AddedFields):
    """An archetype's part in the choice of a squad."""

    always_in_squad: Annotated[
        bool,
        Meta(description="Where a level has the player choose a squad, it takes one of the places."),
        labelled("Always in the squad"),
        only_if(player=True),
    ] = False
