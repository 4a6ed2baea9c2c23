"""The base of a diagram in a form."""

from typing import Any, ClassVar

import msgspec
from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.look.theme import Look


class Preview(QWidget):
    """A diagram of a row's value, which is an object of fields. It is blank while those have errors."""

    committed = Signal(object)  # The numbers that a drag has changed, by their places in the value.

    struct: ClassVar[type[msgspec.Struct]]
    pixels_high: ClassVar[int]

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._shown: msgspec.Struct | None = None
        self.setFixedHeight(self.pixels_high)

    def show_value(self, value: Any) -> None:
        try:
            self._shown = msgspec.convert(value, self.struct)
        except msgspec.ValidationError:
            self._shown = None  # The form says what is wrong.
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.colour("deep"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._shown:
                self.draw(painter, self._shown)

    def draw(self, painter: QPainter, shown: Any) -> None:
        raise NotImplementedError
