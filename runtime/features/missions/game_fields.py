"""What this feature adds to the game's state."""

from msgspec import field

from behaviours.assets.added_fields import AddedFields


class MissionState(AddedFields):
    """The missions' part of the game's state."""

    items: dict[str, int] = field(default_factory=dict)  # What the players carry between them.
    done: tuple[str, ...] = ()  # Missions, in the order they were done.
    working: dict[str, int] = field(
        default_factory=dict
    )  # The missions that a player is staying for, and since which frame.
    lit: tuple[str, ...] = ()  # Things.
    failed: tuple[str, ...] = ()  # Missions.
    looted: tuple[str, ...] = ()  # The things whose worth the players have taken.
