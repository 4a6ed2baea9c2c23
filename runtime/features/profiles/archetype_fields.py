"""The section that profiles add to an archetype."""

from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming


class Profile(msgspec.Struct, frozen=True):
    """What players are told about it: before a level, and when they point at one."""

    title: Annotated[str, Meta(description="What players call it. By default, its name.")] = ""
    icon: Annotated[str, naming("icons", "The badge that it wears, unless it is a player's.")] = ""
    text: Annotated[str, Meta(description="What it does."), labelled("What it does")] = ""
    advice: Annotated[str, Meta(description="How to beat it, or how to use it.")] = ""


class Profiled(AddedFields):
    """An archetype's profile."""

    profile: Profile | None = None
