"""Opens the main window, with what the command asked for in it."""

import sys
import traceback
from dataclasses import replace
from types import TracebackType

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from behaviours.assets.problems import BadInput
from runtime.player.compiling import wait_for_kernels
from runtime.project.folder import open_project
from runtime.project.project import Project
from runtime.recording.preparing import preparation, steps_needed
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from runtime.snapshots.recording import Recording
from studio.editors.scenario.debugging import open_run
from studio.look.theme import Look
from studio.panels.page import DEBUG
from studio.welcome.recent import LAST_PROJECT
from studio.welcome.templates import FIRST_EXAMPLE
from studio.window.main_window import MainWindow

_FIRST_VIEW = 24.0, 15.5, 22.0  # Its drive, round which the watched guard walks.


def run_studio(
    app: QApplication,
    project: Project | None,
    level: str | None,
    viewing: tuple[Recording, str, bool] | None = None,
    series: Series | None = None,
    attaching: tuple[str, str, str] | None = None,
) -> int:
    """`viewing` is a recording to open, with its name and whether its Python is trusted.

    `series` has one run, which is opened in the debugger. `attaching` is a kind of connection, an address
    and a token.
    """
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Skulk", "studio")
    app.setStyle("Fusion")
    font = app.font()
    if sys.platform == "linux":
        font.setPointSizeF(min(font.pointSizeF(), 9.5))
        app.setFont(font)
    app.setWindowIcon(Look(str(settings.value("theme", "dark"))).icon("eye-circle", "running"))
    is_returning = project is None and level is None and settings.contains(LAST_PROJECT)
    is_first = project is None and level is None and not is_returning
    if project is None:
        project = open_project("blank") if viewing or attaching else _last_project(settings)
    if level is not None:
        level = project.level_name(level)
    if series:  # It is run before the window answers.
        preparation().urgent = steps_needed(project)
        if not wait_for_kernels(preparation()):
            return 0
    window = MainWindow(project, settings, level, checks_later=True)
    if viewing:
        window.recordings.view(*viewing)
    if attaching:
        window.files.greet()  # First, so that the game's files are compared with any recovered edits.
        window.attaching.attach(*attaching)
    window.files.remember()
    sys.excepthook = lambda *error: _report_fault(window, *error)
    window.show()
    if series:
        series.add(result := next(run_here(series)))
        window.context.scenario_runner.adopt(series)
        window.bring_up(window.scenarios, DEBUG)
        open_run(window.context, series, result)
    elif not (viewing or attaching):
        if is_returning and window.welcome.at_start.isChecked():
            window.welcoming.show(is_starting=True)
        else:
            window.files.start()
        if is_first:
            x, y, scale = _FIRST_VIEW
            window.world.view.look_through(replace(window.world.view.camera, x=x, y=y, scale=scale))
    window.context.workspace.check_soon()  # Once the window has been drawn.
    return app.exec()


def _last_project(settings: QSettings) -> Project:
    try:
        return open_project(str(settings.value(LAST_PROJECT, FIRST_EXAMPLE)))
    except BadInput:
        return open_project(FIRST_EXAMPLE)


def _report_fault(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Pauses the game, so that a fault in a frame is told once and the edits can still be saved."""
    traceback.print_exception(kind, error, trace)
    window.context.session.play(False)
    if QApplication.activeModalWidget() is None:
        text = f"Skulk met a fault of its own and has paused. Your edits are still here.\n\n{error!r}"
        box = QMessageBox(QMessageBox.Icon.Critical, "Skulk", text, parent=window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDetailedText("".join(traceback.format_exception(kind, error, trace)))
        box.open()
