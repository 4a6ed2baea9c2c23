"""What this feature adds to the game's state."""

from behaviours.assets.added_fields import AddedFields


class KillState(AddedFields):
    """Combat's part of the game's state."""

    players_kills: int = 0
