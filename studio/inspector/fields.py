"""The widgets that edit one value."""

from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit

from behaviours.keys.types import shown
from studio.inspector.rows import Editor
from studio.look.widgets import Choice


class TextField(QLineEdit):
    """A one-line text box for a value.

    It commits on Enter or on losing the focus, never on a keystroke.
    """

    committed = Signal(object)
    refused = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__(placeholderText="none" if editor.nullable else "")
        self._editor = editor
        self._shown = ""
        self.editingFinished.connect(self.commit)

    def show_value(self, value: Any) -> None:
        self._shown = self._editor.text(value)
        if not self.isModified():
            self.setText(self._shown)
            self.setCursorPosition(0)

    def commit(self) -> None:
        if not self.isModified():
            return
        typed = self.text()
        self.setText(self._shown)
        try:
            value = self._editor.parse(typed)
        except ValueError as error:
            self.refused.emit(str(error))
        else:
            self.committed.emit(value)

    def event(self, event: QEvent) -> bool:
        return (self.isModified() or not is_history_key(event)) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
        super().focusOutEvent(event)


def is_history_key(event: QEvent) -> bool:
    """With nothing typed, undo and redo belong to the project and not to the field."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class FlagField(QCheckBox):
    """A check box for a value that is true or false."""

    committed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.clicked.connect(self._commit)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def _commit(self) -> None:
        self.committed.emit(self.isChecked())

    def show_value(self, value: Any) -> None:
        self.setChecked(value is True)
        self.setText("yes" if value is True else "no")


class ChoiceField(Choice):
    """A drop-down list for a value that is one of several options."""

    committed = Signal(object)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._values = [value for _, value in editor.options]
        self.addItems([text for text, _ in editor.options])
        self.activated.connect(self._commit)

    def show_value(self, value: Any) -> None:
        """A value that is not among the choices is shown, but not offered."""
        self.setPlaceholderText("choose…" if value is None else shown(value))
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _commit(self, index: int) -> None:
        self.committed.emit(self._values[index])
