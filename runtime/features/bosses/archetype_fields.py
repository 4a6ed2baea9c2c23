"""The field that makes an archetype a boss."""

from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number


class Phase(msgspec.Struct, frozen=True):
    """A stretch of a boss's health."""

    name: Annotated[str, Meta(description="What the health bar calls it.")] = ""
    at: Annotated[
        float, number("It begins when this share of its health is left.", "×", 0, 1), labelled("Begins at")
    ] = 1.0
    hint: Annotated[str, Meta(description="A line for the player, under the bar.")] = ""


class Boss(msgspec.Struct, frozen=True):
    """It has a health bar across the top of the screen, split into phases that its tree can follow."""

    title: Annotated[str, Meta(description="What the bar calls it; by default its id.")] = ""
    shown_within: Annotated[
        float,
        number("The bar is shown to a player who is this near.", "m", 0, 4096),
        labelled("Bar shown within"),
    ] = 16.0
    phases: Annotated[tuple[Phase, ...], Meta(max_length=16)] = ()

    def phase_at(self, share: float) -> int:
        """From 1. The first holds until another begins."""
        return max((number for number, phase in enumerate(self.phases, 1) if share <= phase.at), default=1)


class BossField(AddedFields):
    """An archetype's bar and phases."""

    boss: Boss | None = None
