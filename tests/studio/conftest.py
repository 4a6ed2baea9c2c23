import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox

from runtime import GoTo, open_project
from studio.documents.slices import SlicedJobs
from studio.window.main_window import MainWindow
from tests.support.designer import Designer


@pytest.fixture(autouse=True)
def jobs_at_once(monkeypatch):
    """So that what a test sees does not depend on the machine's speed. `test_stalls` has them in slices."""
    start = SlicedJobs.start

    def start_and_finish(jobs, job, then):
        start(jobs, job, then)
        jobs.finish()

    monkeypatch.setattr(SlicedJobs, "start", start_and_finish)


@pytest.fixture
def open_studio(qapp, qtbot, tmp_path, answer):
    """Opens a window, paused, on a project. Its settings are shared within one test.

    It is in the layout that has the most panels. With `layout=None`, it is as the studio itself opens it.
    """
    windows = []
    answer(QMessageBox.StandardButton.Cancel)  # So that no question can hang a test.

    def open_(source="practice", layout="debug", trust=False):
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(open_project(source, trust), settings)
        windows.append(window)
        window.resize(1366, 740)
        if layout:
            window.arranger.use(layout)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Designer(window, qtbot)

    yield open_
    for window in windows:
        window.context.session.play(False)
        window.context.workers.closing.emit()
        window.files.outside.close()
        window.hide()
        window.deleteLater()
    qtbot.wait(1)
    qapp.setStyleSheet("")  # As at a real start. The next window would take twice as long to build under it.


@pytest.fixture
def studio(open_studio):
    return open_studio()


@pytest.fixture
def answer(monkeypatch):
    """Answers message boxes with a button, and collects what they said."""
    said = []

    def with_button(button):
        monkeypatch.setattr(QMessageBox, "exec", lambda box: said.append(box.text()) or button)
        return said

    return with_button


@pytest.fixture
def chased(studio):
    """The scout has walked into the gate guard's view, at frame 106, and that guard is watched."""
    studio.click_world(studio.world.agents["gate"].at)
    studio.session.send(GoTo("scout", (14.5, 19.5)))
    studio.run(5)
    return studio
