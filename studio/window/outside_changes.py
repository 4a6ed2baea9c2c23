"""What happens to a project from outside the studio: other programs' edits, and edits left by a crash."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QMessageBox

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput
from runtime.project.folder import open_project
from runtime.project.project import Project
from studio.documents.recovery import Recovery
from studio.documents.watching import FolderWatch
from studio.documents.workspace import Workspace
from studio.look.widgets import ask

_Button = QMessageBox.StandardButton


class OutsideChanges(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, recovery_folder: Path) -> None:
        super().__init__()
        self._window = window
        self._workspace = workspace
        self._asking = False
        self._last_good: dict[str, Document | None] = {}  # What each unreadable file held before.
        self.recovery = Recovery(workspace, recovery_folder)
        self.watch = FolderWatch(workspace)
        self.watch.files_changed.connect(self.take_from_disk)
        self.recovery.failed.connect(self._tell)

    def offer_recovery(self) -> None:
        try:
            edits = self.recovery.left_behind()
        except BadInput as error:
            self._tell(f"Unsaved edits could not be recovered: {error}")
            return
        if not edits:
            return
        text = (
            "Skulk stopped with unsaved edits to:\n\n" + "\n".join(list(edits)[:8]) + "\n\nBring them back?"
        )
        if (
            ask(self._window, QMessageBox.Icon.Question, text, _Button.Yes | _Button.Discard, _Button.Yes)
            == _Button.Discard
        ):
            self.recovery.discard(left_behind=True)
        else:
            self._workspace.edit("Recover edits", edits)
            self.recovery.write()

    def take_from_disk(self) -> None:
        """The changes come in as an undoable step. An unreadable file keeps its last good content."""
        workspace = self._workspace
        if self._asking or workspace.project.folder is None:
            return
        try:
            now = open_project(workspace.project.folder)
        except BadInput as error:
            self._tell(f"Not reloaded: {error.problems[0]}")
            return
        broken = now.library.broken
        changes = {
            file: new
            for file, new in workspace.on_disk.changes_to(now.documents).items()
            if file not in broken
        }
        unsaved = {
            file: own for file, own in workspace.unsaved.items() if own is not self._last_good.get(file, ...)
        }
        clashing = [file for file, new in changes.items() if file in unsaved and unsaved[file] != new]
        keep_mine = bool(clashing) and not self._prefers_theirs(clashing)
        workspace.note_on_disk(changes)
        taken = {file: new for file, new in changes.items() if not (keep_mine and file in clashing)}
        workspace.edit("Reload changed files", taken)
        if taken:
            self._tell(f"Reloaded {', '.join(taken)}")
        self._note_unreadable(now)

    def _note_unreadable(self, now: Project) -> None:
        """The studio's version of such a file counts as unsaved, so saving or recovery restores it."""
        workspace, note = self._workspace, ". The last good version is running; save to write it back"
        broken = {
            file: found[0]
            for file, found in now.library.broken.items()
            if file in workspace.project.documents
        }
        if broken or workspace.unreadable:
            self._last_good = {
                file: self._last_good.get(file, workspace.on_disk.documents.get(file)) for file in broken
            }
            workspace.unreadable = {
                file: replace(one, message=one.message + note) for file, one in broken.items()
            }
            workspace.note_on_disk(dict.fromkeys(broken))
            workspace.check()
        if broken:
            self._tell(f"Not reloaded: {next(iter(broken.values()))}")

    def _prefers_theirs(self, files: list[str]) -> bool:
        text = "Another program has changed files that you have also edited here:\n\n" + "\n".join(files[:8])
        text += "\n\nLoad its version? Undo brings yours back."
        self._asking = True
        try:
            return (
                ask(self._window, QMessageBox.Icon.Question, text, _Button.Yes | _Button.No, _Button.No)
                == _Button.Yes
            )
        finally:
            self._asking = False

    def _tell(self, message: str) -> None:
        self._window.statusBar().showMessage(message, 10_000)
