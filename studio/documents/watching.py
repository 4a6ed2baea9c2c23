"""Notices when another program changes the project's files."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from behaviours.custom.sources import python_files
from runtime.project import settings
from runtime.project.folder import asset_paths
from runtime.project.project import KINDS
from studio.documents.workspace import Workspace

# Editors save in several steps, and git changes many files at once.
_SETTLE_MS = 250


class FolderWatch(QObject):
    files_changed = Signal()
    code_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._watcher = QFileSystemWatcher(self)
        self._code: dict[Path, tuple[int, int]] = {}
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._report)
        self._watcher.fileChanged.connect(self._stir)
        self._watcher.directoryChanged.connect(self._stir)
        workspace.opened.connect(self._start)
        workspace.saved.connect(self._watch)
        self._start()

    def _stir(self) -> None:
        self._settle.start()

    def _start(self) -> None:
        self._code = self._code_stamps()
        self._watch()

    def _watch(self) -> None:
        """A file that is replaced, as in an atomic save, drops out of the watch and must be added again."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if folder := self._workspace.project.folder:
            paths = [folder, folder / settings.FILE, *(folder / kind for kind in (*KINDS, "nodes"))]
            paths += [*(path for _, path in asset_paths(folder)), *self._code_stamps()]
            paths += {path.parent for path in self._code_stamps()}
            if there := [str(path) for path in paths if path.exists()]:
                self._watcher.addPaths(there)

    def _code_stamps(self) -> dict[Path, tuple[int, int]]:
        folder = self._workspace.project.folder
        paths = [folder / file for file in python_files(folder) if (folder / file).exists()] if folder else []
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in paths}

    def _report(self) -> None:
        self._watch()
        if (code := self._code_stamps()) != self._code:
            self._code = code
            self.code_changed.emit()
        self.files_changed.emit()
