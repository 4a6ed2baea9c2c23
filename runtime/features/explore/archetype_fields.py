"""What an archetype tells exploring about itself."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number

Trouble = Literal["stuck", "thrashing", "frozen", "astray"]


class ExploreSettings(msgspec.Struct, frozen=True):
    """What exploring expects of an agent."""

    returns_within: Annotated[
        float,
        number("How soon it must be back at its post, once nothing disturbs it.", "s", 5, 1000),
        labelled("Back at its post within"),
    ] = 90.0
    may_be: Annotated[
        tuple[Trouble, ...], Meta(description="What is by design, and is not reported."), labelled("May be")
    ] = ()


_USUAL = ExploreSettings()


class Explored(AddedFields):
    """An archetype's settings for exploring."""

    explore: Annotated[
        ExploreSettings | None, Meta(description="What exploring expects of it."), labelled("Exploring")
    ] = None


def settings_of(archetype: msgspec.Struct) -> ExploreSettings:
    return Explored.of(archetype).explore or _USUAL
