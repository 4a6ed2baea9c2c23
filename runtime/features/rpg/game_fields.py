"""What this feature adds to the game's state."""

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from runtime.features.rpg.character import Character, Coins, Drop


class RpgState(AddedFields):
    """The RPG's part of the game's state."""

    hero: Character | None = None  # Without its inventory.
    monster_level: int = 1
    drops: tuple[Drop, ...] = ()
    coins: tuple[Coins, ...] | UnsetType = UNSET
