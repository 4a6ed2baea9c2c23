"""The field that bodies add to a thing's use."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled


class BodyUse(AddedFields):
    """Whether a use hides a body in its thing."""

    hides_body: Annotated[
        bool,
        Meta(description="The body that its user carries goes in, unseen until a use turns others out."),
        labelled("Hides a body"),
    ] = False
