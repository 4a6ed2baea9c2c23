"""Finds the uses of a name that one branch began after another had renamed it, and mends them."""

import re
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, Signal

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, quoted
from runtime.project.media import Changes
from runtime.project.project import Project
from runtime.versioning.git import Repository
from runtime.versioning.merge_state import before_mentions, recent_bases
from studio.documents.fixes import Fix
from studio.documents.versions import differ
from studio.documents.workspace import Workspace
from studio.review.entries import Rename
from studio.review.renames import made
from studio.review.reviewing import Reviewer
from studio.running.background import Answering

# Only a problem like these is worth reading the history for.
_OF_A_NAME = re.compile(r"unknown|is missing|not declared|called")
_QUOTED = re.compile(r'"([^"\\]+)"')
_MOST_SOUGHT = 5  # Names, that the latest merges do not explain.


class StaleNames(QObject):
    """What has been renamed, of the names that the project lacks. It reads git on a thread."""

    found = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.reading = Answering(self)
        self._history = _History()
        self._asked: tuple[Project | None, list[str]] = (None, [])
        self._renames: list[Rename] = []
        self._mends: tuple[Project | None, dict[Rename, Changes]] = (None, {})
        workspace.checked.connect(self._look)
        self._look()

    def fixes_for(self, problem: Problem) -> list[Fix]:
        """Of those found so far."""
        fixes = []
        for rename in self._renames if _OF_A_NAME.search(problem.message) else ():
            old, new = _names_of(rename)
            if old != new and quoted(old) in problem.message and problem.file in self._mend(rename):
                title = f"“{old}” was renamed “{new}”: use the new name"
                fixes.append(Fix(title, partial(self._mend, rename)))
        return fixes

    def _look(self) -> None:
        project = self._workspace.on_disk
        messages = (one.message for one in self._workspace.problems if _OF_A_NAME.search(one.message))
        names = list(dict.fromkeys(name for one in messages for name in _QUOTED.findall(one)[:1]))
        if not names or project.folder is None or self._workspace.is_example:
            self.reading.forget()
            self._asked, self._renames = (None, []), []
        elif self._asked != (project, names):
            self._asked = project, names
            # A revision of its own, since a project fills its caches as it is read.
            own = project.edited({})
            self.reading.start(lambda _: self._history.renames(own, names), self._take)

    def _take(self, answer: Future[list[Rename]]) -> None:
        if answer.result() != self._renames:
            self._renames = answer.result()
            self.found.emit()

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


class _History:
    """The renames since earlier commits, kept until git or the project's files come to something else."""

    def __init__(self) -> None:
        self._seen: object = None
        self._since: dict[str, list[Rename]] = {}

    def renames(self, project: Project, names: list[str]) -> list[Rename]:
        assert project.folder is not None
        with suppress(BadInput):  # It is not in git, or git is missing.
            repository = Repository(project.folder)
            head, staged = repository.commit().id, repository.run("ls-files", "--stage", "-z")
            if self._seen != (seen := (project.folder, head, staged, set(project.library.broken))):
                self._seen, self._since = seen, {}
            for base in recent_bases(repository):
                self._compare(repository, base, project)
            for name in names[:_MOST_SOUGHT]:
                for base in () if self._has(name) else (head, *before_mentions(repository, name)):
                    if not self._has(name):
                        self._compare(repository, base, project)
            return list(dict.fromkeys(chain.from_iterable(self._since.values())))
        return []

    def _has(self, name: str) -> bool:
        return any(_names_of(one)[0] == name for own in self._since.values() for one in own)

    def _compare(self, repository: Repository, base: str, project: Project) -> None:
        if base not in self._since:
            self._since[base] = Reviewer(repository.project_at(base)).review(project).renames


def _names_of(rename: Rename) -> tuple[str, str]:
    old, new = (asset_name(name) if rename.what == "asset" else name for name in rename[1:3])
    return old, new
