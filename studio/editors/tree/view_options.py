"""How the tree editor shows its tree: which views, in what arrangement, and whether they follow the run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal

from studio.editors.tree.layout import ARRANGEMENTS
from studio.panels.actions import Action, Groups, Submenu

# Each setting's values, the default first.
_CHOICES = {"view": ("graph", "outline", "both"), "arrangement": ("", *ARRANGEMENTS), "follow": ("on", "off")}
_VIEWS = {
    "graph": ("Tree as a graph", "Ctrl+Shift+G", "sitemap-outline"),
    "outline": ("Tree as an outline", "Ctrl+Shift+O", "format-list-bulleted"),
    "both": ("Tree as both, side by side", "Ctrl+Shift+B", "view-split-vertical"),
}
_ARRANGEMENTS = {
    "": "Arrange the graph to suit its room",
    "columns": "Arrange a column to a branch",
    "rows": "Arrange a row to a level",
    "wrapped": "Arrange as a wrapped list",
}


class ViewOptions(QObject):
    """The tree editor's remembered settings, and the actions that change them."""

    changed = Signal(str)  # Which.

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        stored = {name: str(settings.value(f"tree {name}")) for name in _CHOICES}
        self._values = {
            name: one if one in _CHOICES[name] else _CHOICES[name][0] for name, one in stored.items()
        }
        self.buttons = {
            f"tree {view}": Action(
                self, title, partial(self._show, view), [key], (icon, "text"), on=self._is("view", view)
            )
            for view, (title, key, icon) in _VIEWS.items()
        }
        self.buttons["follow"] = Action(
            self,
            "Follow the running branch",
            lambda: self.set("follow", "off" if self["follow"] == "on" else "on"),
            ["Ctrl+Shift+L"],
            ("crosshairs-gps", "text"),
            on=self._is("follow", "on"),
        )
        arranging = {
            f"arrange {name or 'to suit'}": Action(
                self,
                title,
                partial(self.set, "arrangement", name),
                why_not=self._why_no_graph,
                on=self._is("arrangement", name),
            )
            for name, title in _ARRANGEMENTS.items()
        }
        self.menu: Groups = [self.buttons, Submenu("Arrange the graph", arranging)]

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def set(self, name: str, value: str) -> None:
        self._values[name] = value
        self._settings.setValue(f"tree {name}", value)
        self.changed.emit(name)

    def _show(self, view: str) -> None:
        """Asking again for the view that is shown goes back to the graph."""
        self.set("view", "graph" if view == self["view"] else view)

    def _is(self, name: str, value: str) -> Callable[[], bool]:
        return lambda: self[name] == value

    def _why_no_graph(self) -> str:
        return "only the outline is shown" if self["view"] == "outline" else ""
