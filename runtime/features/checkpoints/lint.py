"""Checkpoints that would never save."""

from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class CheckpointLint(Lint):
    """The checks of a level's checkpoints."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level = loaded.level
        starts = [
            level.agents[own].placement.at for own, spec in loaded.specs.items() if spec.archetype.player
        ]
        for index, zone in enumerate(level.zones.values()):
            if not zone.checkpoint:
                continue
            place, solid = ("zones", index, "checkpoint"), level.grid.solid[zone.tiles]
            if any(zone.holds(*at) for at in starts):
                self.report.warn(level.file, place, "a player starts in it, so it never saves")
            elif solid.size and solid.all() and not zone.is_door:
                self.report.warn(level.file, place, "it has no floor for a player to stand on")
        for index, mission in enumerate(level.missions.values()):
            if mission.checkpoint and mission.kind == "avoid":
                message = "it is done only when the level is won, so it never saves"
                self.report.warn(level.file, ("missions", index, "checkpoint"), message)
