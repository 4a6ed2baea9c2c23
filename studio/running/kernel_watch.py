"""Follows the compiling that goes on behind the window at a first start."""

from PySide6.QtCore import QTimer, Signal

from runtime.project.project import Project
from runtime.recording.preparing import preparation, steps_needed
from studio.documents.workspace import Workspace


class KernelWatch(QTimer):
    """What the open project's game is waiting for."""

    changed = Signal()  # More is loaded, so more can be drawn, and perhaps the game can run.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(interval=50)
        self._workspace, self._work = workspace, preparation()
        self._project: Project | None = None  # The revision whose needs are known.
        self._left = self._work.left  # As at the latest look.
        self.timeout.connect(self._look)
        if self._left:
            self.start()

    @property
    def awaited(self) -> list[str]:
        """The steps that it cannot run without. An edit can add to them."""
        if self._work.left and self._project is not self._workspace.live_project:
            self._project = self._workspace.live_project
            self._work.urgent = steps_needed(self._project)
        return self._work.awaited()

    def _look(self) -> None:
        if self.awaited:
            self._work.hurry()  # Not sooner, or the window would have had to share its core as it opened.
        if self._left != (left := self._work.left):
            self._left = left
            self.changed.emit()
        if not left:
            self.stop()
