"""What happens to a project from outside the studio: other programs' edits, and edits left by a crash."""

import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QMessageBox

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput
from runtime.project.folder import open_project
from runtime.project.project import Project
from studio.documents.media_watch import MediaWatch
from studio.documents.recovery import LeftBehind, Recovery
from studio.documents.versions import differ_when_saved
from studio.documents.watching import FolderWatch
from studio.documents.workspace import Workspace
from studio.look.widgets import ask, listed

_Button = QMessageBox.StandardButton


class OutsideChanges(QObject):
    """The handler of other programs' edits to the project, and of edits left by a crash."""

    def __init__(self, window: QMainWindow, workspace: Workspace, recovery_folder: Path) -> None:
        super().__init__()
        self._window = window
        self._workspace = workspace
        self._last_good: dict[str, Document | None] = {}  # What each unreadable file held before.
        self.recovery = Recovery(workspace, recovery_folder)
        self.watch = FolderWatch(workspace)
        self.watch.files_changed.connect(self.take_from_disk)
        self.media_watch = MediaWatch(workspace)
        self.media_watch.reloaded.connect(self._tell_reloaded)
        self.recovery.failed.connect(self._tell)

    def offer_recovery(self) -> None:
        with self.watch.paused():
            for copy in self.recovery.left_behind():
                answer = self._ask_to_recover(copy)
                if answer == _Button.Yes:
                    self.recovery.restore(copy)
                elif answer == _Button.Discard:
                    self.recovery.delete(copy.path)

    def close(self) -> None:
        """The window is closing, and its edits have been saved or given up."""
        self.watch.stop()
        self.media_watch.stop()
        self.recovery.discard()

    def take_from_disk(self) -> None:
        """The changes come in as an undoable step. An unreadable file keeps its last good content."""
        workspace = self._workspace
        if workspace.project.folder is None:
            return
        try:
            now = open_project(workspace.project.folder)
        except BadInput as error:
            gone = f"{workspace.project.folder} is gone. It is read again when it is back"
            self._tell(gone if workspace.is_folder_gone else f"Not reloaded: {error.problems[0]}")
            return
        known, own = workspace.on_disk.documents, workspace.project.documents
        last_good = {file: one for file, one in self._last_good.items() if file in workspace.unreadable}
        changes = {
            file: now.documents.get(file)
            for file in sorted({*known, *now.documents, *last_good} - now.library.broken.keys())
            if file in last_good or differ_when_saved(known.get(file), now.documents.get(file), file)
        }
        edited = {file for file in workspace.unsaved if own.get(file) is not last_good.get(file, ...)}
        clashing = [
            file
            for file, new in changes.items()
            if file in edited and differ_when_saved(own.get(file), new, file)
        ]
        answer = self._ask_about_clash(clashing) if clashing else _Button.Yes
        keep = set() if answer == _Button.Yes else set(clashing)
        if changes:
            workspace.take_from_disk(changes, keep, is_settled=answer == _Button.No)
        if taken := [file for file in changes if file not in keep]:
            self._tell_reloaded(taken)
        self._note_unreadable(now, last_good)
        workspace.take_listing(now)

    def _ask_to_recover(self, copy: LeftBehind) -> int:
        unsaved = self._workspace.unsaved
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.written))
        text = f"Skulk stopped with unsaved edits ({when}) to:\n\n" + listed(copy.edits)
        if copy.outdated:
            text += (
                "\n\nThese may have changed on disk since, so saving will ask before it overwrites them:\n\n"
            )
            text += listed(sorted(copy.outdated), 4)
        if both := [file for file in copy.edits if file in unsaved and unsaved[file] != copy.edits[file]]:
            text += "\n\nThey would replace the edits that you now have to these, until you undo:\n\n"
            text += listed(both, 4)
        buttons = {
            _Button.Yes: "Bring them back",
            _Button.Discard: "Discard them",
            _Button.Cancel: "Ask next time",
        }
        return ask(
            self._window, QMessageBox.Icon.Question, text, buttons, _Button.Cancel if both else _Button.Yes
        )

    def _note_unreadable(self, now: Project, last_good: dict[str, Document | None]) -> None:
        """The studio's version of such a file counts as unsaved, so saving or recovery restores it."""
        workspace, note = self._workspace, ". The last good version is running; save to write it back"
        broken = {
            file: found[0]
            for file, found in now.library.broken.items()
            if file in workspace.project.documents
        }
        if broken or workspace.unreadable:
            self._last_good = {
                file: last_good.get(file, workspace.on_disk.documents.get(file)) for file in broken
            }
            workspace.unreadable = {
                file: replace(one, message=one.message + note) for file, one in broken.items()
            }
            workspace.take_from_disk(dict.fromkeys(broken), keep=broken)
            workspace.check()
        if broken:
            self._tell(f"Not reloaded: {next(iter(broken.values()))}")

    def _ask_about_clash(self, files: list[str]) -> int:
        """It can open while the user is typing, so Enter and Escape decide nothing."""
        text = "Another program has changed files that you have also edited here:\n\n" + listed(files)
        text += "\n\nIf you load theirs, Undo brings yours back. If you keep yours, saving overwrites theirs."
        buttons = {_Button.Yes: "Load theirs", _Button.No: "Keep mine", _Button.Cancel: "Ask when I save"}
        return ask(self._window, QMessageBox.Icon.Question, text, buttons, _Button.Cancel)

    def _tell_reloaded(self, files: list[str]) -> None:
        self._tell(f"Reloaded {', '.join(files)}")

    def _tell(self, message: str) -> None:
        self._window.statusBar().showMessage(message, 10_000)
