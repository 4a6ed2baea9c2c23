"""The fields that light adds to an archetype."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number, only_if
from runtime.features.light.shining import Shine


class Torch(Shine, frozen=True):
    """A torch or a lantern that it carries, which shines in a level with lighting."""

    key: Annotated[
        str | None,
        Meta(
            description="A bool key of its tree. The light shines while that is true.",
            extra={"key": "bool", "choices": (), "key_name": "torch_lit"},
        ),
        labelled("Follows the key"),
    ] = None
    lit: Annotated[
        bool, Meta(description="Whether it shines at the start."), labelled("Starts lit"), only_if(key=False)
    ] = True
    can_be_doused: Annotated[bool, Meta(description="An ability that douses puts it out.")] = True
    burns_for: Annotated[
        float,
        number("How long it shines on the ground where its bearer fell. At 0 it goes out.", "s", 0, 1e6),
        labelled("If dropped, burns"),
    ] = 20.0


class LightUser(AddedFields):
    """The light that an archetype carries, and how well it sees without any."""

    sees_in_dark: Annotated[
        float,
        number("The share of its sight that no darkness takes away. At 1 it needs no light.", "×", 0, 1),
        labelled("Sees in the dark"),
    ] = 0.0
    carried_light: Torch | None = None
