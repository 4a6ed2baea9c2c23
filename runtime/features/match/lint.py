"""Matches whose bots cannot act."""

from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class MatchLint(Lint):
    """The check of a level's match."""

    def check_level(self, loaded: LoadedLevel) -> None:
        match = loaded.level.match
        if match and match.bots and match.bot is None:
            message = "no archetype is named for the bots, so they stand still"
            self.report.warn(loaded.level.file, ("match", "bot"), message)
