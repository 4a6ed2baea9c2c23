"""The widgets that edit one value."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QKeyEvent, QKeySequence, QMouseEvent, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QLineEdit, QWidget

from behaviours.assets.problems import Place, Problem
from studio.inspector.rows import MIXED, Editor
from studio.look.theme import Look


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
        self._is_first_click = False
        self.editingFinished.connect(self.commit)

    def show_value(self, value: Any) -> None:
        self._shown = self._editor.text(value)
        if not self.isModified() and self.text() != self._shown:  # Or its selection would be lost.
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

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._is_first_click = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The first click selects a number, or what is typed would land after its unit."""
        super().mouseReleaseEvent(event)
        if self._is_first_click and self._editor.kind in ("number", "whole") and not self.hasSelectedText():
            self.selectAll()
        self._is_first_click = False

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

    def __init__(self, is_mixed: bool = False) -> None:
        super().__init__()
        self._unticked = MIXED if is_mixed else "no"
        self.clicked.connect(self._commit)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def _commit(self) -> None:
        self.committed.emit(self.isChecked())

    def show_value(self, value: Any) -> None:
        self.setChecked(value is True)
        self.setText("yes" if value is True else self._unticked)


class ColourField(TextField):
    """A colour as #rrggbb, with a swatch that opens the colour dialog."""

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__(editor)
        self._blank = look.icon("palette-outline", "dim")
        self.swatch = self.addAction(self._blank, QLineEdit.ActionPosition.LeadingPosition)
        self.swatch.setToolTip("Choose a colour")
        self.swatch.triggered.connect(self._ask)

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        colour, patch = QColor(self._shown), QPixmap(14, 14)
        patch.fill(colour)
        self.swatch.setIcon(QIcon(patch) if colour.isValid() else self._blank)

    def _ask(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self._shown), self.window())).isValid():
            self.committed.emit(colour.name())


class CompoundField(QWidget):
    """The base of a field that is made of other widgets, which an `Editor` names as its `widget`."""

    committed = Signal(object)
    refused = Signal(str)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_problems(self, problems: Sequence[Problem]) -> None:
        """Those at or within its row's place."""

    def narrow(self, search: str) -> bool:
        """Shows only its parts that match, and returns whether there are any."""
        return False

    def point_at(self, place: Place) -> None:
        """Shows the part that holds a place in the file."""
