"""Typing a transition's condition on its arrow."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QMenu

from behaviours.expressions.tokens import ExpressionError, spelled
from behaviours.keys.declarations import name_fault
from runtime.project.project import Project
from studio.documents.changes import with_value
from studio.documents.tree_keys import keys_of
from studio.editors.machine.diagram import Arrow
from studio.editors.machine.graph import MachineGraph
from studio.editors.machine.reasons import PHRASES, fault_in, read_reason
from studio.editors.tree.view import distance_into
from studio.inspector.code_field import CodeField
from studio.inspector.node_form import code_editor
from studio.look.theme import Look
from studio.look.widgets import column, label, no_mnemonic, set_tone

_HINT = "A condition, or: on success, on failure, when it ends, after 2 s, on a_trigger, then x = 1"
_TYPES = ("bool", "actor", "point", "float", "int", "string", "trigger")
_WIDTH = 280


class ReasonField(QFrame):
    """The text box over an arrow's label. Enter, or leaving it, keeps the text; Escape does not.

    `keep` gets the text, and the type of each key that is to be declared for it.
    """

    def __init__(
        self, graph: MachineGraph, look: Look, arrow: Arrow, keep: Callable[[str, Mapping[str, str]], None]
    ) -> None:
        super().__init__(graph)
        self._graph, self._keep, self._file = graph, keep, arrow.line.file
        self._project: Project = graph.tree.project
        self._declared: dict[str, str] = {}
        self._is_done = False
        self._first = "" if arrow.is_unset else arrow.line.reason.removeprefix("if ") or "always"
        editor = code_editor(self._project, keys_of(self._project, self._file), "condition")
        options = (*editor.options, *((phrase, "") for phrase in PHRASES))
        self.code = _Code(replace(editor, options=options, fault=self._fault), look)
        self.code.setFixedHeight(self.code.fontMetrics().lineSpacing() * 2 + 14)
        self.code.setPlainText(self._first)
        self.code.finish = self._finish
        self.hint = label(wrap=True)
        self.hint.setContentsMargins(6, 3, 6, 4)
        self.setObjectName("header")
        column(self, self.code, self.hint)
        self._middle = graph.position_of(arrow.line.key)
        self.code.textChanged.connect(self._say)
        graph.panned.connect(self._leave)
        self._say()
        self.show()
        self.code.setFocus()
        # Typing a new condition over the old one keeps its urgency and assignments.
        self.code.moveCursor(QTextCursor.MoveOperation.Start)
        for _ in read_reason(self._first).needs:
            self.code.moveCursor(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)

    @property
    def _text(self) -> str:
        return self.code.toPlainText()

    def _fault(self, text: str, declared: Mapping[str, str] | None = None) -> ExpressionError | None:
        project, tree = self._project, self._project.documents[self._file]
        for name, kind in (declared or self._declared).items():
            tree = with_value(tree, ("keys", name), {"type": kind})
            project = self._project.edited({self._file: tree})
        return fault_in(text, project, keys_of(project, self._file))

    def _missing_key(self) -> tuple[str, list[str]]:
        """The name at the first error, and the types of key that would mend it there."""
        error = self._fault(self._text)
        name = self._text[error.start : error.end] if error and "unknown key" in str(error) else ""
        if error is None or not name or name_fault(name):
            return "", []
        faults = {kind: self._fault(self._text, self._declared | {name: kind}) for kind in _TYPES}
        return name, [
            kind
            for kind, fault in faults.items()
            if fault is None or (fault.start >= error.end and "unknown key" in str(fault))
        ]

    def _say(self) -> None:
        error, (name, kinds) = self._fault(self._text), self._missing_key()
        cause = str(error).partition(": ")[2]
        offer = f"\nEnter offers to declare {name}." if kinds else ""
        self.hint.setText(cause + offer if error else _HINT)
        set_tone(self.hint, "failure" if error else "dim")
        room = self._graph.viewport().rect()
        width = min(_WIDTH, room.width())
        box = QRect(0, 0, width, self.code.height() + self.hint.heightForWidth(width))
        box.moveTo(self._middle.x() - width // 2, self._middle.y() - self.code.height() // 2)
        self.setGeometry(box.translated(distance_into(room.toRectF(), box.toRectF()).toPoint()))

    def _finish(self, key: int = 0) -> None:
        name, kinds = self._missing_key() if key == Qt.Key.Key_Return else ("", [])
        if not kinds:
            self._close(keeps=key != Qt.Key.Key_Escape)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for near in get_close_matches(name, keys_of(self._project, self._file), 1, 0.8):
            menu.addAction(no_mnemonic(f"Use {near}"), partial(self._respell, near))
        for kind in kinds:
            menu.addAction(no_mnemonic(f"New {kind} key {name}"), partial(self._declare, name, kind))
        menu.addSeparator()
        menu.addAction("Keep it as typed", self._leave)
        menu.popup(self.code.mapToGlobal(self.code.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def _respell(self, name: str) -> None:
        if error := self._fault(self._text):
            self.code.setPlainText(self._text[: error.start] + spelled(name) + self._text[error.end :])
        self._finish(Qt.Key.Key_Return)

    def _declare(self, name: str, kind: str) -> None:
        self._declared[name] = kind
        self._finish(Qt.Key.Key_Return)

    def _leave(self) -> None:
        self._close(keeps=True)

    def _close(self, keeps: bool) -> None:
        if self._is_done:
            return
        self._is_done = True
        if self.window().focusWidget() is self.code:
            self._graph.setFocus()
        self.hide()
        self.deleteLater()
        if keeps and (self._text.strip() != self._first or self._declared):
            self._keep(self._text.strip(), self._declared)


class _Code(CodeField):
    """An expression's field that says how the typing ended: by Enter, by Escape, or with no key."""

    finish: Callable[[int], None]

    def commit(self) -> None:
        self.finish(Qt.Key.Key_Return)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        if event.key() == Qt.Key.Key_Escape and not (popup and popup.isVisible()):
            self.finish(Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()  # Or the graph would take the arrow keys.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finish(0)
