"""A popup with a search field over a list."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QVBoxLayout, QWidget

from studio.look.theme import Look
from studio.look.widgets import Listing


class Finder(QDialog):
    """The base class of the popups that search a list as the user types."""

    def __init__(self, parent: QWidget, look: Look, columns: int, prompt: str, advice: str) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.search = QLineEdit(placeholderText=prompt)
        self.listing = Listing(columns, advice)
        self.listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet(f"QDialog {{ border: 1px solid {look.theme.accent}; }}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows = QVBoxLayout(self)
        self.rows.addWidget(self.search)
        self.rows.addWidget(self.listing)
        self.search.textChanged.connect(self._refill)
        self.search.returnPressed.connect(self._choose_current)
        self.search.installEventFilter(self)
        self.listing.itemClicked.connect(self._choose_current)
        self._refill()
        self.search.setFocus()

    def fill(self, typed: str) -> None:
        """Adds a row to `listing` for each match."""
        raise NotImplementedError

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        return (
            is_arrow and event.type() == QEvent.Type.KeyPress and QApplication.sendEvent(self.listing, event)
        )

    def _refill(self) -> None:
        self.listing.clear()
        self.fill(self.search.text())
        if first := self.listing.topLevelItem(0):
            self.listing.setCurrentItem(first)

    def _choose_current(self) -> None:
        if (index := self.listing.currentIndex().row()) >= 0:
            self.choose(index)
