"""Follows the compiling that goes on behind the window at a first start."""

from PySide6.QtCore import QTimer, Signal

from runtime.recording.preparing import preparation


class KernelWatch(QTimer):
    """The steps that are still being compiled."""

    changed = Signal()  # More is loaded, so more can be drawn, and perhaps the game can run.

    def __init__(self) -> None:
        super().__init__(interval=50)
        self._work = preparation()
        self.left = self._work.left  # As at the latest look.
        self.timeout.connect(self._look)
        if self.left:
            self.start()

    def _look(self) -> None:
        self._work.hurry()  # Not sooner, or the window would have had to share its core as it opened.
        if self.left != (left := self._work.left):
            self.left = left
            self.changed.emit()
        if not left:
            self.stop()
