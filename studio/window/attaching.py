"""Attaching the studio to another program, and leaving it."""

from functools import partial

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QMainWindow, QMessageBox

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import BadInput
from behaviours.custom.declared import GAME_FILE
from runtime.debugging.recorded import RecordedSnapshot
from runtime.project import settings as project_settings
from runtime.project.project import Project
from runtime.targets.attached import AttachedTarget
from runtime.targets.connections import CONNECTIONS
from studio.look.progress import Progress
from studio.look.widgets import Choice, ask, label, listed
from studio.panels.context import Context
from studio.window.project_files import ProjectFiles
from studio.window.recordings import Recordings

_Button, _Answer = QDialogButtonBox.StandardButton, QMessageBox.StandardButton


class Attaching:
    """The commands that attach the studio to another program."""

    def __init__(
        self,
        window: QMainWindow,
        context: Context,
        files: ProjectFiles,
        recordings: Recordings,
        settings: QSettings,
    ) -> None:
        self.window, self.context, self.settings = window, context, settings
        self._files, self._recordings = files, recordings
        context.session.advanced.connect(self._notice_new_project)

    def choose_and_attach(self) -> None:
        dialog = AttachDialog(self)
        dialog.exec()
        dialog.deleteLater()

    def attach(self, kind: str, address: str, token: str = "") -> None:
        """Raises `BadInput`. The open project stays if it is the program's, so that edits can be saved."""
        session, workspace = self.context.session, self.context.workspace
        with Progress("Waiting for the program to answer…") as progress:
            target = CONNECTIONS[kind].connect(address, token, lambda: progress(0, 0))
        project = RecordedSnapshot(target.recording).go_to(target.recording.latest).project
        can_be_mine = not (workspace.is_example or target.recording.has_statuses_only)
        if can_be_mine and is_same_game(workspace.project, project):
            session.attach(target)
            QTimer.singleShot(0, self.window, partial(self._reconcile, target, project))  # Once it is shown.
        elif self._files.may_discard():
            try:
                self._recordings.borrow(target, "game")
            except BadInput:
                target.close()
                raise
        else:
            target.close()

    def _notice_new_project(self) -> None:
        if (target := self.context.session.attached) and target.has_new_project:
            target.has_new_project = False
            QTimer.singleShot(0, self.window, partial(self._open_new_project, target))

    def _open_new_project(self, target: AttachedTarget) -> None:
        """The recording goes on, so the past still shows the trees that it had."""
        if self.context.session.attached is target and self._files.may_discard():
            self._recordings.borrow(target, "game")

    def _reconcile(self, target: AttachedTarget, running: Project) -> None:
        """Otherwise the live marks would be drawn on a tree that the game does not run."""
        workspace, theirs = self.context.workspace, dict(running.documents)
        mine = workspace.project.documents
        if GAME_FILE in theirs:  # The settings of its stubs are the designers'.
            theirs[GAME_FILE] = mine.get(GAME_FILE, {}) | theirs[GAME_FILE]
        files = [file for file in theirs if file != project_settings.FILE and mine.get(file) != theirs[file]]
        # The game alone knows its node types, and has any file that the project lacks.
        taken = [file for file in files if file == GAME_FILE or file not in mine]
        disputed = [file for file in files if file not in taken]
        if not (files and target.can_edit and self.context.session.attached is target):
            return
        text = f"The game runs other versions of these files than the project has:\n\n{listed(disputed)}"
        labels = {_Answer.Yes: "Send the project's", _Answer.No: "Take the game's", _Answer.Cancel: "Neither"}
        answer = _Answer.Cancel
        if disputed:
            answer = _Answer(ask(self.window, QMessageBox.Icon.Question, text, labels, _Answer.Yes))
        if answer == _Answer.No:
            taken += disputed
        workspace.edit("Take the game's files", {file: theirs[file] for file in taken})
        if answer == _Answer.Yes:
            self.context.edits.program.send(disputed)


def is_same_game(mine: Project, running: Project) -> bool:
    """Whether a project has all the trees of a program's, and no other id."""
    ids = {one.documents.get(project_settings.FILE, {}).get("id") or "" for one in (mine, running)} - {""}
    trees = list(filter(TREE.holds, running.documents))
    return len(ids) < 2 and bool(trees) and all(file in mine.documents for file in trees)


class AttachDialog(QDialog):
    """The dialog that asks where the program is. It remembers the address, and never the token."""

    def __init__(self, attaching: Attaching) -> None:
        super().__init__(attaching.window)
        self.setWindowTitle("Attach to a game")
        self.setMinimumWidth(480)
        self._attaching, self._settings = attaching, attaching.settings
        self.kind, self.address, self.token = Choice(), QLineEdit(), QLineEdit()
        for name, connection in CONNECTIONS.items():
            self.kind.addItem(connection.title, name)
        self.kind.setCurrentIndex(max(0, self.kind.findData(self._settings.value("attach_kind", ""))))
        self.token.setEchoMode(QLineEdit.EchoMode.Password)
        self.token.setPlaceholderText("Only if the game was given one")
        self.status = label(tone="failure", wrap=True)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.button(_Button.Ok).setText("Attach")
        self._form = form = QFormLayout(self)
        for title, field in (("Program", self.kind), ("Address", self.address), ("Token", self.token)):
            form.addRow(title, field)
        if attaching.context.session.attached:
            text = "This replaces the recording in view. File › Save recording keeps it."
            form.addRow(label(text, "dim", wrap=True))
        form.addRow(self.status)
        form.addRow(buttons)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        buttons.accepted.connect(self._attach)
        buttons.rejected.connect(self.reject)
        self._follow_kind()

    def _follow_kind(self) -> None:
        connection = CONNECTIONS[kind := self.kind.currentData()]
        self.address.setText(str(self._settings.value(f"attach_{kind}", connection.usual_address)))
        self._form.setRowVisible(self.token, connection.takes_token)
        self._form.setRowVisible(self.status, False)
        self.address.setFocus()
        self.address.selectAll()

    def _attach(self) -> None:
        kind, address = self.kind.currentData(), self.address.text().strip()
        try:
            self._attaching.attach(kind, address, self.token.text())
        except BadInput as error:
            self.status.setText(str(error.problems[0]))
            self._form.setRowVisible(self.status, True)
            self.resize(self.width(), self.heightForWidth(self.width()))
        else:
            self._settings.setValue("attach_kind", kind)
            self._settings.setValue(f"attach_{kind}", address)
            self.accept()
