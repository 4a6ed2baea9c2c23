"""An agent's place in a formation."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point


class Place(NamedTuple):
    """Where a follower should be."""

    shape: str
    number: int  # From 1, the nearest to the leader.
    offset: Point  # From the leader, along the level's axes.
    is_in_file: bool  # There is no room for its own place.

    @property
    def title(self) -> str:
        return "its own offset" if self.shape == "offset" else f"place {self.number} ({self.shape})"


class Following(AddedFields):
    """What a follower keeps."""

    places: dict[str, Place] | UnsetType = UNSET  # By its leader. It has one at most.
