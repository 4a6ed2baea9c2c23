"""A choice of squad that leaves nothing to choose."""

from runtime.features.squads.choosing import candidates, places_in, required
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class SquadLint(Lint):
    """The checks of a level's choice of squad."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level = loaded.level
        if not (places := places_in(level)):
            return
        everyone, needed = len(candidates(level, loaded.specs)), len(required(level, loaded.specs))
        if level.match:
            self.report.error(level.file, ("squad_size",), "a match has seats, and cannot have a squad too")
        elif everyone <= places:
            message = f"there is nothing to choose: all {everyone} of its player agents would fit"
            self.report.warn(level.file, ("squad_size",), message)
        elif needed >= places:
            message = f"there is nothing to choose: {needed} of its agents are always in the squad"
            self.report.warn(level.file, ("squad_size",), message)
