"""What this feature adds to the game's state."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from behaviours.assets.added_fields import AddedFields

Holder = Literal["nobody", "players", "enemies", "contested"]


class Contest(Struct, frozen=True):
    """How a mission to capture or defend a zone stands."""

    holder: Holder = "nobody"
    held: int = 0  # Frames, towards its `seconds`.
    lost: int = 0  # Frames, towards its `lose_after`.
    is_at_stake: bool = False  # Enemies can take it back only once the players have had it.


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
    contests: dict[str, Contest] | UnsetType = UNSET  # By mission.
