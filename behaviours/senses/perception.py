"""What the senses keep for each agent."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType, field

from behaviours.assets.added_fields import AddedFields
from behaviours.keys.types import Point


class Recollection(NamedTuple):
    """An agent's memory of an enemy: where and when it last noticed it."""

    at: Point
    frame: int


class Perception(AddedFields):
    """What an agent's senses have noticed."""

    noticed: int | None = None  # The latest event of its sight.
    stirred: int | None = None  # The latest change in its alertness.
    memories: list[tuple[str, Recollection]] = field(
        default_factory=list
    )  # Each after its enemy, the oldest first.
    sighting: tuple[Point, Point] | None = None  # The place and velocity of whom it last saw.
    loudest: tuple[int, float] | None = None  # The frame and strength of the noise in its keys.
    # For one that knows all that it sees: each of those, with the frame after the one when it noticed it;
    in_sight: dict[str, int] | UnsetType = UNSET
    # and their latest scores, with whoever has been outscoring its target and since which frame.
    weighed: tuple[list[tuple[str, float | None]], tuple[str, int] | None] | UnsetType = UNSET
    # One of those who raises its suspicion faster than its target does, with its cone's number from 1.
    most_visible: dict[str, int] | UnsetType = UNSET
