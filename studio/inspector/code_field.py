"""The field for an expression."""

import re
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit, QTextEdit

from studio.inspector.fields import is_history_key
from studio.inspector.rows import Editor
from studio.look.theme import Look


class CodeField(QPlainTextEdit):
    """The text box for an expression.

    Its error is underlined as it is typed. Enter commits, Shift+Enter breaks the line, Tab completes.
    """

    committed = Signal(object)

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__(tabChangesFocus=True)
        self._editor, self._look = editor, look
        self.completer = QCompleter([word for word, _ in editor.options], self)
        self.completer.setWidget(self)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.setPopup(completions := QListView())
        completions.setObjectName("completions")
        self.completer.activated.connect(self._complete)
        self.textChanged.connect(self._underline)
        self._shown = ""
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 14)

    def show_value(self, value: Any) -> None:
        self._shown = Editor("text").text(value)
        if not self.document().isModified() and self.toPlainText() != self._shown:
            self.setPlainText(self._shown)

    def commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.committed.emit(self.toPlainText().strip())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """While completions are offered, Tab is a key like any other."""
        popup = self.completer.popup()
        return not (popup and popup.isVisible()) and super().focusNextPrevChild(forward)

    def event(self, event: QEvent) -> bool:
        return (self.document().isModified() or not is_history_key(event)) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        popup = self.completer.popup()
        if popup and popup.isVisible() and (entered or event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape)):
            popup.hide()
            if entered and not popup.currentIndex().isValid():
                self.commit()
            elif event.key() != Qt.Key.Key_Escape:
                self._complete(popup.currentIndex().data() or self.completer.currentCompletion())
        elif entered and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif entered:
            self.commit()
        elif event.key() == Qt.Key.Key_Escape:
            self.setPlainText(self._shown)
        else:
            super().keyPressEvent(event)
            self._offer(typed=bool(event.text()))

    def _offer(self, typed: bool) -> None:
        before = self.toPlainText()[: self.textCursor().position()]
        word, popup = re.split(r"[^\w.]", before)[-1], self.completer.popup()
        assert popup is not None
        self.completer.setCompletionPrefix(word)
        if typed and word and self.completer.currentCompletion() not in ("", word):
            self.completer.complete()
        else:
            popup.hide()

    def _complete(self, word: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(
            cursor.position() - len(self.completer.completionPrefix()), QTextCursor.MoveMode.KeepAnchor
        )
        cursor.insertText(word)

    def _underline(self) -> None:
        source, marks = self.toPlainText(), []
        error = self._editor.fault(source) if self._editor.fault and source else None
        if error:
            mark, cursor, style = QTextEdit.ExtraSelection(), QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(min(error.start, len(source) - 1))
            cursor.setPosition(
                min(max(error.end, error.start + 1), len(source)), QTextCursor.MoveMode.KeepAnchor
            )
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(self._look.colour("failure"))
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
        super().focusOutEvent(event)
