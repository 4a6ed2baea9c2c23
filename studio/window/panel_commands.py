"""The commands on layouts and on the panel in use, and the button in each header that offers them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QMenu, QToolButton, QWidget

from studio.look.widgets import chip
from studio.panels.actions import Action, Groups, Submenu
from studio.window.arranger import WELCOME, Arranger
from studio.window.docks import FloatingWindow
from studio.window.layout import LAYOUTS


class PanelCommands(QObject):
    """The commands that act on the panel in use, which is the last to have been clicked or given the keys."""

    def __init__(self, window: QMainWindow, arranger: Arranger, headed: list[QWidget]) -> None:
        """`headed` are the centre's widgets, which have headers of their own."""
        super().__init__(window)
        self._window, self._arranger = window, arranger
        self._last = ""
        self.menu = QMenu(window, toolTipsVisible=True)
        self._back_buttons: list[QToolButton] = []
        self._headed = headed
        for dock in arranger.docks.values():
            dock.tabs.tabBarClicked.connect(partial(self._note_tab, dock.objectName()))
            dock.tabs.tabBarDoubleClicked.connect(self.toggle_fill)
        arranger.floated.connect(self._adopt)
        arranger.changed.connect(self._show_back_buttons)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._note_focus)

    @property
    def in_use(self) -> str:
        """Its title."""
        panels = self._arranger.panels
        titles = (self._last, self._arranger.title_of(self._window.focusWidget()), *panels)
        return next((title for title in titles if title and panels[title].widget.isVisible()), "")

    def add_buttons(self, help_action: Action) -> None:
        """Once the headers have all else that goes in them."""
        self.menu.addAction(help_action)
        for widget in self._headed:
            self._add_buttons(widget.findChild(QFrame, "header"))
        for dock in self._arranger.docks.values():
            self._add_buttons(dock.titleBarWidget())

    def watch_clicks(self, window: QWidget) -> None:
        """Many panels take no keys when they are clicked, so that steering goes on."""
        window.createWinId()  # `winId` would make every dock a native window, whose clicks are its own.
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            assert isinstance(watched, QWindow)
            if window := QWidget.find(watched.winId()):
                self.note(window.childAt(event.position().toPoint()))
        return False

    def note(self, widget: QWidget | None) -> None:
        self._last = self._arranger.title_of(widget) or self._last

    def toggle_fill(self) -> None:
        arranger, title = self._arranger, self.in_use
        own = arranger.panels[title].widget.window() if title else self._window
        if own is not self._window:
            (own.showNormal if own.isMaximized() else own.showMaximized)()
        else:
            arranger.fill("" if arranger.filling else title)
            self._last = title

    def groups(self) -> Groups:
        arranger, action = self._arranger, partial(Action, self._window)

        def layout(name: str, number: int) -> Action:
            own = LAYOUTS[name]
            made = action(
                f"{own.title} layout: {own.job}",
                partial(arranger.use, name),
                [f"Alt+{number}"],
                (own.icon, "text"),
                on=lambda: arranger.layout == name,
            )
            made.setIconText(own.title)
            return made

        def switch(title: str) -> Action:
            return action(
                f"{title} panel",
                lambda: arranger.show(title, not arranger.has(title)),
                why_not=lambda: "this game has no use for it" if title in arranger.unwanted else "",
                on=lambda: arranger.has(title),
            )

        def why_none() -> str:
            return "" if self.in_use not in ("", WELCOME) else "no panel is open"

        on_panel = {
            "fill": action(
                lambda: (
                    "Bring the other panels back" if arranger.filling else "Fill the window with this panel"
                ),
                self.toggle_fill,
                ["Shift+Space", "Ctrl+Shift+Space"],  # The second is for where the first would be typed.
                why_not=why_none,
            ),
            "float": action(
                "Float this panel, or dock it",
                lambda: arranger.set_floating(self.in_use, self.in_use not in arranger.windows),
                ["Ctrl+Shift+D"],
                why_not=why_none,
            ),
            "close_panel": action(
                "Close this panel",
                lambda: arranger.show(self.in_use, False),
                ["Ctrl+Shift+W"],
                why_not=why_none,
            ),
        }
        self.menu.addActions(list(on_panel.values()))
        layouts = {f"layout {name}": layout(name, number) for number, name in enumerate(LAYOUTS, 1)}
        return [
            layouts | {"reset": action("Reset this layout", arranger.reset, ["Alt+0"])},
            on_panel,
            Submenu(
                "Panels",
                {f"panel {title}": switch(title) for title in sorted({*arranger.panels} - {WELCOME})},
            ),
        ]

    def _add_buttons(self, header: QWidget | None) -> None:
        row = header.layout() if header else None
        assert header is not None and row is not None
        more = chip("⋮", hint="Fill the window, float, close or get help")
        more.setAccessibleName("Panel menu")
        more.setObjectName("panel_menu")
        more.clicked.connect(partial(self._show_menu, more))
        if not isinstance(header.window(), FloatingWindow):
            back = chip("Show all panels", hint="Bring the other panels back (Shift+Space)")
            back.setObjectName("back")
            back.setMinimumWidth(1)  # Or the window would grow for it, as the other panels come back.
            back.clicked.connect(partial(self._arranger.fill, ""))
            row.addWidget(back)
            back.hide()
            self._back_buttons.append(back)
        row.addWidget(more)

    def _show_menu(self, button: QToolButton) -> None:
        self.note(button)
        self.menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _show_back_buttons(self) -> None:
        for button in self._back_buttons:
            button.setVisible(bool(self._arranger.filling) and button.window() is self._window)

    def _adopt(self, window: FloatingWindow) -> None:
        self._add_buttons(window.header)
        self.watch_clicks(window)

    def _note_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self.note(new)

    def _note_tab(self, dock: str, index: int) -> None:
        if index >= 0:
            self._last = self._arranger.docks[dock].panels[index].title
