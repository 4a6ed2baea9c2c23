"""What this feature adds to the game's state."""

from behaviours.assets.added_fields import AddedFields


class DoorState(AddedFields):
    """The doors' part of the game's state."""

    unlocked: tuple[str, ...] = ()  # The doors that are open for good.
