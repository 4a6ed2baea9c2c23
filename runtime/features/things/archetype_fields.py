"""The fields that things add to an archetype."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, only_if


class ThingUser(AddedFields):
    """What an archetype carries, and how it treats doors."""

    carries: Annotated[
        tuple[str, ...],
        naming("mission_items", "The items, such as keys, that it starts with."),
        labelled(section="Doors and items"),
    ] = ()
    opens_doors: Annotated[
        bool,
        Meta(description="Its paths go through the doors that it can open."),
        labelled(section="Doors and items"),
    ] = True
    shuts_doors: Annotated[
        bool,
        Meta(description="It shuts those behind it, unless it is hurrying."),
        labelled(section="Doors and items"),
        only_if(opens_doors=True),
    ] = True
