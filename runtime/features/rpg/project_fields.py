"""The field that the RPG adds to project.json."""

from behaviours.assets.added_fields import AddedFields
from runtime.features.rpg.options import RpgOptions


class RpgField(AddedFields):
    """A project's RPG options. With none, the RPG is switched off."""

    rpg: RpgOptions | None = None
