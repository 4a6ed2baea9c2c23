"""What this feature adds to the game's state."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point


class Body(msgspec.Struct, frozen=True, omit_defaults=True):
    """The state of an agent that is dead or unconscious."""

    is_dead: bool
    since: int  # The frame in which it fell.
    event: int  # That of its falling.
    by: str = ""  # Who felled it.
    wakes_at: int | None = None
    hidden_in: str = ""
    was_possessed: bool = False
    started_so: bool = False


class BodiesState(AddedFields):
    """The bodies' part of the game's state. An empty mapping is left unset."""

    fallen: dict[str, Body] | UnsetType = UNSET
    loads: dict[str, str] | UnsetType = UNSET  # By its carrier.
    wakings: dict[str, tuple[int, int]] | UnsetType = UNSET  # How often each has woken, and when it last did.
    put_down: dict[str, tuple[Point, Point]] | UnsetType = UNSET  # Where a thing was placed, and where it is.
