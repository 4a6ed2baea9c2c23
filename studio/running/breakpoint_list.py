"""The user's breakpoints for the open project. They are kept beside the settings, not in the project."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from behaviours.assets.files import Document, read_document, write_document
from behaviours.assets.kinds import BLACKBOARD, TREE
from behaviours.assets.library import asset_name, identity
from behaviours.assets.problems import BadInput
from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from studio.documents.workspace import Workspace


class BreakpointList(QObject):
    """The open project's breakpoints, with the file that keeps them."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, workspace: Workspace, active: Breakpoints, folder: Path) -> None:
        super().__init__()
        self._workspace, self._active, self._folder = workspace, active, folder
        workspace.opened.connect(self._load)
        workspace.changed.connect(self._follow_renames)
        workspace.saved.connect(self._follow_folder)
        self._load()

    @property
    def points(self) -> list[Breakpoint]:
        return self._active.points

    @property
    def path(self) -> Path:
        project = bytes(self._workspace.project.folder or Path())
        return self._folder / f"{hashlib.sha256(project).hexdigest()[:16]}.json"

    def hits(self, point: Breakpoint) -> int:
        return len(self._active.hits.get(point, ()))

    def set(self, points: Iterable[Breakpoint]) -> None:
        self._active.set(points)
        self._save()
        self.changed.emit()

    def swap(self, old: Breakpoint, new: Breakpoint | None) -> None:
        self.set(filter(None, (new if point == old else point for point in self.points)))

    def like(self, plain: Breakpoint) -> list[Breakpoint]:
        """Those on the same thing, whoever they are for and whatever their condition."""
        return [
            one for one in self.points if (one.on, one.what, one.file) == (plain.on, plain.what, plain.file)
        ]

    def toggle(self, plain: Breakpoint) -> None:
        there = self.like(plain)
        self.set([point for point in self.points if point not in there] if there else [*self.points, plain])

    def _load(self) -> None:
        self._documents, self._path = self._workspace.project.documents, self.path
        self._remembered: list[Breakpoint] = []
        try:
            self._remembered = self._read()
        except (BadInput, msgspec.ValidationError) as error:
            self.refused.emit(f"The breakpoints could not be read: {error}")
        moved = self._workspace.project.library.file_like
        self._active.set(replace(point, file=moved(point.file)) for point in self._remembered)
        self.changed.emit()

    def _read(self) -> list[Breakpoint]:
        if not self.path.exists():
            return []
        return msgspec.convert(read_document(self.path, str(self.path)).get("breakpoints"), list[Breakpoint])

    def _save(self) -> None:
        """Another studio on the same project may have added breakpoints to the file, and those stay."""
        self._path = self.path
        if self._workspace.is_borrowed or not (self.points or self.path.exists()):
            return
        try:
            own = {*self._remembered, *self.points}
            points = msgspec.to_builtins([*self.points, *(one for one in self._read() if one not in own)])
            write_document(self.path, {"project": str(self._workspace.project.folder), "breakpoints": points})
            self._remembered = list(self.points)
        except (BadInput, msgspec.ValidationError) as error:
            self.refused.emit(f"The breakpoints will not be remembered: {error}")

    def _follow_folder(self) -> None:
        if self._path != self.path:
            self._save()

    def _follow_renames(self, files: list[str]) -> None:
        old, new = self._documents, self._workspace.project.documents
        self._documents = new
        if not self.points:
            return
        was, now = _swapped({file for file in files if file in old}, {file for file in files if file in new})
        old_key, new_key = _swapped(_declared(old, files), _declared(new, files))
        points = []
        for point in self.points:
            point = replace(point, file=now) if was and point.file == was else point
            point = replace(point, file=self._workspace.project.library.file_like(point.file))
            if was and identity(was) == ("archetypes", point.archetype):
                point = replace(point, archetype=asset_name(now))
            points.append(
                replace(point, what=new_key)
                if old_key and (point.on, point.what) == ("key", old_key)
                else point
            )
        if points != self.points:
            self.set(points)


def _declared(documents: Mapping[str, Document], files: list[str]) -> set[str]:
    boards = (
        documents.get(file, {}).get("keys") for file in files if (TREE.holds(file) or BLACKBOARD.holds(file))
    )
    return {name for keys in boards if isinstance(keys, dict) for name in keys}


def _swapped(old: set[str], new: set[str]) -> tuple[str, str]:
    """The one name that has given way to one other, or two empty ones."""
    return (min(old - new), min(new - old)) if len(old - new) == len(new - old) == 1 else ("", "")
