"""Resumes a saved match as it was set up."""

from behaviours.assets.problems import Report
from runtime.features.match.player.terms import on_terms, terms_of
from runtime.player.storage.hooks import SaveHooks
from runtime.project.project import Project


class MatchSaves(SaveHooks):
    """The terms that the lobby set, and the map that they were played on, as a save holds them."""

    def as_played(self, project: Project, saved: Project, level: str) -> Project:
        file = project.library.file("levels", level)
        are_matches = all(one.documents.get(file, {}).get("match") is not None for one in (project, saved))
        played = saved.level(level, Report()) if are_matches else None
        if played is None:
            return project
        own, generator = project.documents[file], played.document.get("generator")
        if generator is not None and own.get("generator") is not None:
            project = project.edited({file: {**own, "generator": generator}})
        return on_terms(project, level, terms_of(played))
