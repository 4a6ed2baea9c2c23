"""How teams regard each other."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

from behaviours.assets.annotations import naming

Attitude = Literal["hostile", "neutral", "friendly"]


class Relation(msgspec.Struct, frozen=True):
    """The attitude of two teams to each other."""

    teams: Annotated[tuple[str, str], naming("teams", "The two teams.")]
    attitude: Attitude


def attitude_among(relations: Iterable[Relation], team: str, other: str | None) -> Attitude:
    """How a team regards another. A thing has no team, and is neutral."""
    if other is None:
        return "neutral"
    for relation in relations:
        if {team, other} == set(relation.teams):
            return relation.attitude
    return "friendly" if team == other else "hostile"
