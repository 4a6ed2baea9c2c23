"""What combat keeps for each agent."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType, field

from behaviours.assets.added_fields import AddedFields


class Supply(NamedTuple):
    """What an agent has left of one ability."""

    loaded: int  # In its magazine.
    spare: int | None  # The rest, or None for no limit.
    ready: int = 0  # The frame at which its cooldown ends.
    recoil: float = 0.0  # Degrees, just after the latest shot,
    fired: int = 0  # and the frame of that.

    @property
    def is_spent(self) -> bool:
        """Not even a reload would give it another use."""
        return not self.loaded and self.spare == 0


class Supplies(AddedFields):
    """What an agent has left of its abilities."""

    supplies: dict[str, Supply] = field(default_factory=dict)  # By ability, once it has been used or stocked.


class Reserve(NamedTuple):
    """An agent's stamina, as it was when it was last spent."""

    left: float
    rises_from: int  # A frame.


class Raised(NamedTuple):
    """When a block, or a weapon's sights, went up."""

    frame: int


class Defences(AddedFields):
    """An agent's stamina, and the block that it has up."""

    reserves: dict[str, Reserve] | UnsetType = UNSET  # Under "stamina", once it has spent any.
    blocking: dict[str, Raised] | UnsetType = UNSET  # By ability. It has one at most.


class Sighting(AddedFields):
    """The weapon that an agent is aiming down the sights of."""

    sights_up: dict[str, Raised] | UnsetType = UNSET  # By ability. It has one at most.
