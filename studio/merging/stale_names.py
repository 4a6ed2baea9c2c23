"""Finds the uses of a name that one branch began after another had renamed it, and mends them."""

import re
from contextlib import suppress
from functools import partial

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, quoted
from runtime.project.media import Changes
from runtime.project.project import Project
from runtime.versioning.git import Repository
from runtime.versioning.merge_state import merge_under_way, recent_bases
from studio.documents.fixes import Fix
from studio.documents.versions import differ
from studio.documents.workspace import Workspace
from studio.review.entries import Rename
from studio.review.renames import made
from studio.review.reviewing import Reviewer

# Only a problem like these is worth reading the history for.
_OF_A_NAME = re.compile(r"unknown|is missing|not declared|called")


class StaleNames:
    """What has been renamed since the branches of the latest merges parted."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._seen: tuple[Project | None, object] = (None, None)  # The files on disk, and git's commits.
        self._renames: list[Rename] = []
        self._mends: tuple[Project | None, dict[Rename, Changes]] = (None, {})

    def fixes_for(self, problem: Problem) -> list[Fix]:
        if not _OF_A_NAME.search(problem.message):
            return []
        fixes = []
        for rename in self._found():
            old, new = (asset_name(name) if rename.what == "asset" else name for name in rename[1:3])
            if old != new and quoted(old) in problem.message and problem.file in self._mend(rename):
                title = f"“{old}” was renamed “{new}”: use the new name"
                fixes.append(Fix(title, partial(self._mend, rename)))
        return fixes

    def _found(self) -> list[Rename]:
        project = self._workspace.on_disk
        if self._seen[0] is not project:
            seen, self._seen = self._seen[1], (project, None)
            try:
                self._read_history(project, seen)
            except BadInput:  # It is not in git, or git is missing.
                self._renames = []
        return self._renames

    def _read_history(self, project: Project, seen: object) -> None:
        if project.folder is None or self._workspace.is_example:
            self._renames = []
            return
        repository = Repository(project.folder)
        bases = recent_bases(repository)
        heads = bases and (repository.commit(), merge_under_way(repository))
        self._seen = project, (project.folder, bases, heads, set(project.library.broken))
        if self._seen[1] != seen:
            reviews = (Reviewer(repository.project_at(base)).review(project) for base in bases)
            self._renames = list(dict.fromkeys(rename for review in reviews for rename in review.renames))

    def _mend(self, rename: Rename) -> Changes:
        """Renames it back and then again, which takes along whatever still had the old name."""
        project = self._workspace.project
        if self._mends[0] is not project:
            self._mends = project, {}
        if rename not in self._mends[1]:
            self._mends[1][rename] = {}
            with suppress(ValueError, KeyError):  # It has since been renamed again, or deleted.
                back = made(project, rename.reversed)
                changes = {**back, **made(project.edited(back), rename)}
                self._mends[1][rename] = {
                    file: new for file, new in changes.items() if differ(project.content(file), new)
                }
        return self._mends[1][rename]
