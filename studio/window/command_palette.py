"""Finds any action by typing part of its name."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from studio.look.finder import Finder
from studio.look.theme import Look
from studio.panels.actions import Action


class CommandPalette(Finder):
    """The search popup that runs any action by its name."""

    def __init__(self, parent: QWidget, look: Look, actions: Sequence[tuple[str, Action]]) -> None:
        self._look, self._all = look, actions
        super().__init__(parent, look, 2, "Type a command", "No command has that name.")
        self.listing.setColumnWidth(0, 330)
        self.resize(600, 360)
        self.move(parent.mapToGlobal(parent.rect().center()).x() - 300, parent.geometry().top() + 70)

    def fill(self, typed: str) -> None:
        self._listed: list[Action] = []
        for menu, action in self._all:
            name = f"{menu} › {action.title}"
            if all(word in name.casefold() for word in typed.casefold().split()):
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                item = QTreeWidgetItem(self.listing, [name, action.reason or keys])
                item.setForeground(0, self._look.colour("faint" if action.reason else "text"))
                item.setForeground(1, self._look.colour("dim"))
                self._listed.append(action)

    def choose(self, index: int) -> None:
        if (action := self._listed[index]).isEnabled():
            self.close()
            action.trigger()
