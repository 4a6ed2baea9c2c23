"""The field that bodies add to project.json."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled


class BodyRules(AddedFields):
    """Whether a project's dead stay in the world."""

    bodies_stay: Annotated[
        bool,
        Meta(description="The dead can be found, carried and hidden, unless an archetype says otherwise."),
        labelled(section="Bodies"),
    ] = False
