"""The field that pickups add to an archetype."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled


class Collector(AddedFields):
    """An archetype's choice of whether to take pickups."""

    collects: (
        Annotated[
            bool,
            Meta(description="Whether it takes pickups; by default a player does."),
            labelled("Takes pickups", "Combat"),
        ]
        | None
    ) = None
