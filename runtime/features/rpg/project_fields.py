"""The field that the RPG adds to project.json."""

from runtime.features.rpg.options import RpgOptions
from runtime.plugins.fields import AddedFields


class RpgField(AddedFields):
    """A project's RPG options. With none, the RPG is switched off."""

    rpg: RpgOptions | None = None
