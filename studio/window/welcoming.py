"""Showing the welcome page, and leaving it."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer

from studio.panels.context import Context
from studio.welcome.page import WelcomePage
from studio.window.arranger import WELCOME, Arranger
from studio.window.project_files import ProjectFiles

_AT_START = "welcome_at_start"


class Welcoming(QObject):
    """The commands of the welcome page, which covers the open project and does not close it."""

    def __init__(
        self,
        page: WelcomePage,
        context: Context,
        arranger: Arranger,
        files: ProjectFiles,
        settings: QSettings,
    ) -> None:
        super().__init__(page)
        self._page, self._context, self._arranger, self._files = page, context, arranger, files
        self._is_starting = False  # The project behind the page has yet to be greeted and run.
        page.at_start.setChecked(bool(settings.value(_AT_START, True, bool)))
        page.at_start.toggled.connect(lambda is_on: settings.setValue(_AT_START, is_on))
        page.left.connect(self._leave)
        page.recent.chosen.connect(self._open)
        page.examples.chosen.connect(self._open)
        page.templates.chosen.connect(files.new)
        context.workspace.opened.connect(self._on_opened)
        context.session.mode_changed.connect(self._follow_run)
        arranger.changed.connect(self._start_if_left)

    def show(self, is_starting: bool = False) -> None:
        self._context.session.play(False)
        self._files.leaving.emit()
        self._page.refresh(self._context.workspace.project.name)
        self._arranger.fill(WELCOME)
        self._page.setFocus()
        self._is_starting |= is_starting

    def _leave(self) -> None:
        if self._arranger.filling == WELCOME:
            self._arranger.fill("")

    def _open(self, source: str) -> None:
        if Path(source) == self._context.workspace.project.folder:
            self._leave()
        elif self._files.open(source):
            self._context.session.play()

    def _on_opened(self) -> None:
        self._is_starting = False
        self._leave()

    def _follow_run(self) -> None:
        if self._context.session.playing:
            self._leave()

    def _start_if_left(self) -> None:
        if self._is_starting and self._arranger.filling != WELCOME:
            self._is_starting = False
            QTimer.singleShot(0, self, self._files.start)
