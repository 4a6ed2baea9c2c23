"""The fields that the RPG adds to an archetype."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number


class Creature(msgspec.Struct, frozen=True):
    """An archetype's RPG settings: its rarity, the experience for killing it, and its own stats."""

    rarity: Annotated[Literal["normal", "elite", "boss"], Meta(description="It sets what it drops.")] = (
        "normal"
    )
    experience: Annotated[
        float, number("For killing one of level 1.", "", 0, 1e9), labelled("Experience given")
    ] = 10.0
    undead: Annotated[bool, Meta(description="Whether holy healing hurts it.")] = False
    stats: Annotated[
        dict[str, Annotated[float, Meta(ge=-1e9, le=1e9)]],
        naming("stats", "Stats of its own, which may pass their usual limits."),
    ] = {}


class Townsperson(msgspec.Struct, frozen=True):
    """One whom the hero can talk to. Its quests, wares and dialogue are rows of those tables."""

    title: Annotated[str, Meta(max_length=24, description="What players call it."), labelled("Name")] = ""
    role: Annotated[str, Meta(max_length=40, description="Shown with its name, such as Smith.")] = ""
    greeting: Annotated[str, Meta(max_length=400, description="What it says first.")] = ""
    guides: Annotated[
        bool, Meta(description="Whether it lets the player choose which floor the stairs lead to.")
    ] = False
    holds: Annotated[
        Literal["nothing", "sword", "axe", "mace", "dagger", "staff", "bow"],
        Meta(description="What it is drawn with."),
    ] = "nothing"


class CreatureField(AddedFields):
    """An archetype's RPG settings."""

    creature: Creature | None = None
    townsperson: Townsperson | None = None
