"""The subfolders of a project's assets, which exist in the studio even while they are empty."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from behaviours.assets.folders import list_assets
from behaviours.assets.kinds import is_in_subfolder, parent_of
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project


def folders_above(files: Iterable[str]) -> set[str]:
    """The subfolders that they are in, at any depth."""
    found: set[str] = set()
    for file in {file.rpartition("/")[0]: file for file in files}.values():  # One from each folder will do.
        while is_in_subfolder(file) and (file := parent_of(file)) not in found:
            found.add(file)
    return found


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


class Folders(QObject):
    """The subfolders on disk, and those made or removed here since the last save."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._on_disk: set[str] = set()
        self._edits: dict[str, bool] = {}  # Whether each is to exist.

    def of(self, project: Project) -> set[str]:
        """Such as "trees/enemies". One that is on disk for the sake of pictures or sounds is left out."""
        own = {folder for folder in self._on_disk if self._edits.get(folder, True)}
        own -= folders_above(project.media.files) if own else set()
        own |= {folder for folder, exists in self._edits.items() if exists}
        return own | folders_above((*own, *project.documents, *project.library.broken))

    def open(self, root: Path | None) -> None:
        self._edits = {}
        self.read(root)

    def read(self, root: Path | None) -> None:
        self._on_disk = set(list_assets(root, ASSET_KINDS.values()).folders) if root else set()
        self.changed.emit()

    def edit(self, edits: dict[str, bool]) -> None:
        self._edits |= edits
        self.changed.emit()

    def save(self, root: Path) -> None:
        """After the files. A folder that still holds anything stays, and is listed again."""
        for folder, exists in sorted(self._edits.items(), reverse=True):
            with suppress(OSError):
                if exists:
                    (root / folder).mkdir(parents=True, exist_ok=True)
                else:
                    (root / folder).rmdir()
        self.open(root)


class FolderStep(QUndoCommand):
    """The part of a step of the undo history that makes and removes folders."""

    def __init__(self, folders: Folders, edits: dict[str, bool]) -> None:
        super().__init__()
        self._folders, self._edits = folders, edits

    def redo(self) -> None:
        self._folders.edit(self._edits)

    def undo(self) -> None:
        self._folders.edit({folder: not exists for folder, exists in self._edits.items()})
