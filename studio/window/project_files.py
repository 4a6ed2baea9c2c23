"""Opening and saving projects, with the questions that go with that."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow, QMessageBox

from behaviours.assets.problems import BadInput
from runtime.project.folder import open_project
from studio.documents.scaffold import scaffold_node
from studio.documents.versions import Fingerprint
from studio.look.widgets import ask, listed, tip
from studio.panels.context import Context
from studio.welcome.new_project import NewProjectDialog
from studio.welcome.recent import RecentProjects
from studio.window.outside_changes import OutsideChanges
from studio.window.saving import save_asking
from studio.window.trust import Trust, as_trusted

_Button = QMessageBox.StandardButton


class ProjectFiles(QObject):
    """The commands that make, open and save projects, with their dialogs."""

    leaving = Signal()  # The open project is about to go out of view.
    greeted = Signal()  # The questions about a project that has just been opened are answered.

    def __init__(self, window: QMainWindow, context: Context, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self.recent = RecentProjects(settings)
        self._workspace = context.workspace
        self._settings = settings
        self.outside = OutsideChanges(
            window, context.workspace, Path(settings.fileName()).with_name("recovery")
        )
        self._trust = Trust(window, context.workspace, settings)
        self.outside.watch.code_changed.connect(self._trust.reload)

    def new(self, template: str = "blank") -> None:
        if self.may_discard():
            place = next((one.parent for one in self.recent.folders if one.is_dir()), Path.home())
            dialog = NewProjectDialog(self._window, self._context.look, place, template)
            if dialog.exec() and self._open(str(dialog.folder)):
                self._context.session.play()
            dialog.deleteLater()

    def choose_and_open(self) -> None:
        if self.may_discard() and (folder := self._choose_folder("Open a project's folder")):
            self._open(str(folder))

    def open(self, source: str) -> bool:
        return self.may_discard() and self._open(source)

    def reload(self) -> None:
        self.open(str(self._workspace.project.folder))

    def save(self) -> bool:
        """A shipped example is never changed: it is saved as a copy."""
        if self._workspace.is_example:
            return self.save_as()
        if self._workspace.is_folder_gone:
            text = f"{self._workspace.project.folder} is gone. Save the project in another folder?"
            answer = self._ask(QMessageBox.Icon.Warning, text, _Button.Save | _Button.Cancel)
            return answer == _Button.Save and self.save_as()
        with self.outside.watch.paused():
            save_asking(self._window, self._workspace, self._save_files)
        self._tell_of_save()
        return not self._workspace.unsaved

    def save_as(self) -> bool:
        source = self._workspace.project.folder
        folder = self._choose_free_folder(
            "Choose where to save your copy", source.name if source else "project"
        )
        if folder is None:
            return False
        try:
            with self._trust.saving():
                self._workspace.save_as(folder)
        except BadInput as error:
            self._complain("The project could not be saved. Your edits are still here.", error)
            return False
        self._tell_of_save()
        return True

    def may_discard(self) -> bool:
        """Offers to save first, if anything is unsaved. False if the user would rather stay."""
        unsaved = self._workspace.unsaved
        if not unsaved:
            return True
        text = f"Save the changes to {self._workspace.project.name}?\n\n" + listed(unsaved)
        answer = self._ask(QMessageBox.Icon.Question, text, _Button.Save | _Button.Discard | _Button.Cancel)
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def greet(self) -> None:
        """Asks what needs asking about a project that has just been opened."""
        self.offer_trust()
        self.outside.offer_recovery()
        self.greeted.emit()

    def start(self) -> None:
        """Greets and runs the project with which the studio opened."""
        self.greet()
        self._context.session.play()

    def why_no_code(self) -> str:
        return "save a copy of the example first" if self._workspace.is_example else ""

    def new_node(self) -> None:
        prompt = "The name of its class, such as FlankTarget:"
        while (answer := QInputDialog.getText(self._window, "New Python node", tip(prompt)))[1]:
            try:
                path = scaffold_node(self._workspace.project, answer[0].strip())
            except ValueError as error:
                prompt = str(error)
            else:
                self._window.statusBar().showMessage(
                    f"Edit {path}. It is loaded again each time you save it."
                )
                return

    def offer_trust(self) -> None:
        self._trust.offer()

    def remember(self) -> None:
        if (folder := self._workspace.project.folder) and not self._workspace.is_borrowed:
            self.recent.add(folder)

    def _open(self, source: str) -> bool:
        try:
            project = open_project(source)
        except BadInput as error:
            self._complain("The project could not be opened.", error)
            return False
        self.leaving.emit()
        self._workspace.open(as_trusted(project, self._settings))
        self.remember()
        self.greet()
        return True

    def _save_files(self, agreed: Mapping[str, Fingerprint]) -> dict[str, BadInput]:
        with self._trust.saving():
            return self._workspace.save(agreed)

    def _tell_of_save(self) -> None:
        self.remember()
        unsaved, folder = self._workspace.unsaved, self._workspace.project.folder
        said = f"Not saved: {', '.join(unsaved)}" if unsaved else f"Saved to {folder}"
        self._window.statusBar().showMessage(said, 6000)

    def _choose_folder(self, title: str) -> Path | None:
        own = self._workspace.project.folder
        start = Path.home() if own is None or self._workspace.is_example else own.parent
        chosen = QFileDialog.getExistingDirectory(self._window, title, str(start))
        return Path(chosen) if chosen else None

    def _choose_free_folder(self, title: str, name: str) -> Path | None:
        """The chosen folder if it is empty, and else a new one inside it."""
        folder = self._choose_folder(title)
        if folder is None or not any(folder.glob("*")):
            return folder
        names = (name if number == 1 else f"{name}-{number}" for number in count(1))
        return next(folder / free for free in names if not (folder / free).exists())

    def _complain(self, text: str, error: BadInput) -> None:
        self._ask(QMessageBox.Icon.Warning, f"{text}\n\n{error}", _Button.Ok)

    def _ask(
        self, icon: QMessageBox.Icon, text: str, buttons: _Button, default: _Button = _Button.Cancel
    ) -> int:
        with self.outside.watch.paused():
            return ask(
                self._window, icon, text, buttons, _Button.Save if buttons & _Button.Discard else default
            )
