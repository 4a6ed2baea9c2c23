"""What poses add to the game's state."""

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields

Hold = tuple[str, int, int]  # A pose, the frame at which it began, and the start of the node that holds it.


class PoseState(AddedFields):
    """The poses' part of the game's state."""

    posing: dict[str, tuple[Hold, ...]] | UnsetType = UNSET  # By agent. The last prevails.
