"""Tells a scene that its view is in the middle of a zoom."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from runtime.view.level_art import ZOOMING

_REST_MS = 180


class ZoomTimer(QTimer):
    """The timer that each step of a zoom starts. When it ends, the view's art is painted finely again."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view, singleShot=True, interval=_REST_MS)
        self.timeout.connect(view.update)

    @property
    def switches(self) -> tuple[str, ...]:
        return (ZOOMING,) if self.isActive() else ()
