"""The line that a menu's field is typed in."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from runtime.player.drawing.panels import BACK, LINE, WARM
from runtime.player.menus.page import Field
from runtime.view.lettering import font_of

_WIDTH = 270
_MENU_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class TypingLine(QLineEdit):
    """The text box in which a page's `Field` is edited."""

    def __init__(self, menu: QWidget) -> None:
        super().__init__(menu)
        self._menu, self._is_current = menu, False
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setStyleSheet(
            f"background: {BACK}; color: white; border: 1px solid {LINE}; border-radius: 4px; padding: 0 6px;"
            f"selection-background-color: {WARM}; selection-color: black"
        )
        self.hide()

    def show_in(self, row: QRectF, scale: float, field: Field, is_current: bool) -> None:
        box = QRectF(row.right() - 10 - _WIDTH, row.top() + 6, _WIDTH, row.height() - 12)
        self._is_current = is_current
        self.setGeometry(QRectF(box.topLeft() * scale, box.size() * scale).toRect())
        self.setFont(font_of(round(16 * scale)))
        if self.maxLength() != field.longest:
            self.setMaxLength(field.longest)
        if self.text() != field.text:
            self.setText(field.text)
        self.show()
        self.setFocus()

    def put_away(self) -> None:
        if not self.isHidden():
            self._menu.setFocus()
            self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_sideways = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if event.key() in _MENU_KEYS or (is_sideways and not self._is_current):
            event.ignore()
        else:
            super().keyPressEvent(event)
