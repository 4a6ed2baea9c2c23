"""Reloads the pictures, sheets and sounds that another program saves."""

from collections.abc import Hashable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from time import thread_time

from PySide6.QtCore import QObject, QTimer, Signal

from runtime.project.media import MediaFile, media_in
from studio.documents.watching import poll_interval
from studio.documents.workspace import Workspace

_Files = Mapping[str, MediaFile]


class MediaWatch(QObject):
    """A watch on the open project's media, by polling.

    It is apart from the watch on assets, so that a folder of many pictures does not slow their reloading.
    """

    reloaded = Signal(list)  # The files whose content has changed.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._worker = ThreadPoolExecutor(1)
        self._timer = QTimer(self, interval=poll_interval(0))
        self._timer.timeout.connect(self._poll)
        for signal in (workspace.opened, workspace.saved):
            signal.connect(self._forget)
        self._forget()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _forget(self) -> None:
        """A scan from before a save would seem to undo it."""
        self._scanning: Future[tuple[_Files, float]] | None = None
        self._latest: _Files | None = None

    def _poll(self) -> None:
        """Takes each file once two scans agree on it, since programs save in steps."""
        workspace, folder = self._workspace, self._workspace.project.folder
        if folder is None or (self._scanning and not self._scanning.done()):
            return
        done, self._scanning = self._scanning, self._worker.submit(_timed_scan, folder)
        if done is None:
            return
        now, seconds = done.result()
        before, self._latest, known = self._latest, now, workspace.on_disk.media.files
        self._timer.setInterval(poll_interval(seconds))
        if before is None or workspace.is_folder_gone:
            return
        changes = {
            path: now.get(path)
            for path in sorted(known.keys() | now.keys())
            if _version(known, path) != _version(now, path) == _version(before, path)
        }
        if changes and (taken := workspace.take_media(changes)):
            self.reloaded.emit(taken)


def _version(files: _Files, path: str) -> Hashable:
    return files[path].version if path in files else None


def _timed_scan(folder: Path) -> tuple[_Files, float]:
    started = thread_time()
    return media_in(folder).files, thread_time() - started
