"""A dock whose title bar is a row of tabs. It is dragged by the empty part of that row."""

from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QDockWidget, QStackedWidget, QToolButton, QWidget

from studio.look.widgets import header, tab_bar


class Dock(QDockWidget):
    """A dockable group of panels, with their tabs as its title bar."""

    def __init__(self, pages: dict[str, QWidget]) -> None:
        title = " and ".join(pages) if len(pages) < 3 else ", ".join(pages)
        super().__init__(title)
        self.setObjectName(next(iter(pages)))
        self.tabs = tab_bar(*pages)
        self.tabs.setUsesScrollButtons(False)
        self._pages = QStackedWidget()
        self._pages.setObjectName("body")
        for page in pages.values():
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self._close = QToolButton()
        self._close.setText("✕")
        self._close.setToolTip("Close; the View menu brings it back")
        self._close.clicked.connect(self.close)
        self.setTitleBarWidget(header(self.tabs, None, self._close))
        self.setWidget(self._pages)
        self.topLevelChanged.connect(self._show_floating)
        self._show_floating(False)

    def _show_floating(self, floating: bool) -> None:
        self._close.setVisible(floating)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # Its margin is then a frame, which sets it off from what is behind.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.PlaceholderText))

    def keep_page(self, title: str, page: QWidget, is_wanted: bool) -> None:
        """Adds or takes away a page that only some projects have."""
        index = self._pages.indexOf(page)
        if is_wanted and index < 0:
            self._pages.addWidget(page)
            self.tabs.addTab(title)
        elif index >= 0 and not is_wanted:
            self._pages.removeWidget(page)
            self.tabs.removeTab(index)

    def bring_up(self, page: QWidget) -> None:
        self.show()
        self.raise_()
        self.tabs.setCurrentIndex(self._pages.indexOf(page))
