"""A pointer that a pad moves and clicks, for a controller that points. The widget takes it for the mouse."""

import math

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QWidget

from behaviours.keys.types import Point
from runtime.view.colours import DARK

BUTTONS = {"pad:a": Qt.MouseButton.LeftButton, "pad:b": Qt.MouseButton.RightButton}
_SPEED = 1.1  # Heights of the view in a second.


class PadPointer:
    """A mouse pointer that is worked with a gamepad."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.at: QPointF | None = None  # None until a pad is used, and again once the mouse is.
        self.is_sending = False
        self._held = Qt.MouseButton.NoButton

    def move(self, tilt: Point, seconds: float) -> None:
        """A slight tilt is much slower, for picking out one figure."""
        width, height = self._widget.width(), self._widget.height()
        at = self._place() + QPointF(*tilt) * math.hypot(*tilt) * _SPEED * height * seconds
        self.at = QPointF(min(max(at.x(), 0), width - 1), min(max(at.y(), 0), height - 1))
        self._send(QEvent.Type.MouseMove, Qt.MouseButton.NoButton)

    def hold(self, name: str, is_down: bool) -> None:
        button, self.at = BUTTONS[name], self._place()
        self._held = self._held | button if is_down else self._held & ~button
        self._send(QEvent.Type.MouseButtonPress if is_down else QEvent.Type.MouseButtonRelease, button)

    def let_go(self) -> None:
        self._held = Qt.MouseButton.NoButton

    def paint(self, painter: QPainter) -> None:
        if self.at is not None:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for colour, width in ((DARK.outline, 5), (DARK.chosen, 2.5)):
                painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
                painter.drawEllipse(self.at, 11, 11)
                painter.drawPoint(self.at)

    def _place(self) -> QPointF:
        return QPointF(self._widget.rect().center()) if self.at is None else self.at

    def _send(self, kind: QEvent.Type, button: Qt.MouseButton) -> None:
        at, plain = self._place(), Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(kind, at, self._widget.mapToGlobal(at), button, self._held, plain)
        self.is_sending = True
        QApplication.sendEvent(self._widget, event)
        self.is_sending = False
