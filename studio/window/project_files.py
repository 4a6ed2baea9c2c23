"""Opening and saving projects, with the questions that go with that."""

import json
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow, QMessageBox

from behaviours.assets.problems import BadInput
from runtime.project.creating import new_project
from runtime.project.folder import open_project, own_code
from runtime.project.project import Project
from studio.context import Context
from studio.documents.scaffold import scaffold_node
from studio.look.widgets import ask, tip
from studio.window.outside_changes import OutsideChanges

LAST_PROJECT = "last_project"
_TRUSTED = "trusted_projects"
_Button = QMessageBox.StandardButton


def as_trusted(project: Project, settings: QSettings) -> Project:
    """With its Python loaded if its folder has been trusted before, so that it opens with no errors."""
    if project.code.awaits_trust and project.folder and str(project.folder) in _trusted(settings):
        return Project(
            project.documents, project.library.broken, project.folder, own_code(project.folder, trust=True)
        )
    return project


def _trusted(settings: QSettings) -> list[str]:
    return list(json.loads(str(settings.value(_TRUSTED, "[]"))))


class ProjectFiles:
    def __init__(self, window: QMainWindow, context: Context, settings: QSettings) -> None:
        self._window = window
        self._workspace = context.workspace
        self._settings = settings
        self.outside = OutsideChanges(
            window, context.workspace, Path(settings.fileName()).with_name("recovery")
        )
        self.outside.watch.code_changed.connect(self._reload_code)

    def new(self) -> None:
        if self.may_discard() and (
            folder := self._choose_free_folder("Choose where the new project goes", "my-game")
        ):
            try:
                new_project(folder)
            except BadInput as error:
                self._complain("The project could not be made.", error)
            else:
                self._open(str(folder))

    def choose_and_open(self) -> None:
        if self.may_discard() and (folder := self._choose_folder("Open a project's folder")):
            self._open(str(folder))

    def open(self, source: str) -> None:
        if self.may_discard():
            self._open(source)

    def reload(self) -> None:
        self.open(str(self._workspace.project.folder))

    def save(self) -> bool:
        """A shipped example is never changed: it is saved as a copy."""
        if self._workspace.is_example:
            return self.save_as()
        if clashing := self._workspace.changed_elsewhere():
            text = "Another program has changed these files since they were opened. Overwrite them?\n\n"
            text += "\n".join(clashing[:8]) + "\n\nTo keep both versions, cancel and use File › Save as."
            if self._ask(QMessageBox.Icon.Warning, text, _Button.Save | _Button.Cancel) != _Button.Save:
                return False
        return self._write(None)

    def save_as(self) -> bool:
        source = self._workspace.project.folder
        folder = self._choose_free_folder(
            "Choose where to save your copy", source.name if source else "project"
        )
        return folder is not None and self._write(folder)

    def may_discard(self) -> bool:
        """Offers to save first, if anything is unsaved. False if the user would rather stay."""
        unsaved = self._workspace.unsaved
        if not unsaved:
            return True
        text = f"Save the changes to {self._workspace.project.name}?\n\n" + "\n".join(list(unsaved)[:8])
        answer = self._ask(QMessageBox.Icon.Question, text, _Button.Save | _Button.Discard | _Button.Cancel)
        if answer == _Button.Discard:
            self.outside.recovery.discard()
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def greet(self) -> None:
        """Asks what needs asking about a project that has just been opened."""
        self.offer_trust()
        self.outside.offer_recovery()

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

    def _reload_code(self) -> None:
        project = self._workspace.project
        assert project.folder is not None
        if project.code.awaits_trust and project.code.nodes:
            return  # Those are a recording's stand-ins, and nothing has been trusted.
        is_loaded = bool(project.code.nodes or project.code.problems)
        self._workspace.take_code(own_code(project.folder, trust=is_loaded))
        if is_loaded:
            errors = [one for one in self._workspace.project.code.problems if one.severity == "error"]
            said = str(errors[0]) if errors else f"Loaded the Python in {project.folder / 'nodes'} again"
            self._window.statusBar().showMessage(said, 10_000)
        if not project.code.awaits_trust:
            self.offer_trust()

    def offer_trust(self) -> None:
        """Loads the project's own nodes if the user trusts its folder, asking first if they never have."""
        project = self._workspace.project
        if not project.code.awaits_trust or project.folder is None:
            return
        trusted = _trusted(self._settings)
        if str(project.folder) not in trusted:
            text = f"{project.name} has nodes written in Python, in\n{project.folder / 'nodes'}\n\n"
            text += "They can do anything that you can do on this computer. Trust this project, and run them?"
            if self._ask(QMessageBox.Icon.Warning, text, _Button.Yes | _Button.No, _Button.No) != _Button.Yes:
                return
            if not self._workspace.is_borrowed:
                self._settings.setValue(_TRUSTED, json.dumps([*trusted, str(project.folder)]))
        self._workspace.take_code(own_code(project.folder, trust=True))

    def remember(self) -> None:
        if not self._workspace.is_borrowed:
            self._settings.setValue(LAST_PROJECT, str(self._workspace.project.folder))

    def _open(self, source: str) -> None:
        try:
            project = open_project(source)
        except BadInput as error:
            self._complain("The project could not be opened.", error)
        else:
            self._workspace.open(as_trusted(project, self._settings))
            self.remember()
            self.greet()

    def _write(self, folder: Path | None) -> bool:
        try:
            if folder:
                self._workspace.save_as(folder)
            else:
                self._workspace.save()
        except BadInput as error:
            self._complain("The project could not be saved. Your edits are still here.", error)
            return False
        self.remember()
        self._window.statusBar().showMessage(f"Saved to {self._workspace.project.folder}", 6000)
        return True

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
        return ask(self._window, icon, text, buttons, _Button.Save if buttons & _Button.Discard else default)
