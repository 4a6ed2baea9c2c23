"""The widgets that choose a name, or a list of names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QElapsedTimer, QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QToolButton, QTreeWidgetItem, QWidget

from behaviours.keys.types import shown
from studio.inspector.rows import Editor
from studio.look.finder import Finder
from studio.look.theme import Look
from studio.look.widgets import Choice, no_mnemonic, set_tone, tip

_LONG = 14  # More options than this are searched.
_MOST_LISTED = 200
_GAP = 3
_ASK = object()  # The value of the option that asks for a new name.


def _with_new(editor: Editor) -> list[tuple[str, Any]]:
    return editor.offered() + ([(editor.new, _ASK)] if editor.new else [])


def _take(editor: Editor, value: Any, chosen: Callable[[Any], None]) -> None:
    if value is not _ASK:
        chosen(value)
        return
    name, accepted = QInputDialog.getText(QApplication.activeWindow(), editor.new.rstrip("…"), "Name:")
    if accepted and name.strip():
        chosen(name.strip())


class OptionFinder(Finder):
    """A popup that searches an editor's options. It opens beneath `box`, which is a part of `parent`."""

    def __init__(
        self,
        parent: QWidget,
        box: QRect,
        look: Look,
        editor: Editor,
        value: Any,
        chosen: Callable[[Any], None],
    ) -> None:
        self._look, self._editor, self._chosen = look, editor, chosen
        self._options = _with_new(editor)
        self._listed: list[tuple[str, Any]] = []
        super().__init__(parent.window(), look, 1, "Search", "Nothing has that name.")
        self.rows.setContentsMargins(5, 5, 5, 5)
        values = [own for _, own in self._listed]
        if value in values and (current := self.listing.topLevelItem(values.index(value))):
            self.listing.setCurrentItem(current)
        rows = max(3, len(values)) * max(self.listing.sizeHintForRow(0), 16)
        self.resize(max(240, box.width()), min(360, self.search.sizeHint().height() + 22 + rows))
        at, screen = parent.mapToGlobal(box.bottomLeft()), parent.screen().availableGeometry()
        top = at.y() if at.y() + self.height() <= screen.bottom() else at.y() - box.height() - self.height()
        self.move(QPoint(min(at.x(), screen.right() - self.width()), max(screen.top(), top)))
        self._opened_from = QRect(parent.mapToGlobal(box.topLeft()), box.size())
        self._since_opened = QElapsedTimer()
        self._since_opened.start()
        self.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The second half of a double-click must not close what the first half opened."""
        is_soon = self._since_opened.elapsed() < QApplication.doubleClickInterval()
        if not (is_soon and self._opened_from.contains(event.globalPosition().toPoint())):
            super().mousePressEvent(event)

    def fill(self, typed: str) -> None:
        name, wanted = typed.strip(), typed.strip().casefold()
        found = [one for one in self._options if all(word in one[0].casefold() for word in wanted.split())]
        if wanted:
            found.sort(
                key=lambda one: (one[0].casefold() != wanted, not one[0].casefold().startswith(wanted))
            )
        self._listed = [one for one in found[:_MOST_LISTED] if not one[0].endswith("…")]
        for text, value in self._options:
            if value is _ASK and name and not any(name == own for _, own in found):
                self._listed.append((f"{text.rstrip('…')} “{name}”", name))
            elif text.endswith("…"):
                self._listed.append((text, value))
        for text, value in self._listed:
            item = QTreeWidgetItem(self.listing, [text])
            if self._editor.shows_icons and value:
                item.setIcon(0, self._look.icon(value))
        if (left := len(found) - _MOST_LISTED) > 0:
            QTreeWidgetItem(self.listing, [f"Type to search {left:,} more"]).setDisabled(True)

    def choose(self, index: int) -> None:
        if index < len(self._listed):
            self.close()
            _take(self._editor, self._listed[index][1], self._chosen)


class ChoiceField(Choice):
    """A drop-down list for a value that is one of several options. A long one opens with a search."""

    committed = Signal(object)

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__()
        self.editor, self._look = editor, look
        self.is_unknown = False
        self._value: Any = None
        self._listed: list[tuple[str, Any]] = []
        self.activated.connect(self._commit)

    def show_value(self, value: Any) -> None:
        """A value that is not among the choices is shown, but not offered."""
        self._value, self.is_unknown = value, self.editor.is_unknown(value)
        if not self.is_open:
            options = list(self.editor.options)
            if self.editor.more and value and isinstance(value, str) and not self.is_unknown:
                options.append((value, value))
            self._list(options)

    def showPopup(self) -> None:
        if len(options := _with_new(self.editor)) > _LONG:
            OptionFinder(self, self.rect(), self._look, self.editor, self._value, self.committed.emit)
        else:
            self._list(options)
            super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        is_partial = self.editor.more or self.editor.kind == "names"  # There is nothing to step through.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or (is_arrow and is_partial):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def _list(self, options: list[tuple[str, Any]]) -> None:
        if options != self._listed:
            self._listed = options
            self.clear()
            self.addItems([text for text, _ in options])
        value, values = self._value, [own for _, own in options]
        unlisted = f"{shown(value)} (not found)" if self.is_unknown else shown(value)
        prompt = self.editor.prompt or ("Add…" if self.editor.kind == "names" else "choose…")
        self.setPlaceholderText(prompt if value in (None, "") else unlisted)
        self.setCurrentIndex(values.index(value) if value in values and not self.editor.is_mixed else -1)
        if self.editor.shows_icons and value and value in values:
            self.setItemIcon(self.currentIndex(), self._look.icon(value))

    def _commit(self, index: int) -> None:
        value = self._listed[index][1]
        self._list(self._listed)  # What is chosen may not be taken.
        _take(self.editor, value, self.committed.emit)


class _Chip(QToolButton):
    """One name of a list. A click or Delete takes it away, and Ctrl with an arrow moves it."""

    moved = Signal(int)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _step_of(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.click()
        elif step := _step_of(event):
            self.moved.emit(step)
        else:
            super().keyPressEvent(event)


def _step_of(event: QKeyEvent) -> int:
    steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
    return steps.get(event.key(), 0) if event.modifiers() & Qt.KeyboardModifier.ControlModifier else 0


class NamesField(QWidget):
    """A list of names as chips, which ends in a picker that adds one."""

    committed = Signal(object)

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__()
        self.editor, self._look = editor, look
        self.chips: list[_Chip] = []
        self._names: list[Any] = []
        self.adder = ChoiceField(editor, look)
        self.adder.setParent(self)
        self.adder.committed.connect(self._add)
        self.setFocusProxy(self.adder)
        self.setFocusPolicy(self.adder.focusPolicy())  # Or `setTabOrder` would pass it over.

    def show_value(self, value: Any) -> None:
        editor = self.editor
        self._names = names = list(value) if isinstance(value, list | tuple) else []
        taken = [] if editor.repeats else names
        more = editor.more
        self.adder.editor = replace(
            editor,
            options=tuple(one for one in editor.options if one[1] not in taken),
            more=lambda: [name for name in (more or tuple)() if name not in taken],
        )
        self.adder.show_value(None)
        self.adder.setVisible(bool(self.adder.editor.options or more or editor.new or not names))
        while len(self.chips) < len(names):
            self._add_chip()
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(names))
        for chip, name in zip(self.chips, names, strict=False):
            is_unknown, text = editor.is_unknown(name), editor.text([name])
            chip.setText(no_mnemonic(f"{text} (not found)" if is_unknown else text))
            chip.setToolTip(tip(f"{text}\nClick to take it away. Ctrl+Left and Ctrl+Right move it."))
            chip.setIcon(self._look.icon("close", "dim"))
            set_tone(chip, "failure" if is_unknown else "")
        self._flow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def _add_chip(self) -> None:
        chip, index = _Chip(self), len(self.chips)
        chip.setObjectName("name_chip")
        chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The cross follows the name.
        chip.setIconSize(QSize(11, 11))
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chip.clicked.connect(partial(self._remove, index))
        chip.moved.connect(partial(self._move, index))
        self.setTabOrder(self.adder, chip)
        self.setTabOrder(chip, self.adder)
        self.chips.append(chip)

    def _flow(self) -> None:
        x = y = 0
        high, room = self.adder.sizeHint().height(), self.width()
        for widget in (one for one in (*self.chips, self.adder) if not one.isHidden()):
            wide = min(room, 68 if widget is self.adder else widget.sizeHint().width())
            if x and x + wide > room:
                x, y = 0, y + high + _GAP
            widget.setGeometry(x, y, wide if self._names else room, high)
            x += wide + _GAP
        self.setFixedHeight(y + high)

    def _add(self, name: Any) -> None:
        if self.editor.repeats or name not in self._names:
            self.committed.emit([*self._names, name])

    def _remove(self, index: int) -> None:
        self.committed.emit(self._names[:index] + self._names[index + 1 :])

    def _move(self, index: int, step: int) -> None:
        if 0 <= index + step < len(names := list(self._names)):
            names.insert(index + step, names.pop(index))
            self.chips[index + step].setFocus()
            self.committed.emit(names)
