"""The frames that hold panels: a dock with a row of tabs, and a window of one panel's own."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QDockWidget, QStackedWidget, QWidget

from studio.look.widgets import column, header, tab_bar
from studio.panels.page import Panel


class Dock(QDockWidget):
    """A dockable group of panels. Their tabs are its title bar, by whose empty part it is dragged."""

    closed = Signal()

    def __init__(self, name: str, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName(name)
        self.panels: list[Panel] = []
        self.tabs = tab_bar()
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.stack = QStackedWidget()
        self.stack.setObjectName("body")
        self.tabs.currentChanged.connect(self._show_current)
        self.setTitleBarWidget(header(self.tabs, None))
        self.setWidget(self.stack)
        self.toggleViewAction().setVisible(False)

    @property
    def current(self) -> str:
        """The title of the panel in front."""
        return self.panels[self.tabs.currentIndex()].title if self.panels else ""

    def show_tabs(self, panels: Sequence[Panel], current: str) -> None:
        with QSignalBlocker(self.tabs):
            if panels != self.panels:
                self.panels = list(panels)
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for panel in panels:
                    self.tabs.addTab(panel.title)
                self.setWindowTitle(", ".join(panel.title for panel in panels))
            titles = [panel.title for panel in panels]
            self.tabs.setCurrentIndex(titles.index(current) if current in titles else 0)
        self._show_current()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # Its margin is then a frame, which sets it off from what is behind.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.PlaceholderText))

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()

    def _show_current(self) -> None:
        if self.panels:
            self.stack.setCurrentWidget(self.panels[self.tabs.currentIndex()].widget)


class FloatingWindow(QWidget):
    """A window that holds one panel, as for a second screen."""

    closed = Signal()

    def __init__(self, window: QWidget, panel: Panel) -> None:
        is_large = panel.dock in ("centre", "help")
        # A tool window stays in front. On one screen, a click in the main window would otherwise lose it.
        super().__init__(window, Qt.WindowType.Window if is_large else Qt.WindowType.Tool)
        self.setWindowTitle(f"{panel.title} – Skulk")
        self.setObjectName("body")
        size = window.size() * 0.8
        self.resize(size if is_large else panel.widget.size().expandedTo(QSize(480, 420)).boundedTo(size))
        self.header = header(tab_bar(panel.title), None)
        column(self, self.header, panel.widget).setStretch(1, 1)
        self.header.setVisible(panel.dock != "centre")  # Those have headers of their own.
        panel.widget.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


def is_on_a_screen(window: QWidget) -> bool:
    """Whether enough of its top edge is there to drag it by."""
    top = window.frameGeometry()
    top.setHeight(30)
    return any(screen.geometry().intersected(top).width() >= 60 for screen in QGuiApplication.screens())
