"""Decides when the studio may run a project's Python, and asks when it may not.

The user trusts some Python, in some folder. A path or an id alone could be any project's.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMainWindow, QMessageBox

from behaviours.assets.files import FORMAT, read_document
from behaviours.assets.problems import BadInput
from behaviours.custom.sources import NODES
from runtime.project.folder import own_code
from runtime.project.own_code import OwnCode, loaded
from runtime.project.project import Project
from runtime.project.settings import FILE
from studio.documents.change_time import change_time
from studio.documents.workspace import Workspace
from studio.look.widgets import ask

_KEY = "trusted_python"
_VERSIONS_KEPT = 50  # Of each folder, so that going back to an earlier branch asks nothing.
_Button = QMessageBox.StandardButton


class _Stored(msgspec.Struct):
    """The contents of the file that says which Python the user trusts."""

    format: int = FORMAT
    folders: dict[str, list[str]] = {}  # The fingerprints that have been trusted in each.


def as_trusted(project: Project, settings: QSettings) -> Project:
    """With its Python loaded if that has been trusted before, so that it opens with no errors."""
    folder, code = project.folder, project.code
    if code.awaits_trust and folder and _fingerprint(code, folder) in _known(folder, settings):
        return project.with_code(loaded(code, folder))
    return project


class Trust:
    """The trust in the open project. It follows the user's own edits, and ends if the project is replaced."""

    def __init__(self, window: QMainWindow, workspace: Workspace, settings: QSettings) -> None:
        self._window, self._workspace, self._settings = window, workspace, settings
        self._stamp: object = None  # Of the folder, when its Python was last known to be trusted.
        self._is_remembered = False  # It is not with --trust, which is for one session.
        workspace.opened.connect(self._follow)
        self._follow()

    def offer(self) -> None:
        """Loads the project's Python if the user has trusted it, or does now."""
        while (project := self._workspace.project).code.awaits_trust and (folder := project.folder):
            fingerprint = _fingerprint(project.code, folder)
            if fingerprint not in _known(folder, self._settings) and not self._agrees(folder):
                return
            if self._workspace.project.code is project.code:  # Or it has changed while the question was up.
                self._remember(fingerprint)
                self._workspace.take_code(loaded(project.code, folder))
                self._follow()

    def reload(self) -> None:
        """The Python in the project's folder has changed."""
        folder, old = self._workspace.project.folder, self._workspace.project.code
        assert folder is not None
        if old.awaits_trust and old.nodes:
            return  # Those are a recording's stand-ins, and nothing has been trusted.
        code = own_code(folder, trust=False)
        if old.is_loaded and self._is_same_project():
            if self._is_remembered:
                self._remember(_fingerprint(code, folder))
            self._workspace.take_code(code := loaded(code, folder))
            errors = [one for one in code.problems if one.severity == "error"]
            said = str(errors[0]) if errors else f"Loaded the Python in {folder / NODES} again"
            self._window.statusBar().showMessage(said, 10_000)
            return
        self._workspace.take_code(code)
        if not old.awaits_trust or _fingerprint(code, folder) in _known(folder, self._settings):
            self.offer()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """The studio's own writes, to this folder or to a copy, do not make it another project."""
        was_same = self._workspace.project.code.is_loaded and self._is_same_project()
        try:
            yield
        finally:
            project = self._workspace.project
            if was_same and project.folder:
                self._stamp = _stamp_of(project.folder)
                if self._is_remembered:
                    self._remember(_fingerprint(project.code, project.folder))

    def _follow(self) -> None:
        folder, code = self._workspace.project.folder, self._workspace.project.code
        self._stamp, self._is_remembered = None, False
        if folder and code.is_loaded:
            stamp = _stamp_of(folder)
            if own_code(folder, trust=False).sources.items() <= code.sources.items():
                self._stamp = stamp
            self._is_remembered = _fingerprint(code, folder) in _known(folder, self._settings)

    def _is_same_project(self) -> bool:
        folder = self._workspace.project.folder
        return folder is not None and self._stamp is not None and self._stamp == _stamp_of(folder)

    def _agrees(self, folder: Path) -> bool:
        if _known(folder, self._settings) or self._stamp is not None:
            text = f"The Python in\n{folder / NODES}\nis not what you trusted. It has been changed, "
            text += "or this is another project.\n\nIt"
        else:
            text = f"{self._workspace.project.name} has nodes written in Python, in\n{folder / NODES}\n\nThey"
        text += " can do anything that you can do on this computer. Trust this project, and run its Python?"
        answer = ask(self._window, QMessageBox.Icon.Warning, text, _Button.Yes | _Button.No, _Button.No)
        return answer == _Button.Yes

    def _remember(self, fingerprint: str) -> None:
        if self._workspace.is_borrowed:
            return
        stored, folder = _read(self._settings), str(self._workspace.project.folder)
        earlier = [one for one in stored.folders.get(folder, ()) if one != fingerprint]
        stored.folders[folder] = [*earlier, fingerprint][-_VERSIONS_KEPT:]
        self._settings.setValue(_KEY, msgspec.json.encode(stored).decode())


def _stamp_of(folder: Path) -> object:
    """An edit to a node leaves it as it is. Copying, moving or unpacking another project there does not."""
    try:
        status, nodes = (folder / FILE).stat(), (folder / NODES).stat()
        changed = change_time(folder / FILE)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, changed, nodes.st_ino


def _fingerprint(code: OwnCode, folder: Path) -> str:
    try:
        given = read_document(folder / FILE, FILE).get("id")
    except BadInput:
        given = None
    digests = {file: hashlib.sha256(source).hexdigest() for file, source in code.sources.items()}
    return hashlib.sha256(json.dumps([given, digests], sort_keys=True).encode()).hexdigest()


def _known(folder: Path, settings: QSettings) -> list[str]:
    return _read(settings).folders.get(str(folder), [])


def _read(settings: QSettings) -> _Stored:
    """What cannot be read trusts nothing."""
    try:
        stored = msgspec.json.decode(str(settings.value(_KEY, "{}")), type=_Stored)
    except msgspec.DecodeError:
        return _Stored()
    return stored if stored.format == FORMAT else _Stored()
