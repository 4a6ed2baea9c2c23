"""What this feature adds to the game's state."""

from behaviours.assets.added_fields import AddedFields


class MatchState(AddedFields):
    """A match's part of the game's state."""

    round_ended: int | None = None
    winners: tuple[str, ...] = ()  # The team that won each round, or "" for a draw.
