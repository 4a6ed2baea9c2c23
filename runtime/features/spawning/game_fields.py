"""What spawning adds to the game's state."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields


class Tally(msgspec.Struct, frozen=True):
    """What has been spawned in one group."""

    made: int = 0
    ids: tuple[str, ...] = ()  # Those that were still there when the latest was made.
    round: int = 1  # Each starts afresh.


class SpawnState(AddedFields):
    """Spawning's part of the game's state."""

    spawned: dict[str, Tally] | UnsetType = UNSET  # By group.
