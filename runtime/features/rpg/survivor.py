"""What a character's save keeps of each agent that is still alive on its floor."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from behaviours.keys.types import Point

Frames = Annotated[int, Meta(ge=0, le=10**9)]
Share = Annotated[float, Meta(ge=0, le=1)]


class BorneStatus(msgspec.Struct, frozen=True):
    """A status that has yet to wear off."""

    name: str
    left: Frames
    by: str
    rate: float  # Damage a second.


class Service(msgspec.Struct, frozen=True):
    """Whom a minion serves, how strongly, and for how much longer."""

    master: str
    left: Frames
    might: float
    level: int


class Survivor(msgspec.Struct, frozen=True, omit_defaults=True):
    """One living agent, as it was when its floor was left."""

    id: str
    archetype: str
    at: Point
    facing: Annotated[float, Meta(ge=-720, le=720)]
    health: Share = 1.0  # This and the next are shares, since an update may change how much it has.
    mana: Share = 1.0
    statuses: tuple[BorneStatus, ...] = ()
    spawned: dict[str, Any] | None = None  # Its fields, unless the level places it.
    service: Service | None = None
