"""Pickups that give what is not there, or that no one can reach."""

from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class PickupLint(Lint):
    """The checks of a level's pickups."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, report = loaded.level, self.report
        for index, thing in enumerate(level.things.values()):
            place = "things", index
            if thing.ability:
                self.project.library.follow(
                    "abilities", thing.ability, level.file, (*place, "ability"), report
                )
            if thing.gives and thing.kind != "pickup":
                report.warn(level.file, (*place, "kind"), "only a pickup gives anything")
            elif thing.gives and (blocker := level.grid.blocker(*thing.at)):
                report.warn(level.file, (*place, "at"), f"no one can pick it up: it lies {blocker}")
