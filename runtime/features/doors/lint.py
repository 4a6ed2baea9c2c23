"""Doors that name no zone, or that have nothing to open."""

from behaviours.assets.problems import unknown
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class DoorLint(Lint):
    """The checks of a level's doors."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level = loaded.level
        for index, zone in enumerate(level.zones.values()):
            for field in ("opened_by", "unlocked_by"):
                for name in (name for name in getattr(zone, field) if name not in level.zones):
                    self.report.error(level.file, ("zones", index, field), unknown("zone", name, level.zones))
            if zone.is_door and not zone.solid_tiles(level.grid):
                message = "it is opened by another zone, but has no solid tile to open"
                self.report.warn(level.file, ("zones", index), message)
