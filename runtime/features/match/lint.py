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
        if match is None:
            return
        for index, skill in enumerate(match.skills):
            self.project.library.follow(
                "archetypes", skill, loaded.level.file, ("match", "skills", index), self.report
            )
        if match.skills and match.bot not in match.skills:
            message = "the bots' archetype is not among these, so the lobby offers no choice of skill"
            self.report.warn(loaded.level.file, ("match", "skills"), message)
