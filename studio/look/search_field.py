"""A field that narrows a list."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItemIterator

_Flag = QTreeWidgetItemIterator.IteratorFlag
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Return: 0, Qt.Key.Key_Enter: 0}


class SearchField(QLineEdit):
    """A search field from which the arrows move through a list, and Enter takes a row. Escape clears it."""

    def __init__(self, prompt: str, listing: QTreeWidget) -> None:
        super().__init__(placeholderText=prompt, clearButtonEnabled=True)
        self.setAccessibleName(prompt)
        self._listing = listing
        self.textChanged.connect(listing.clearSelection)

    @property
    def words(self) -> list[str]:
        return self.text().lower().split()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, listing = event.key(), self._listing
        if key in _STEPS:
            rows, walk = [], QTreeWidgetItemIterator(listing, _Flag.NotHidden | _Flag.Selectable)
            while row := walk.value():
                rows.append(row)
                walk += 1
            now = next((index for index, row in enumerate(rows) if row.isSelected()), None)
            if rows:
                row = rows[0 if now is None else min(max(now + _STEPS[key], 0), len(rows) - 1)]
                listing.setCurrentItem(row)
                if not _STEPS[key]:
                    listing.itemActivated.emit(row, 0)
        elif key == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)
