"""What a kind of thing says can be amiss with it."""

from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, only_if


class Amiss(msgspec.Struct, frozen=True):
    """One way in which a thing is not as it should be. Its name is the kind of evidence that it is."""

    gone: Annotated[
        bool, Meta(description="It is amiss once it has left the world."), labelled("When it has gone")
    ] = False
    when: Annotated[
        str,
        Meta(
            description="A test of its keys. It does not count for a thing that was placed so.",
            extra={"expression": "condition"},
        ),
        only_if(gone=False),
    ] = ""
    put_right: Annotated[
        tuple[str, ...],
        naming("uses", "The uses that undo it. Put Right does the first of these that the agent can."),
        labelled("Put right by"),
        only_if(gone=False),
    ] = ()
    shows_in_dark: Annotated[
        bool,
        Meta(description="It is noticed as far off as sight reaches, whatever the light."),
        labelled("Shows in the dark"),
    ] = False


class CanBeAmiss(AddedFields):
    """The evidence that a kind of thing can be."""

    amiss: dict[str, Amiss | None] = msgspec.field(default_factory=dict)  # The first that holds counts.


# For renames: the fields that test the thing's keys, and those that name its uses.
TESTS = (("amiss", "*", "when"),)
USES = (("amiss", "*", "put_right", "*"),)
