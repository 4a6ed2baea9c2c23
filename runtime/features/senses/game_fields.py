"""What this feature adds to the game's state."""

from behaviours.assets.added_fields import AddedFields


class SpottedState(AddedFields):
    """The senses' part of the game's state."""

    times_spotted: int = 0
