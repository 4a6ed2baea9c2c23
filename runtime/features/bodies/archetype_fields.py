"""The fields that bodies add to an archetype."""

from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number, only_if

_SECTION = "Bodies and carrying"


class Mortal(AddedFields):
    """What becomes of an archetype when it falls, and how it carries others."""

    starts_as: Annotated[
        Literal["awake", "unconscious", "dead"],
        Meta(description="It can start as a body. One that is unconscious lies until it is woken."),
        labelled("Starts", _SECTION),
    ] = "awake"
    leaves_body: Annotated[
        Literal["default", "always", "never"],
        Meta(description="Whether it stays when it dies, to be found. By default, the project says."),
        labelled("Leaves a body", _SECTION, {"default": "if bodies stay"}),
    ] = "default"
    can_be_knocked_out: Annotated[
        bool, Meta(description="Turn it off for a helmet, or a machine."), labelled(section=_SECTION)
    ] = True
    can_be_looted: Annotated[
        bool,
        Meta(description="The items that it carries can be taken from its body."),
        labelled(section=_SECTION),
    ] = False
    can_carry: Annotated[
        bool, Meta(description="It can pick up a body or a portable thing."), labelled(section=_SECTION)
    ] = True
    carry_pace: Annotated[
        float,
        number("Its speed with a body on its shoulder, as a multiple.", "×", 0.05, 1),
        labelled("Speed with a body", _SECTION),
        only_if(can_carry=True),
    ] = 0.6
