"""Notices when another program changes the project's files."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from time import thread_time
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.assets.folders import list_assets
from behaviours.custom.sources import python_files
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from studio.documents.workspace import Workspace

_POLL_MS = 200
_SHARE_OF_TIME = 0.05  # Of one processor. A huge project is polled less often.

_Stamps = dict[str, tuple[int, ...]]


class _Scan(NamedTuple):
    """The stamps of a project's asset files and Python files at one poll."""

    assets: _Stamps
    code: _Stamps


class FolderWatch(QObject):
    """A watch on the open project's folder, by polling.

    QFileSystemWatcher follows a folder and not its path, so it loses one that is removed and put back.
    On Windows it also holds the folders open, which stops other programs from removing them.
    """

    files_changed = Signal()
    code_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pauses = 0
        self._worker = ThreadPoolExecutor(1)  # So that a slow drive costs no frames.
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        workspace.opened.connect(self._start)
        self._start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For the time of a question. What changes meanwhile is reported after it."""
        self._pauses += 1
        try:
            yield
        finally:
            self._pauses -= 1

    def stop(self) -> None:
        self._timer.stop()

    def _start(self) -> None:
        self._scanning: Future[tuple[_Scan, float]] | None = None
        self._reported = self._latest = _scan(self._workspace.project.folder)
        if not self._workspace.is_example:
            # The files were read before now, on a first start a minute before, so they are compared once.
            self._reported = self._latest._replace(assets={})
        self._timer.start()

    def _poll(self) -> None:
        """Reports once two scans agree, since editors save in steps and git changes many files."""
        if self._pauses or (self._scanning and not self._scanning.done()):
            return
        done, self._scanning = (
            self._scanning,
            self._worker.submit(_timed_scan, self._workspace.project.folder),
        )
        if done is None:
            return
        before, (self._latest, seconds) = self._latest, done.result()
        self._timer.setInterval(poll_interval(seconds))
        if self._latest == before:
            self._report(self._latest)

    def _report(self, now: _Scan) -> None:
        old = self._reported
        if self._workspace.is_folder_gone:
            now = now._replace(code=old.code)  # The nodes that were loaded go on running.
        self._reported = now
        with self.paused():
            if now.code != old.code:
                self.code_changed.emit()
            if now.assets != old.assets:
                self.files_changed.emit()


def poll_interval(seconds: float) -> int:
    """In milliseconds, after a scan that took that long."""
    return max(_POLL_MS, round(1000 * seconds / _SHARE_OF_TIME))


def _timed_scan(folder: Path | None) -> tuple[_Scan, float]:
    started = thread_time()
    return _scan(folder), thread_time() - started


def _scan(folder: Path | None) -> _Scan:
    if folder is None:
        return _Scan({}, {})
    listing = list_assets(folder, ASSET_KINDS.values())
    assets = _stamps([str(folder / settings.FILE), *(path for _, path in listing.assets)])
    assets |= dict.fromkeys((*listing.folders, *listing.unread), ())
    return _Scan(assets, _stamps(str(folder / file) for file in python_files(folder)))


def _stamps(paths: Iterable[str]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 - Making a Path for each file would cost more than this.
            stamps[path] = status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
        except OSError:
            continue
    return stamps
