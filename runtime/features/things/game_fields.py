"""What things add to the game's state."""

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point

Copies = dict[str, tuple[str, Point]]  # By id, its original and where it was put.


class ThingState(AddedFields):
    """The usable things that were made in play, with those that have since gone."""

    thing_copies: Copies | UnsetType = UNSET
