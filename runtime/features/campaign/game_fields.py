"""What this feature adds to the game's state."""

from typing import Annotated, Any

import msgspec

from behaviours.assets.added_fields import AddedFields

Items = dict[str, Annotated[int, msgspec.Meta(ge=1, le=10**9)]]


class Carried(msgspec.Struct, frozen=True):
    """What the players take from one level to the next."""

    items: Items = {}
    keys: dict[str, Any] = {}


class CampaignState(AddedFields):
    """This feature's part of the game's state."""

    brought: Carried | None = None  # What the level began with, which a restart begins with again.
