"""What this feature adds to project.json."""

from typing import Annotated

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming


class CampaignSettings(AddedFields):
    """What lasts from level to level."""

    carried_keys: Annotated[
        tuple[str, ...],
        naming("world_keys", "The world keys that keep their values from one level to the next."),
        labelled("Keys carried over", "From level to level"),
    ] = ()
