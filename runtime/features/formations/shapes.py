"""The places of each shape, and who gets which."""

import math
from collections.abc import Sequence
from typing import Literal

import msgspec

from behaviours.angles import direction
from behaviours.keys.types import Point

Shape = Literal["abreast", "file", "wedge", "ring", "offset"]


class Member(msgspec.Struct):
    """A follower, with what its node asks for."""

    id: str
    owner: str  # The node's address.
    shape: Shape
    spacing: float
    offset: Point
    pace: float
    is_waited_for: bool


def offset_of(member: Member, index: int, count: int, side: int) -> Point:
    """Metres ahead of the leader and to its right. A `side` of -1 mirrors a named shape."""
    spacing, rank = member.spacing, index // 2 + 1
    right = side * rank * spacing * (-1 if index % 2 else 1)
    if member.shape == "ring":
        along, across = direction(180 - 180 / max(2, count) - 360 * index / count)
        radius = spacing * max(1, count / 6)
        return along * radius, side * across * radius
    return {
        "abreast": (0.0, right),
        "file": (-(index + 1) * spacing, 0.0),
        "wedge": (-rank * spacing * 0.75, right * 0.75),
        "offset": member.offset,
    }[member.shape]


def offsets_of(members: Sequence[Member], side: int) -> list[Point]:
    count = sum(member.shape != "offset" for member in members)
    return [offset_of(member, index, count, side) for index, member in enumerate(members)]


def given_out(members: Sequence[Member], standing: dict[str, Point]) -> tuple[list[Member], int]:
    """The members in the order of their places, and the side, for which they have least far to walk.

    `standing` is where each is, as an offset. Those with offsets of their own come last.
    """
    own = [member for member in members if member.shape == "offset"]
    named = [member for member in members if member.shape != "offset"]
    choices = []
    for side in (1, -1):
        waiting, order, total = list(named), [], 0.0
        for index in range(len(named)):
            gaps = [math.dist(standing[one.id], offset_of(one, index, len(named), side)) for one in waiting]
            total += min(gaps)
            order.append(waiting.pop(gaps.index(min(gaps))))
        choices.append((round(total, 3), -side, order))
    _, side, order = min(choices, key=lambda choice: choice[:2])
    return order + own, -side
