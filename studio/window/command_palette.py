"""Finds any action by typing part of its name."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from studio.look.theme import Look
from studio.look.widgets import Listing
from studio.window.actions import Action


class CommandPalette(QDialog):
    def __init__(self, parent: QWidget, look: Look, actions: Sequence[tuple[str, Action]]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._look = look
        self._all = actions
        self._listed: list[Action] = []
        self.search = QLineEdit(placeholderText="Type a command")
        self.listing = Listing(2, "No command has that name.")
        self.listing.setColumnWidth(0, 330)
        self.listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet(f"QDialog {{ border: 1px solid {look.theme.accent}; }}")
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.listing)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._run)
        self.search.installEventFilter(self)
        self.listing.itemClicked.connect(self._run)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(600, 360)
        self.move(parent.mapToGlobal(parent.rect().center()).x() - 300, parent.geometry().top() + 70)
        self._fill()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.listing, event)
        return False

    def _fill(self) -> None:
        wanted = self.search.text().casefold().split()
        self.listing.clear()
        self._listed = []
        for menu, action in self._all:
            name = f"{menu} › {action.title}"
            if all(word in name.casefold() for word in wanted):
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                item = QTreeWidgetItem(self.listing, [name, action.reason or keys])
                item.setForeground(0, self._look.colour("faint" if action.reason else "text"))
                item.setForeground(1, self._look.colour("dim"))
                self._listed.append(action)
        if first := self.listing.topLevelItem(0):
            self.listing.setCurrentItem(first)

    def _run(self) -> None:
        index = self.listing.currentIndex().row()
        if index >= 0 and (action := self._listed[index]).isEnabled():
            self.close()
            action.trigger()
