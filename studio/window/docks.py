"""A dock whose title bar is a row of tabs. It is dragged by the empty part of that row."""

from PySide6.QtWidgets import QDockWidget, QStackedWidget, QWidget

from studio.look.widgets import header, tab_bar


class Dock(QDockWidget):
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
        self.setTitleBarWidget(header(self.tabs, None))
        self.setWidget(self._pages)

    def bring_up(self, page: QWidget) -> None:
        self.show()
        self.raise_()
        self.tabs.setCurrentIndex(self._pages.indexOf(page))
