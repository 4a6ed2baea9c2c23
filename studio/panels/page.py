"""How a panel says where in the window it belongs."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from studio.panels.actions import Groups
from studio.panels.context import Context

DESIGN, BUILD, DEBUG = EVERY_LAYOUT = ("design", "build", "debug")
# The first six are down the left side. Panels that name the same dock are its tabs; those in the centre stand
# side by side.
DockName = Literal[
    "project",
    "nodes",
    "level",
    "palette",
    "blackboard",
    "why",
    "inspector",
    "help",
    "events",
    "stats",
    "centre",
]


class Panel(NamedTuple):
    """A widget of the main window, and where it belongs. The user can show it in other layouts too."""

    title: str
    widget: QWidget
    dock: DockName
    layouts: tuple[str, ...]
    manual: str = "studio.md"  # The page, and perhaps the heading, that F1 opens.
    is_wanted: Callable[[Context], bool] | None = None  # For one that only some games have.


class PageWithMenus(QWidget):
    """The base of a feature's panel that has actions in the window's menus."""

    wanted = Signal()  # It asks to be put in view.

    def make_menus(self) -> dict[str, Groups]:
        """Its actions, by the title of their menu. It is called once."""
        raise NotImplementedError


class Page(NamedTuple):
    """A feature's `Panel`, which it lists in `panels.PAGES`. By default it is beside the blackboard."""

    title: str
    make: Callable[[Context], QWidget]
    is_wanted: Callable[[Context], bool] | None = None
    dock: DockName = "blackboard"
    layouts: tuple[str, ...] = (DEBUG,)
    manual: str = "debugger.md"

    def panel(self, context: Context) -> Panel:
        return Panel(self.title, self.make(context), self.dock, self.layouts, self.manual, self.is_wanted)
