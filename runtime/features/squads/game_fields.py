"""What squads add to the game's state."""

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields


class SquadState(AddedFields):
    """The choice of squad, once it has been made."""

    squad: tuple[str, ...] | UnsetType = UNSET
    left_out: tuple[str, ...] | UnsetType = UNSET
