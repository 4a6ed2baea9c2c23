"""The two versions of a project that `skulk diff` is asked about."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from pathlib import Path

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.sources import PACKAGE
from levels.examples import example_names
from runtime.project import settings
from runtime.project.archive import SUFFIX
from runtime.project.folder import open_project
from runtime.project.project import Project
from runtime.versioning.git import Repository
from studio.review.reviewing import Review, Reviewer


class Versions:
    """The two versions that the arguments name, each a project on disk or a git revision."""

    def __init__(self, first: str | None, second: str | None, project: Path | None, trust: bool) -> None:
        self._trust = trust
        if second is None and first is not None and project is None and _is_on_disk(first):
            project, first = Path(first), None
        folders = [Path(one) for one in (second or "", first or "") if one and _is_on_disk(one)]
        given = project or (folders[0] if folders else None)
        self._folder = _project_folder(given) if given else _project_round(Path.cwd())
        if first and second is None and ".." in first and not os.access(first, os.F_OK):
            first, second = self._ends_of(first)
        self.before, before_name = self._open(first or "HEAD")
        self.after, after_name = (
            self._open(second) if second else (self._on_disk(self._folder), "the working folder")
        )
        self.names = before_name, after_name
        if not any(one.documents or one.library.broken for one in (self.before, self.after)):
            raise BadInput(
                Problem(str(self._folder), (), "neither revision has a project here; give --project")
            )

    @cached_property
    def _repository(self) -> Repository:
        return Repository(self._folder)

    def review(self) -> Review:
        return Reviewer(self.before, self._ignored).review(self.after)

    def _ignored(self, files: Collection[str]) -> Collection[str]:
        is_work_tree = "_repository" in vars(self) and self.after.folder == self._folder.resolve()
        return self._repository.ignored(files) if is_work_tree else ()

    def _ends_of(self, span: str) -> tuple[str, str]:
        """As git reads them: `A...B` starts from where B left A."""
        start, dots, end = span.partition("..." if "..." in span else "..")
        if not start and end.startswith(("/", "\\")):
            raise BadInput(Problem(span, (), "no such folder"))
        start, end = start or "HEAD", end or "HEAD"
        return (self._repository.merge_base(start, end).id if dots == "..." else start), end

    def _open(self, source: str) -> tuple[Project, str]:
        if _is_on_disk(source) or not self._is_revision(source):
            return self._on_disk(source), source
        commit = self._repository.commit(source)
        with _apart():
            project = self._repository.project_at(commit.id, self._trust)
        return project, commit.short if commit.id.startswith(source) else f"{source} ({commit.short})"

    def _is_revision(self, source: str) -> bool:
        """One that may be meant as a folder or an example is, only if git knows it."""
        if (
            source not in example_names()
            and not os.access(source, os.F_OK)
            and not source.startswith(("./", "../", "/"))
        ):
            return True
        try:
            return self._repository.has(source)
        except BadInput:
            return False

    def _on_disk(self, source: str | Path) -> Project:
        with _apart():
            return open_project(source, self._trust)


def _is_on_disk(source: str | Path) -> bool:
    path = Path(source)
    try:
        return (path / settings.FILE).exists() or (
            path.is_file() and (path.suffix.lower() == SUFFIX or path.name == settings.FILE)
        )
    except (OSError, ValueError):
        return False


def _project_folder(path: Path) -> Path:
    return path.parent if path.name == settings.FILE else path


def _project_round(folder: Path) -> Path:
    return next((one for one in (folder, *folder.parents) if (one / settings.FILE).exists()), folder)


@contextmanager
def _apart() -> Iterator[None]:
    """What one version's Python imports by way of `sys.path` must not stand in for the other's."""
    path, modules = list(sys.path), set(sys.modules)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        added = [Path(one).resolve() for one in sys.path if one not in path]
        sys.path[:] = path
        for name in sys.modules.keys() - modules if added else ():
            file = getattr(sys.modules[name], "__file__", None)
            if file and not name.startswith(PACKAGE) and any(map(Path(file).resolve().is_relative_to, added)):
                del sys.modules[name]
