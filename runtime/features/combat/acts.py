"""A use of an ability that is under way, and how long its parts last."""

import msgspec

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability

RISING_FRAMES = 30


class Act(msgspec.Struct):
    """A use of an ability, or a reload, that is under way."""

    ability: str
    due: int  # The frame of its effect, and after that of its end.
    target: Point | str | None = None
    is_reload: bool = False
    is_recovering: bool = False
    # Of a swing: the frames of it done, or -1 before it starts; its angle; its event; and whom it has hit.
    swept: int = -1
    facing: float = 0.0
    event: int | None = None
    struck: list[str] = []
    fired: int = 0  # Of a burst.
    is_held: bool | msgspec.UnsetType = msgspec.UNSET  # Of a block: it stays up until it is let go.


def active_frames(ability: Ability) -> int:
    return max(1, frames(ability.active))
