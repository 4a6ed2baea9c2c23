"""The fields that the RPG adds to project.json."""

from behaviours.assets.added_fields import AddedFields
from runtime.features.rpg.options import RpgOptions
from runtime.features.rpg.town_rows import TownOptions


class RpgField(AddedFields):
    """A project's RPG options. With none, the RPG is switched off."""

    rpg: RpgOptions | None = None
    town: TownOptions | None = None
