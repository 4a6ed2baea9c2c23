"""An archetype with the fields that the features add."""

from typing import TYPE_CHECKING, Annotated

from behaviours.assets.annotations import (
    labelled,
    naming,
)
from behaviours.projects import archetypes
from runtime.plugins.fields import extensible

if TYPE_CHECKING:  # A feature reads its own fields through `AddedFields.of`.
    Archetype = archetypes.Archetype
else:
    Archetype = extensible("archetype_fields")(archetypes.Archetype)


class ArchetypeFile(Archetype, frozen=True):
    """An archetype: a kind of agent, with its body, senses and tree. It can build on another."""

    format: float = 1
    extends: Annotated[
        str | None, naming("archetypes", "The archetype that it inherits from."), labelled("Based on")
    ] = None
    description: str = ""
