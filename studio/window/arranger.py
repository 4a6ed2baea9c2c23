"""Puts each panel where the layout, and the user's changes to it, say."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from studio.panels.context import Context
from studio.panels.page import DESIGN, Panel
from studio.window.docks import Dock, FloatingWindow, is_on_a_screen
from studio.window.layout import DOCKS, LAYOUTS, Changes, DockSizes, SavedLayouts

WELCOME = "Welcome"  # A panel that is only ever seen filling the window.


class Arranger(QObject):
    """The owner of where the panels are: docked, floating, filling the window, or hidden."""

    changed = Signal()
    floated = Signal(FloatingWindow)

    def __init__(
        self, window: QMainWindow, context: Context, panels: Sequence[Panel], settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._context, self._settings = window, context, settings
        self.panels = {panel.title: panel for panel in panels}
        self.docks = {name: Dock(name, window) for name in DOCKS}
        self.windows: dict[str, FloatingWindow] = {}
        self.filling = ""  # The panel that has the whole window.
        self.sizes = DockSizes(window, self.docks)
        self._saved = SavedLayouts.read(settings)
        self.layout = self._saved.current if self._saved.current in LAYOUTS else DESIGN
        self.unwanted: set[str] = set()
        self._is_started = False
        self._centre = QSplitter(childrenCollapsible=False)
        window.setCentralWidget(self._centre)
        for panel in panels:
            self._put_home(panel)
        for dock in self.docks.values():
            dock.closed.connect(partial(self._close_dock, dock))
            dock.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.screenRemoved.connect(self.recall_lost)

    @property
    def _changes(self) -> Changes:
        return self._saved.changes.setdefault(self.layout, Changes())

    def start(self) -> None:
        """Once the window has its size."""
        self._is_started = True
        self._restore()

    def close(self) -> None:
        self._remember()
        self._saved.current = self.layout
        self._saved.write(self._settings)
        for window in self.windows.values():
            window.hide()

    def use(self, layout: str) -> None:
        self._switch(layout, self._saved.changes.get(layout, Changes()))

    def reset(self) -> None:
        self._switch(self.layout, Changes())

    def title_of(self, widget: QWidget | None) -> str:
        """Of the panel that holds a widget. A dock's or a window's header counts as the panel's under it."""
        while widget is not None:
            if isinstance(widget, Dock):
                return widget.current
            for title, panel in self.panels.items():
                if widget in (panel.widget, self.windows.get(title)):
                    return title
            widget = widget.parentWidget()
        return ""

    def has(self, title: str) -> bool:
        """Whether the panel is part of the layout, even if behind another."""
        usual = self.layout in self.panels[title].layouts
        return title not in self.unwanted and self._changes.shown.get(title, usual)

    def bring_up(self, widget: QWidget, layout: str = "") -> None:
        """Puts a widget's panel in view: if the layout lacks it, by going to `layout` or by adding it."""
        title = self.title_of(widget)
        if title in self.windows:
            self.windows[title].setWindowState(
                self.windows[title].windowState() & ~Qt.WindowState.WindowMinimized
            )
            self.windows[title].raise_()
        elif not self.panels[title].widget.isVisible():
            if layout and not self.has(title):
                self.use(layout)
            self.show(title)

    def show(self, title: str, is_shown: bool = True) -> None:
        self.fill("")
        self._remember()
        self._changes.shown[title] = is_shown
        if is_shown:
            self._changes.in_front[self.panels[title].dock] = title
        self._rearrange()

    def set_floating(self, title: str, is_floating: bool = True) -> None:
        self.fill("")
        self._remember()
        if is_floating:
            self._changes.floating.setdefault(title, b"")
        else:
            self._changes.floating.pop(title, None)
        self._changes.shown[title] = True
        self._changes.in_front[self.panels[title].dock] = title
        self._rearrange()
        self.panels[title].widget.activateWindow()
        self.focus(title)

    def fill(self, title: str) -> None:
        """Gives a panel the whole window. With "", the others come back."""
        if title != self.filling:
            self._remember()
            self.filling = title
            if title:
                self._changes.in_front[self.panels[title].dock] = title
                self._place()
                self.focus(title)
            else:
                self._restore()

    def focus(self, title: str) -> None:
        """Gives the keys to whatever last had them in a panel."""
        widget = self.panels[title].widget
        (widget.focusWidget() or widget).setFocus()

    def follow_project(self) -> None:
        """Adds and takes away the panels that only some games have."""
        panels = self.panels.values()
        unwanted = {one.title for one in panels if one.is_wanted and not one.is_wanted(self._context)}
        if unwanted != self.unwanted:
            self._remember()
            self.unwanted = unwanted
            self._rearrange()

    def recall_lost(self) -> None:
        """Whatever floats where there is no screen goes back into the main window."""
        for title in [title for title, window in self.windows.items() if not is_on_a_screen(window)]:
            self.set_floating(title, False)
        for dock in self.docks.values():
            if dock.isFloating() and not is_on_a_screen(dock):
                dock.setFloating(False)

    def _switch(self, layout: str, changes: Changes) -> None:
        """The manual stays as it is, since one that is being followed may say to change the layout."""
        self._remember()
        for title in (title for title, panel in self.panels.items() if panel.dock == "help"):
            changes.shown[title] = self.has(title)
            changes.floating.pop(title, None)
            if title in self._changes.floating:
                changes.floating[title] = self._changes.floating[title]
        self.layout, self.filling, self._saved.changes[layout] = layout, "", changes
        self._restore()

    def _remember(self) -> None:
        if not self._is_started:
            return
        changes = self._changes
        changes.floating |= {title: bytes(one.saveGeometry().data()) for title, one in self.windows.items()}
        changes.in_front |= {name: dock.current for name, dock in self.docks.items() if dock.panels}
        if not self.filling:
            changes.docks = bytes(self._window.saveState().data())
            if len(widths := [width for width in self._centre.sizes() if width]) == 2:
                changes.editor_share = widths[0] / sum(widths)

    def _restore(self) -> None:
        if not self._is_started:
            return
        focused, changes = self._window.focusWidget(), self._changes
        self._place()  # First, since the sizes that docks can take depend on what else is there.
        if changes.docks and self.sizes.restore(changes.docks):
            self._rearrange()
        else:
            self.sizes.put_back()
            self._place()
            self.sizes.share_out(LAYOUTS[self.layout])
            self._share_centre()
        for title, window in self.windows.items():
            window.restoreGeometry(changes.floating[title])
        self._keep_focus(focused)

    def _keep_focus(self, focused: QWidget | None) -> None:
        """From a panel that has gone, Qt would pass the keys to the next widget, such as a text field."""
        if focused and focused.isVisible():
            focused.setFocus()
        elif title := next((one.title for one in self._in("centre")[::-1] if one.widget.isVisible()), ""):
            self.focus(title)

    def _rearrange(self) -> None:
        if not self._is_started:
            return
        hidden = [name for name, dock in self.docks.items() if dock.isHidden()]
        focused = self._window.focusWidget()
        self._place()
        self._keep_focus(focused)
        if not self.filling:
            new = tuple(name for name in hidden if not self.docks[name].isHidden())
            self.sizes.share_out(LAYOUTS[self.layout], new)
            self._share_centre()

    def _share_centre(self) -> None:
        share = self._changes.editor_share or LAYOUTS[self.layout].editor_share
        self._centre.setSizes([round(10_000 * share), round(10_000 * (1 - share)), 0])

    def _in(self, dock: str) -> list[Panel]:
        return [panel for panel in self.panels.values() if panel.dock == dock]

    def _place(self) -> None:
        """What goes is hidden before what comes is shown, or the window would grow to hold both."""
        for title in self.panels:
            self._keep_floating(title, title in self._changes.floating and self.has(title))
        visible: dict[QWidget, bool] = {}
        for name, dock in self.docks.items():
            tabs = [one for one in self._in(name) if self.has(one.title) and one.title not in self.windows]
            dock.show_tabs(tabs, self._changes.in_front.get(name, ""))
            has_room = not self.filling or dock.isFloating() or self.panels[self.filling].dock == name
            visible[dock] = bool(tabs) and has_room
        centre = {
            one.widget: one.title == self.filling if self.filling else self.has(one.title)
            for one in self._in("centre")
            if one.title not in self.windows
        }
        visible |= centre | {self._centre: any(centre.values())}
        for widget in sorted(visible, key=visible.__getitem__):
            widget.setVisible(visible[widget])
        self.changed.emit()

    def _keep_floating(self, title: str, is_floating: bool) -> None:
        if is_floating and title not in self.windows:
            window = self.windows[title] = FloatingWindow(self._window, self.panels[title])
            window.restoreGeometry(
                self._changes.floating[title]
            )  # Qt keeps it to the screens that there are.
            window.closed.connect(partial(self._close_window, title))
            self.floated.emit(window)
            if (main := self._window.windowHandle()) and main.isVisible():
                window.show()
            else:  # One that came before the main window would not be kept in front of it.
                QTimer.singleShot(0, window, window.show)
        elif not is_floating and title in self.windows:
            window = self.windows.pop(title)
            self._put_home(self.panels[title])
            window.hide()
            window.deleteLater()

    def _put_home(self, panel: Panel) -> None:
        if panel.dock == "centre":
            before = self._in("centre")[: self._in("centre").index(panel)]
            self._centre.insertWidget(sum(one.title not in self.windows for one in before), panel.widget)
        else:
            self.docks[panel.dock].stack.addWidget(panel.widget)

    def _close_window(self, title: str) -> None:
        """A panel goes back to its dock, if the layout has one for it."""
        if self.layout in self.panels[title].layouts:
            self.set_floating(title, False)
        else:
            self.show(title, False)

    def _close_dock(self, dock: Dock) -> None:
        for panel in dock.panels:
            self.show(panel.title, False)
