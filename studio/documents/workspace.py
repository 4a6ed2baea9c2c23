"""The project being edited. Every edit goes through here, as one undoable step."""

import json
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from behaviours.assets.files import Document, read_document
from behaviours.assets.problems import BadInput, Place, Problem
from levels.examples import is_example
from runtime.packing.archive import is_unpacked
from runtime.project.creating import copy_project
from runtime.project.folder import asset_paths, save_document
from runtime.project.project import OwnCode, Project
from runtime.scenarios.lint import check_with_scenarios
from studio.documents.changes import with_value

Changes = Mapping[str, Document | None]


class _Revision(QUndoCommand):
    """Swaps whole documents, so no kind of edit can be undone wrongly or forget to mark a file changed."""

    def __init__(self, workspace: "Workspace", text: str, after: Changes, gesture: Hashable) -> None:
        super().__init__(text)
        self._workspace = workspace
        self._before = {file: workspace.project.documents.get(file) for file in after}
        self._after = dict(after)
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Revision) or other._gesture != self._gesture:
            return False
        self._before = other._before | self._before
        self._after |= other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._workspace.revise(self._after)

    def undo(self) -> None:
        self._workspace.revise(self._before)


class Workspace(QObject):
    opened = Signal()
    changed = Signal(list)  # The files.
    recoded = Signal()  # The project's own node types were loaded anew.
    checked = Signal()
    saved = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.history = QUndoStack(self)
        self._check_soon = QTimer(self, singleShot=True, interval=250)
        self._check_soon.timeout.connect(self.check)
        self.open(project)

    def open(self, project: Project, borrowed: bool = False) -> None:
        """A `borrowed` project, such as a recording's, is in a passing folder, and is saved as a copy."""
        self._borrowed = project.folder if borrowed or is_unpacked(project.folder) else None
        self.project = self.on_disk = project
        self.problems: list[Problem] = check_with_scenarios(project)
        self.unreadable: dict[
            str, Problem
        ] = {}  # Files that another program has broken since they were read.
        self.history.clear()
        self.opened.emit()
        self.checked.emit()

    def document(self, file: str) -> Document:
        return self.project.documents.get(file, {})

    def edit(self, text: str, changes: Changes, gesture: Hashable = None) -> None:
        """Edits with the same `gesture`, such as the moves of one drag, are one step."""
        documents = self.project.documents
        if any(_differ(documents.get(file), document) for file, document in changes.items()):
            self.history.push(_Revision(self, text, changes, gesture))

    def set_value(self, text: str, file: str, place: Place, value: Any, gesture: Hashable = None) -> None:
        self.edit(text, {file: with_value(self.document(file), place, value)}, gesture)

    def revise(self, changes: Changes) -> None:
        """For the undo history only."""
        self.project = self.project.edited(changes)
        self._check_soon.start()
        self.changed.emit(list(changes))

    def check(self) -> None:
        self.problems = [*self.unreadable.values(), *check_with_scenarios(self.project)]
        self.checked.emit()

    @property
    def unsaved(self) -> dict[str, Document | None]:
        return self.on_disk.changes_to(self.project.documents)

    @property
    def is_example(self) -> bool:
        """Or any other project that must not be saved where it is."""
        return self.project.folder is None or self.is_borrowed or is_example(self.project.folder)

    @property
    def is_borrowed(self) -> bool:
        return self._borrowed is not None and self.project.folder == self._borrowed

    def changed_elsewhere(self) -> list[str]:
        """The unsaved files that another program has changed since they were read. Saving would undo that."""
        assert self.project.folder is not None
        paths = dict(asset_paths(self.project.folder))

        def differs(file: str) -> bool:
            try:
                return file in paths and read_document(paths[file], file) != self.on_disk.documents.get(file)
            except BadInput:
                return True

        return [file for file in self.unsaved if differs(file)]

    def note_on_disk(self, changes: Changes) -> None:
        """Another program has made the files so."""
        self.on_disk = self.on_disk.edited(changes)
        self.saved.emit()

    def take_code(self, code: OwnCode) -> None:
        """Goes on with the same edits and history, and with these node types."""
        self.project = Project(self.project.documents, self.project.library.broken, self.project.folder, code)
        self.check()
        self.recoded.emit()

    def save(self) -> None:
        """Raises `BadInput` if a file cannot be written; its edits are then still unsaved."""
        assert self.project.folder is not None and not self.is_example
        unsaved, paths = self.unsaved, dict(asset_paths(self.project.folder))
        written = {file.casefold() for file, document in unsaved.items() if document is not None}
        try:
            for file, document in sorted(unsaved.items(), key=lambda one: _turn(one[0], one[1], written)):
                save_document(paths.get(file, self.project.folder / file), document)
                self.on_disk = self.on_disk.edited({file: document})
                if self.unreadable.pop(file, None):
                    self._check_soon.start()
        finally:
            self.saved.emit()

    def save_as(self, folder: Path) -> None:
        """Copies the project to a new or empty folder, saves there, and goes on with the copy."""
        assert self.project.folder is not None
        unsaved = self.unsaved
        copy_project(self.project.folder, folder, unsaved)
        self.project = self.project.edited({})
        self.project.folder = folder.resolve()
        self.unreadable = {file: fault for file, fault in self.unreadable.items() if file not in unsaved}
        self._check_soon.start()
        self.note_on_disk(unsaved)


def _turn(file: str, document: Document | None, written: set[str]) -> int:
    """Deletions go last, so that a rename which fails half-way leaves both files and not neither.

    But where a name has only changed case, Windows and macOS would then delete the new file.
    """
    return 1 if document is not None else 0 if file.casefold() in written else 2


def _differ(old: Document | None, new: Document | None) -> bool:
    # Python holds that true equals 1; a file does not.
    return old is not new and (old != new or json.dumps(old) != json.dumps(new))
