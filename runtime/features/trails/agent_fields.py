"""What an agent knows of trails."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields


class Known(NamedTuple):
    """How much of a trail is no news to an agent. All three are frames."""

    stretch: int  # The freshest stretch that it has found,
    upto: int  # and how much of that had been left by then.
    quiet_until: int


class TrailKnowledge(AddedFields):
    """The trails that an agent has found."""

    known_trails: dict[str, Known] | UnsetType = UNSET  # By `Mark.trail`.
