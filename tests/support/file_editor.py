"""A window with only the studio's handling of files, and ways to change those from outside."""

import json
import sys

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMainWindow, QMessageBox

from runtime import open_project
from studio.documents.workspace import Workspace
from studio.window.project_files import ProjectFiles

Button = QMessageBox.StandardButton
RUNNER, SENTRY, SETTINGS = "archetypes/runner.json", "archetypes/sentry.json", "project.json"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


class Editor(QMainWindow):
    """The part of the studio that handles files, which opens far sooner than all of it."""

    def __init__(self, folder, settings):
        super().__init__()
        self.workspace = Workspace(open_project(folder))
        self.files = ProjectFiles(self, self, QSettings(str(settings), QSettings.Format.IniFormat))
        self.recovery = self.files.outside.recovery

    def edit(self, file, speed):
        self.workspace.set_value("Edit", file, ("speed",), speed)

    def speed(self, file):
        return self.workspace.document(file).get("speed")

    def crash(self):
        """Leaves its recovery copy behind, with no owner."""
        self.recovery.write()
        left = self.recovery.path.read_bytes()
        self.files.outside.close()
        self.recovery.path.write_bytes(left)


def change(path, speed):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"speed": speed}))


def saved_speed(path):
    return json.loads(path.read_text()).get("speed")


def recovery_files(tmp_path):
    return list((tmp_path / "recovery").glob("*"))
