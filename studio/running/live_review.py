"""The changes since a commit, kept up to date while they are being looked at."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.assets.problems import BadInput, Place
from behaviours.trees.document import part_ids
from runtime.project.project import Project
from runtime.versioning.git import Commit, Repository
from runtime.versioning.nodes import NODES
from studio.documents.workspace import Workspace
from studio.review.entries import Entry
from studio.review.reviewing import Review, Reviewer
from studio.running.background import Answering

LAST_COMMIT = "HEAD"
_PAUSE_MS = 300  # In the editing, before comparing.
_LOOK_MS = 3000  # Between looks for a new commit.


class _History(NamedTuple):
    """What git has said."""

    repository: Repository
    commits: list[Commit]
    branches: list[str]
    commit: Commit
    project: Project | None  # None if it is the commit that was known already.


def _read(folder: Path, revision: str, known: str) -> _History:
    repository = Repository(folder)
    commit = repository.commit(revision)
    project = None if commit.id == known else repository.project_at(commit.id)
    return _History(repository, repository.log(), repository.branches(), commit, project)


def _ignored_among(repository: Repository, known: dict[str, bool], files: Collection[str]) -> list[str]:
    if unknown := [file for file in files if file not in known]:
        with suppress(BadInput):
            found = repository.ignored(unknown)
            known |= {file: file in found for file in unknown}
    return [file for file in files if known.get(file)]


class LiveReview(QObject):
    """The review of the open project, saved or not, against a git revision. It works only while active."""

    changed = Signal()  # The entries, or the trouble.
    history_changed = Signal()
    chosen_changed = Signal()
    framed = Signal(object)  # A `Box` of the level, which is to be brought into view.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.is_active = False
        self.revision = LAST_COMMIT
        self.latest: Review | None = None  # It may be an edit or two behind.
        self.chosen: Entry | None = None
        self.trouble = ""
        self.commit: Commit | None = None
        self.commits: list[Commit] = []
        self.branches: list[str] = []
        self._folder: Path | None = None
        self._reviewer: Reviewer | None = None  # Only the comparing thread uses it.
        self._reading, self._comparing = Answering(self), Answering(self)
        self._soon, self._look = (QTimer(self, singleShot=True) for _ in range(2))
        self._soon.timeout.connect(self._compare)
        self._look.timeout.connect(self._ask_git)
        workspace.changed.connect(self._on_edit)
        workspace.recoded.connect(self._on_edit)
        workspace.opened.connect(self._on_opened)

    @property
    def name(self) -> str:
        """Of the revision, as in "Since the last commit"."""
        if self.revision == LAST_COMMIT:
            return "the last commit"
        return self.commit.short if self.commit and self.commit.id == self.revision else self.revision

    @property
    def is_current(self) -> bool:
        return self.latest is not None and self.latest.after is self._workspace.project

    def set_active(self, is_active: bool) -> None:
        if is_active != self.is_active:
            self.is_active = is_active
            self._start_again()

    def compare_with(self, revision: str) -> None:
        self.revision, self.commit, self._reviewer = revision, None, None
        self._start_again()

    def entries_of(self, file: str) -> list[Entry]:
        return self.latest.files.get(file, []) if self.latest else []

    def part_ids(self, file: str) -> Mapping[Place, str]:
        """Of a tree, as it was when the entries were made."""
        return part_ids(self.latest.after.documents[file]) if self.latest else {}

    def new_parts(self, file: str) -> list[str]:
        """The ids of those of a tree's parts that the revision does not have."""
        if self.latest is None or (comparison := self.latest.comparisons.get(file)) is None:
            return []
        ids, places = self.part_ids(file), comparison.after[NODES].places
        return [ids[place] for key, place in places.items() if key not in comparison.before[NODES]]

    def has_changed_tree(self, name: str) -> bool:
        file = self._workspace.project.library.file("trees", name)
        return any(entry.part for entry in self.entries_of(file))

    def choose(self, entry: Entry | None) -> None:
        self.chosen = entry
        self.chosen_changed.emit()

    def revert(self, entry: Entry) -> None:
        """As one step of the undo history. Raises `ValueError` if it cannot be done."""
        self.catch_up()  # Or an edit since the entry was made would be taken back with it.
        fresh = next((one for one in self.entries_of(entry.file) if one.key == entry.key), None)
        if fresh is None or self.latest is None:
            raise ValueError("That has been edited since; choose it again.")
        self._workspace.edit("Revert change", self.latest.reverted(fresh))
        self.catch_up()

    def catch_up(self) -> None:
        if self._reviewer and self.is_active and not self.is_current:
            self._compare()
            self._comparing.finish()

    def _on_opened(self) -> None:
        self.commits, self.branches = [], []
        self.compare_with(LAST_COMMIT)
        self.history_changed.emit()

    def _start_again(self) -> None:
        self.latest = self.chosen = None
        self.trouble = ""
        self._stop_comparing()
        self._reading.forget()
        self._look.stop()
        if self.is_active:
            self._ask_git()
        self.changed.emit()

    def _ask_git(self) -> None:
        folder = self._workspace.project.folder
        if folder is None or self._workspace.is_example:
            self._fail("Only a project of your own has a history. Save a copy, and commit it with git.")
            return
        known = self.commit.id if self.commit and self._reviewer and folder == self._folder else ""
        self._folder, revision = folder, self.revision
        self._reading.start(lambda _: _read(folder, revision, known), self._take_answer)

    def _take_answer(self, answer: Future[_History]) -> None:
        try:
            history = answer.result()
        except BadInput as error:
            message = error.problems[0].message
            self._fail(f"{message[0].upper()}{message[1:]}.")
            return
        self.trouble = ""
        if history[1:4] != (self.commits, self.branches, self.commit):
            self.commits, self.branches, self.commit = history[1:4]
            self.history_changed.emit()
        if history.project:
            self._reviewer = Reviewer(history.project, partial(_ignored_among, history.repository, {}))
        if history.project or (self.latest is None and not self._comparing.is_busy):
            self._compare()
        self._look.start(_LOOK_MS)

    def _fail(self, trouble: str) -> None:
        self.latest = self._reviewer = None
        self._stop_comparing()
        self._look.start(_LOOK_MS)
        if trouble != self.trouble:
            self.trouble = trouble
            self.changed.emit()

    def _on_edit(self) -> None:
        if self.is_active:
            self._stop_comparing()
            self._soon.start(_PAUSE_MS)

    def _stop_comparing(self) -> None:
        self._soon.stop()
        self._comparing.forget()

    def _compare(self) -> None:
        self._stop_comparing()
        if self._reviewer:
            project = self._workspace.project
            # A revision of its own, since a project fills its caches as it is read.
            job = partial(self._reviewer.review_unless, project.edited({}))
            self._comparing.start(job, partial(self._show, project))

    def _show(self, project: Project, answer: Future[Review | None]) -> None:
        if review := answer.result():
            self.latest = review._replace(after=project)
            self.changed.emit()
