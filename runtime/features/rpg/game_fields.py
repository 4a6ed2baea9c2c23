"""What this feature adds to the game's state."""

from runtime.features.rpg.character import Character, Drop
from runtime.plugins.fields import AddedFields


class RpgState(AddedFields):
    """The RPG's part of the game's state."""

    hero: Character | None = None  # Without its inventory.
    monster_level: int = 1
    drops: tuple[Drop, ...] = ()
