"""The project being edited. Every edit goes through here, as one undoable step."""

import os
from collections.abc import Collection, Hashable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from behaviours.assets.files import Document
from behaviours.assets.kinds import folder_of
from behaviours.assets.problems import BadInput, Place, Problem
from behaviours.custom.declared import DECLARATIONS
from levels.examples import is_example
from runtime.names.references import asset_mentions
from runtime.project import settings
from runtime.project.archive import is_unpacked
from runtime.project.creating import copy_project
from runtime.project.folder import document_paths, file_paths, unpack_project
from runtime.project.media import Changes, Content, MediaFile, are_alike
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from runtime.scenarios.lint import check_with_scenarios
from runtime.view.guarded_overlay import overlay_problems
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.folders import Folders
from studio.documents.live_media import LiveMedia
from studio.documents.slices import SlicedJobs
from studio.documents.versions import Fingerprint, differ, fingerprint, save_over

_is_example = lru_cache(1)(is_example)  # It asks the disk, and many menus ask it after each edit.


class _Revision(QUndoCommand):
    """One step of the undo history.

    It swaps whole documents, so no kind of edit can be undone wrongly or forget to mark a file changed.
    """

    def __init__(self, workspace: "Workspace", text: str, after: Changes, gesture: Hashable) -> None:
        super().__init__(text)
        self._workspace = workspace
        self._before = {file: workspace.project.content(file) for file in after}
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
        self._workspace.swap(self._before, self._after)

    def undo(self) -> None:
        self._workspace.swap(self._after, self._before)


class Workspace(QObject):
    """The open project, with its undo history, its problems and what is saved of it."""

    opened = Signal()
    changed = Signal(list)  # The files.
    moved = Signal(object)  # Just before `changed`: the new file of each asset that is in another folder.
    redeclared = Signal()  # A game's node types have changed.
    recoded = Signal()  # The project's own node types were loaded anew.
    checked = Signal()
    saved = Signal()

    def __init__(self, project: Project, checks_later: bool = False) -> None:
        """With `checks_later`, it knows of no problems until it is checked."""
        super().__init__()
        self.history = QUndoStack(self)
        self.folders = Folders()
        self._check_soon = QTimer(self, singleShot=True, interval=250)
        self._check_soon.timeout.connect(self.begin_check)
        self._checking = SlicedJobs(self)
        self.problems: list[Problem]
        self._take(project, False)
        if not checks_later:
            self.problems, self.was_checked = check_with_scenarios(project), True

    def open(self, project: Project, borrowed: bool = False) -> None:
        """A `borrowed` project, such as a recording's, is in a passing folder, and is saved as a copy."""
        self._take(project, borrowed)
        self.begin_check()

    def _take(self, project: Project, borrowed: bool) -> None:
        self._checking.drop()
        self._borrowed = project.folder if borrowed or is_unpacked(project.folder) else None
        self.project = self.on_disk = project
        self.problems = []
        self.was_checked = False
        # Files that another program has broken since they were read.
        self.unreadable: dict[str, Problem] = {}
        # Files whose edits were made to some other version than the one on disk.
        self.outdated: set[str] = set()
        # Versions of read-only files that differ only in how they are shown, and so need no saving.
        self._only_shown: dict[str, Document] = {}
        # An example's id and its copy's, so that undoing an earlier edit does not bring the first back.
        self._ids: tuple[object, str] | None = None
        # What another program has since made of each media file, so that undo does not take its work back.
        self._repainted: WeakKeyDictionary[MediaFile, MediaFile] = WeakKeyDictionary()
        self.live_media = LiveMedia(project.media)
        self._live: tuple[Project, Project] | None = None
        self.history.clear()
        with QSignalBlocker(self.folders):
            self.folders.open(project.folder)
        self.opened.emit()
        self.checked.emit()

    @property
    def live_project(self) -> Project:
        """The project for a run or a game, which goes on showing the latest media."""
        if self._live is None or self._live[0] is not self.project:
            self._live = self.project, self.project.showing(self.live_media)
        return self._live[1]

    def document(self, file: str) -> Document:
        return self.project.documents.get(file, {})

    def edit(self, text: str, changes: Changes, gesture: Hashable = None) -> None:
        """Edits with the same `gesture`, such as the moves of one drag, are one step.

        A change is a document, a `MediaFile`, or None to delete the file.
        """
        if any(differ(self.project.content(file), new) for file, new in changes.items()):
            self.history.push(_Revision(self, text, changes, gesture))

    def show_as(self, file: str, document: Document) -> None:
        """For a change of view in a file that cannot be edited. It is neither a step nor unsaved work."""
        self._only_shown[file] = document
        self.revise({file: document})

    def set_value(self, text: str, file: str, place: Place, value: Any, gesture: Hashable = None) -> None:
        self.edit(text, {file: with_value(self.document(file), place, value)}, gesture)

    def swap(self, old: Changes, new: Changes) -> None:
        """For the undo history only. A file that another program has saved since is moved, or left alone."""
        moving = {self._latest_of(one) for one in new.values() if isinstance(one, MediaFile)}

        def would_lose_work(file: str) -> bool:
            now = self.project.content(file)
            return isinstance(now, MediaFile) and now not in moving and differ(old[file], now)

        self.revise({file: one for file, one in new.items() if not would_lose_work(file)})

    def revise(self, changes: Changes) -> None:
        """It is no step of the history."""
        fields = changes.get(settings.FILE)
        if self._ids and isinstance(fields, dict) and fields.get("id") == self._ids[0]:
            changes = {**changes, settings.FILE: fields | {"id": self._ids[1]}}
        for old in map(self.project.content, changes):
            if isinstance(old, MediaFile):
                with suppress(BadInput):  # Saving may delete the file, and undo must still bring it back.
                    old.hold()
        self._adopt({file: self._latest_of(new) for file, new in changes.items()})

    def _adopt(self, changes: Changes) -> None:
        gone = [file for file, new in changes.items() if new is None and file in self.project.documents]
        before, self.project = self.project, self.project.edited(changes)
        self._checking.drop()
        self.problems = [
            one
            for one in self.problems
            if one.file not in changes or _is_untouched(one, before, self.project)
        ]
        self.live_media.follow(self.project.media)
        self._check_soon.start()
        if any(map(DECLARATIONS.holds, changes)):
            self.redeclared.emit()
        if moves := {old: new for old in gone if (new := self.project.library.file_like(old)) != old}:
            self.moved.emit(moves)
        self.changed.emit(list(changes))

    def _latest_of(self, content: Content | None) -> Content | None:
        while isinstance(content, MediaFile) and content in self._repainted:
            content = self._repainted[content]
        return content

    @property
    def is_checked(self) -> bool:
        """Whether `problems` has all of the latest revision's."""
        return self.was_checked and not (self._check_soon.isActive() or self._checking.is_busy)

    def check_soon(self) -> None:
        self._check_soon.start()

    def begin_check(self) -> None:
        """The window answers meanwhile. An edit drops it, so only the latest revision's result is shown."""
        self._check_soon.stop()
        self._checking.start(partial(check_with_scenarios, self.project), self._take_problems)

    def check(self) -> None:
        """And waits for the result."""
        self.begin_check()
        self._checking.finish()

    def _take_problems(self, found: Future[list[Problem]]) -> None:
        self.was_checked = True
        self.problems = [*self.unreadable.values(), *found.result(), *overlay_problems(self.project)]
        self.checked.emit()

    @property
    def unsaved(self) -> dict[str, Content | None]:
        media = self.on_disk.media.changes_to(self.project.media)
        changes = _changes_between(self.on_disk, self.project).items()
        return {**{file: new for file, new in changes if new is not self._only_shown.get(file, ...)}, **media}

    @property
    def is_example(self) -> bool:
        """Or any other project that must not be saved where it is."""
        return self.project.folder is None or self.is_borrowed or _is_example(self.project.folder)

    @property
    def is_borrowed(self) -> bool:
        return self._borrowed is not None and self.project.folder == self._borrowed

    @property
    def is_folder_gone(self) -> bool:
        return self.project.folder is not None and not os.access(self.project.folder, os.F_OK)

    def take_from_disk(self, changes: Changes, keep: Collection[str] = (), is_settled: bool = True) -> None:
        """Another program has made the files so. They come in as one step, but for those to `keep`.

        Unless that `is_settled`, saving the kept ones will be a `Conflict`.
        """
        self.on_disk = self.on_disk.edited(changes)
        self.outdated -= changes.keys()
        if not is_settled:
            self.outdated.update(keep)
        self.edit("Reload changed files", {file: new for file, new in changes.items() if file not in keep})
        self.saved.emit()

    def take_media(self, changes: Mapping[str, MediaFile | None]) -> list[str]:
        """Another program has made them so. It is no step, since Undo is not to take back an artist's work.

        Returns those that now look or sound different. Saving one that was edited here is a `Conflict`.
        """
        known, own = self.on_disk.media.files, self.project.media.files
        places = {file: path for path, file in own.items()}
        taken: dict[str, MediaFile | None] = {}
        for path, new in changes.items():
            old = known.get(path)
            if old and new:
                self._repainted[old] = new
            if old and new and old in places:  # It may have been renamed here.
                taken[path if own.get(path) is old else places[old]] = new
            elif not differ(own.get(path), old) or not differ(own.get(path), new):
                taken[path] = new
            elif new and not (old and old.is_held and are_alike(old, new)):
                self.outdated.add(path)
        different = [
            path
            for path, new in taken.items()
            if not (new and path in own and own[path].is_held and are_alike(own[path], new))
        ]
        self.on_disk = self.on_disk.edited(changes)
        self._adopt(taken)
        return different

    def take_listing(self, now: Project) -> None:
        """Takes the subfolders, and the broken and unread files, from the disk as it is `now`."""
        self.folders.read(now.folder)
        if (project := self.project.with_faults_of(now)) is not self.project:
            self.project = project
            self.check()

    def take_code(self, code: OwnCode) -> None:
        """Goes on with the same edits and history, and with these node types."""
        self.project = self.project.with_code(code)
        self.check()
        self.recoded.emit()

    def save(self, agreed: Mapping[str, Fingerprint] = {}) -> dict[str, BadInput]:
        """Saves every file that it can, and returns why it could not save each of the others.

        A file that has changed since it was read is a `Conflict`, unless `agreed` names that version.
        """
        assert self.project.folder is not None and not self.is_example
        unsaved, folder = self.unsaved, self.project.folder
        has_media = any(one.media_kind(file) for one in (self.on_disk, self.project) for file in unsaved)
        paths = file_paths(folder) if has_media else document_paths(folder, unsaved)
        written = {file.casefold() for file, document in unsaved.items() if document is not None}
        done: dict[str, Content | None] = {}
        failures: dict[str, BadInput] = {}
        for file, document in sorted(unsaved.items(), key=lambda one: _write_order(one[0], one[1], written)):
            if document is None and self._is_needed_by(failures, file):
                continue
            replaceable = {agreed[file]} if file in agreed else set()
            if file not in self.outdated:
                replaceable.add(fingerprint(self.on_disk.content(file), file))
            try:
                save_over(paths.get(file, self.project.folder / file), file, document, replaceable)
                done[file] = document
            except BadInput as error:
                failures[file] = error
        self.folders.save(self.project.folder)
        self._note_saved(done)
        return failures

    def save_as(self, folder: Path) -> None:
        """Copies the project to a new or empty folder, saves there, and goes on with the copy.

        Raises `BadInput` if it cannot, and then stays with the old folder.
        """
        assert self.project.folder is not None
        source, unsaved = self.project.folder, self.unsaved
        ids = None
        if self.is_example:  # The copy is a game of its own, with its own saves.
            ids = self.document(settings.FILE).get("id"), settings.new_id()
            unsaved[settings.FILE] = self.document(settings.FILE) | {"id": ids[1]}
        paths = file_paths(source)
        deleted_outside: dict[str, Content | None] = {
            file: document
            for file, document in self.project.documents.items()
            if not os.access(paths.get(file, source / file), os.F_OK)
        }
        deleted_outside |= {
            file: one
            for file, one in self.project.media.files.items()
            if one.is_held and not os.access(paths.get(file, source / file), os.F_OK)
        }
        copy_project(source, folder, deleted_outside | unsaved)
        if ids:
            self._ids = ids
            self.revise({settings.FILE: unsaved[settings.FILE]})
        if self.is_folder_gone:
            unpack_project(self.project.documents, self.project.code.sources, folder)  # For its Python.
        self.project = self.project.edited({})
        self.project.folder = folder.resolve()
        self.folders.save(self.project.folder)
        self._note_saved(unsaved)

    def _note_saved(self, changes: Changes) -> None:
        self.on_disk = self.on_disk.edited(changes)
        self.outdated -= changes.keys()
        for file in changes.keys() & self.unreadable.keys():
            del self.unreadable[file]
            self._check_soon.start()
        self.saved.emit()

    def _is_needed_by(self, not_saved: Collection[str], file: str) -> bool:
        """Whether one of those may be the file under its new name, or still names it on disk."""
        if not not_saved:
            return False
        if self.on_disk.media_kind(file):
            return True  # It may have been renamed, and any file may name it.
        kind = folder_of(file)
        return any(
            folder_of(other) == kind and other not in self.on_disk.documents for other in not_saved
        ) or any(mention.file in not_saved for mention in asset_mentions(self.on_disk, file))


@lru_cache(1)  # Each title that marks unsaved work asks, after every edit.
def _changes_between(old: Project, new: Project) -> dict[str, Document | None]:
    return old.changes_to(new.documents)


def _is_untouched(problem: Problem, before: Project, after: Project) -> bool:
    """Whether its place holds what it did. If not, it may have been mended, or would mark another node."""
    old, new, place = before.content(problem.file), after.content(problem.file), problem.place
    while place and value_at(old, place, ABSENT) is ABSENT:
        place = place[:-1]
    return bool(value_at(old, place) == value_at(new, place, ABSENT))


def _write_order(file: str, document: Content | None, written: set[str]) -> int:
    """Deletions go last, so that a rename which fails half-way leaves both files and not neither.

    But where a name has only changed case, Windows and macOS would then delete the new file.
    """
    if document is not None:
        return 1
    return 0 if file.casefold() in written else 2
