"""What this feature adds to the game's state."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point
from runtime.features.light.archetype_fields import Torch


class DroppedTorch(msgspec.Struct, frozen=True):
    """A torch that burns on the ground."""

    bearer: str
    at: Point
    torch: Torch
    until: int  # The frame in which it goes out.


class LightState(AddedFields):
    """The torches' part of the game's state."""

    # The agents whose torch follows no key, and is not as it started.
    torches_switched: tuple[str, ...] | UnsetType = UNSET
    torches_dropped: tuple[DroppedTorch, ...] | UnsetType = UNSET
