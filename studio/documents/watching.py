"""Notices when another program changes the project's files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from behaviours.custom.sources import NODES, python_files
from runtime.project import settings
from runtime.project.folder import asset_paths
from runtime.project.project import KINDS
from studio.documents.workspace import Workspace

# Editors save in several steps, and git changes many files at once.
_SETTLE_MS = 250
_POLL_MS = 500

_Stamps = dict[Path, tuple[int, int, int]]


class FolderWatch(QObject):
    """A watch on the open project's folder.

    The system watches a folder and not its path, so it says nothing when one is put back or a link is
    led elsewhere. Folders and links are few, and are polled as well.
    """

    files_changed = Signal()
    code_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._watcher = QFileSystemWatcher(self)
        self._folder: Path | None = None
        self._code: _Stamps = {}
        self._polled: list[Path] = []
        self._last_poll: _Stamps = {}
        self._pauses = 0
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._report)
        self._polling = QTimer(self, interval=_POLL_MS)
        self._polling.timeout.connect(self._poll)
        self._polling.start()
        self._watcher.fileChanged.connect(self._stir)
        self._watcher.directoryChanged.connect(self._stir)
        workspace.opened.connect(self._start)
        workspace.saved.connect(self._follow_folder)
        self._start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For the time of a question. What changes meanwhile is reported after it."""
        self._pauses += 1
        try:
            yield
        finally:
            self._pauses -= 1

    def _stir(self) -> None:
        self._settle.start()

    def _start(self) -> None:
        self._follow_folder()
        self._code = self._code_stamps()

    def _follow_folder(self) -> None:
        if self._folder == self._workspace.project.folder:
            return
        self._folder = self._workspace.project.folder
        self._watch()
        if not self._workspace.is_example:
            self._stir()  # The files were read before the watch began: on a first start, a minute before.

    def _watch(self) -> None:
        """A file that is replaced, as in an atomic save, drops out of the watch and must be added again."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        self._polled, files = [], []
        if folder := self._folder:
            self._polled = [folder, *(folder / kind for kind in KINDS)]
            with suppress(OSError):
                files = [folder / settings.FILE, *(path for _, path in asset_paths(folder))]
                files += self._code_stamps()
                self._polled += _folders_in(folder / NODES)
                self._polled += filter(Path.is_symlink, files)
        self._last_poll = _stamps(self._polled)
        if there := [str(path) for path in {*self._polled, *files} if os.access(path, os.F_OK)]:
            self._watcher.addPaths(there)

    def _poll(self) -> None:
        if (now := _stamps(self._polled)) != self._last_poll:
            self._last_poll = now
            self._stir()

    def _code_stamps(self) -> _Stamps:
        folder = self._folder
        return _stamps(folder / file for file in python_files(folder)) if folder else {}

    def _report(self) -> None:
        if self._pauses:
            self._stir()
            return
        self._watch()
        with self.paused():
            # While the folder is away, the nodes that were loaded go on running.
            if not self._workspace.is_folder_gone and (code := self._code_stamps()) != self._code:
                self._code = code
                self.code_changed.emit()
            self.files_changed.emit()


def _folders_in(top: Path) -> Iterator[Path]:
    """With `top` itself, and those that have no Python yet."""
    for folder, inner, files in os.walk(top):
        is_environment = "pyvenv.cfg" in files
        inner[:] = [] if is_environment else [name for name in inner if not name.startswith((".", "__"))]
        yield Path(folder)


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_ino, status.st_mtime_ns, status.st_size
    return stamps
