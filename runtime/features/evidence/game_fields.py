"""The evidence that there is in the world."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point


class Clue(msgspec.Struct, frozen=True, array_like=True):
    """One piece of evidence: a body, or a thing that is amiss."""

    kind: str
    row: int
    frame: int  # Of its latest change,
    event: int  # and that change's event.
    began: int  # The event of its first.
    doer: str = ""  # Who made its latest change, if anyone did.
    team: str | None = None  # That of whoever lies there, or of whoever left the thing so.
    happened: str = ""  # The kind that it is to one who sees that change, if that is another.
    at: Point = (0.0, 0.0)  # Where a body lay as of that change,
    carrier: str = ""  # and who had it.
    moves: tuple[tuple[str, int], ...] = ()  # A body's latest, by the mover's team; "" if it is not known.
    finders: tuple[tuple[str, str, int, int], ...] = ()  # A team, its first to notice, the frame and `event`.


class Clues(AddedFields):
    """The evidence's part of the game's state."""

    clues: dict[str, Clue] | UnsetType = UNSET  # By the id of the thing or the body.
