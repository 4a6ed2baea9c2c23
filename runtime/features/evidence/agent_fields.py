"""What each agent knows of evidence."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point


class Finding(NamedTuple):
    """What an agent noticed of one thing or body."""

    kind: str
    at: Point
    culprit: str
    frame: int
    change: int  # The event of the clue's latest change at that time.


class Findings(AddedFields):
    """An agent's findings, by the id of the thing or the body."""

    evidence_found: dict[str, Finding] | UnsetType = UNSET
    # Those that its tree has yet to deal with, each with its gravity and the event of its noticing.
    evidence_waiting: dict[str, tuple[float, int]] | UnsetType = UNSET
