"""Renaming a node where it is."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from studio.editors.tree.cards import CardLine
from studio.editors.tree.view import TreeView, distance_into


class NameField(QLineEdit):
    """The text field over a card or a row. Enter, or leaving it, keeps the name; Escape does not."""

    def __init__(self, view: TreeView, line: CardLine, name: str, rename: Callable[[str], None]) -> None:
        super().__init__(name, view, placeholderText="" if name else line.title)
        self._view, self._name, self._rename = view, name, rename
        self._is_done = False
        strip = view.mapFromScene(view.strip_of(line.key)).boundingRect()
        box = QRect(0, 0, min(max(strip.width(), 170), view.viewport().width()), self.sizeHint().height())
        box.moveCenter(strip.center())
        box.moveLeft(strip.left())
        self.setGeometry(
            box.translated(distance_into(view.viewport().rect().toRectF(), box.toRectF()).toPoint())
        )
        view.panned.connect(self._keep)
        self.show()
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._name)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._keep()
        else:
            super().keyPressEvent(event)
        event.accept()  # Or the view would take the arrow keys.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._keep()

    def _keep(self) -> None:
        if self._is_done:
            return
        self._is_done = True
        if self.hasFocus():
            self._view.setFocus()
        self.hide()
        self.deleteLater()
        if (name := self.text().strip()) != self._name:
            self._rename(name)
