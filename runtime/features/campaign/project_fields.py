"""What this feature adds to project.json."""

from typing import Annotated

from behaviours.assets.annotations import labelled, naming
from runtime.plugins.fields import AddedFields


class CampaignSettings(AddedFields):
    """What lasts from level to level."""

    carried_keys: Annotated[
        tuple[str, ...],
        naming("world_keys", "The world keys that keep their values from one level to the next."),
        labelled("Keys carried over", "From level to level"),
    ] = ()
