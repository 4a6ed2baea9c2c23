import gc

import pytest
from PySide6.QtCore import QSettings

from runtime import open_project
from studio.window.main_window import MainWindow
from tests.support.designer import Designer


@pytest.fixture
def open_studio(qtbot, tmp_path):
    """Opens a window, paused, on a project. Its settings are shared within one test."""
    windows = []

    def open_(source="courtyard"):
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(open_project(source), settings)
        windows.append(window)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Designer(window, qtbot)

    yield open_
    for window in windows:
        window.context.session.play(False)
        window.hide()
        window.deleteLater()
    qtbot.wait(1)
    gc.unfreeze()


@pytest.fixture
def studio(open_studio):
    return open_studio()
