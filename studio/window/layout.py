"""The three layouts, the room that each gives to the docks, and how changes to them are kept."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec
from PySide6.QtCore import QEvent, QObject, QSettings, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from studio.panels.page import BUILD, DEBUG, DESIGN
from studio.window.docks import Dock


class Layout(NamedTuple):
    """One job's use of the window. Each `Panel` says which layouts show it."""

    title: str
    job: str
    icon: str
    least_left: int  # The left column's width, which on a large screen is a share of the window's.
    left_share: float
    editor_share: float  # Of the centre. The world has the rest.


LAYOUTS = {
    DESIGN: Layout("Design", "design a behaviour", "file-tree", 170, 0.11, 0.64),
    BUILD: Layout("Build", "build a level", "map-outline", 240, 0.14, 0.4),
    DEBUG: Layout("Debug", "debug a run", "bug-outline", 270, 0.18, 0.54),
}
_Area, _Way = Qt.DockWidgetArea, Qt.Orientation
# Down the left side, each with its share of the height.
_LEFT = {"project": 4, "nodes": 4, "level": 4, "palette": 6, "blackboard": 4, "why": 5}
_WIDE = 1650  # In a narrower window the manual goes under the work, and not in a column beside it.
DOCKS = (*_LEFT, "inspector", "help", "events", "stats")


class Changes(msgspec.Struct):
    """What the user has made of one layout. Panels go by their titles."""

    shown: dict[str, bool] = {}
    floating: dict[str, bytes] = {}  # Each one's window, from `saveGeometry`.
    in_front: dict[str, str] = {}  # By dock.
    docks: bytes = b""  # From `saveState`.
    editor_share: float = 0


class SavedLayouts(msgspec.Struct):
    """The `layouts` entry of the studio's settings."""

    format: Literal[1] = 1
    current: str = DESIGN
    changes: dict[str, Changes] = {}

    @classmethod
    def read(cls, settings: QSettings) -> "SavedLayouts":
        try:
            return msgspec.json.decode(str(settings.value("layouts", "{}")), type=cls)
        except msgspec.DecodeError:
            return cls()

    def write(self, settings: QSettings) -> None:
        settings.setValue("layouts", msgspec.json.encode(self).decode())


class DockSizes(QObject):
    """The manager of the places and sizes of the main window's docks."""

    def __init__(self, window: QMainWindow, docks: Mapping[str, Dock]) -> None:
        super().__init__(window)
        self._window, self._docks = window, docks
        self._usual: int | None = None  # The height of the timeline's dock, while it has grown.
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.installEventFilter(self)
        self.put_back()

    def put_back(self) -> None:
        """Every dock goes to its usual place."""
        self._usual = None
        for name, dock in self._docks.items():
            dock.setFloating(False)
            if name in _LEFT:
                self._window.addDockWidget(_Area.LeftDockWidgetArea, dock)
            else:
                is_right = name == "inspector" or (name == "help" and self._window.width() >= _WIDE)
                area = _Area.RightDockWidgetArea if is_right else _Area.BottomDockWidgetArea
                self._window.addDockWidget(area, dock, _Way.Horizontal)

    def restore(self, state: bytes) -> bool:
        """Twice, since a panel's least height can depend on its width, which the first time puts right."""
        self._window.restoreState(state)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return self._window.restoreState(state)

    def share_out(self, layout: Layout, names: tuple[str, ...] = DOCKS) -> None:
        """Gives these docks their usual sizes, and with them the others of their row or column."""
        width, height = self._window.width(), self._window.height()
        self._settle()
        right = {"inspector": max(290, round(width * 0.18)), "help": max(330, round(width * 0.22))}
        stats = max(370, width // 4)
        if not _LEFT.keys().isdisjoint(names):
            left = max(layout.least_left, round(width * layout.left_share))
            self._resize(dict.fromkeys(_LEFT, left), _Way.Horizontal)
        below = {name for name in ("events", "stats", "help") if self._is_below(self._docks[name])}
        if "inspector" in names or ("help" in names and "help" not in below):
            self._resize({name: size for name, size in right.items() if name not in below}, _Way.Horizontal)
        if not below.isdisjoint(names):
            rest = width - right["inspector"] - stats
            self._resize({name: stats if name == "stats" else rest for name in below}, _Way.Horizontal)
            self._resize(dict.fromkeys(below, height // 3 if "help" in below else max(175, height * 2 // 9)))
        if not _LEFT.keys().isdisjoint(names):  # Last, since the bottom row takes from this column.
            shown = {name: share for name, share in _LEFT.items() if not self._docks[name].isHidden()}
            room = sum(self._docks[name].height() for name in shown)
            self._resize({name: room * share // sum(shown.values()) for name, share in shown.items()})

    def _is_below(self, dock: Dock) -> bool:
        return not dock.isHidden() and self._window.dockWidgetArea(dock) == _Area.BottomDockWidgetArea

    def make_room(self, panel: QWidget, height: int) -> None:
        """Grows the bottom dock for a panel in it, up to nearly half the window. With 0, it shrinks back."""
        dock = self._docks["events"]
        if not dock.isAncestorOf(panel):
            return
        wanted = min(dock.height() + height - panel.height(), self._window.height() * 9 // 20)
        if wanted > dock.height():
            self._usual = self._usual or dock.height()
            self._resize({"events": wanted})
        elif not height and self._usual:
            self._resize({"events": self._usual})
            self._usual = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt would give all of a column's new height to its first dock."""
        if isinstance(event, QResizeEvent) and 0 < event.oldSize().height() != event.size().height():
            growth = event.size().height() / event.oldSize().height()
            self._resize({name: round(dock.height() * growth) for name, dock in self._docks.items()})
        return False

    def _settle(self) -> None:
        if layout := self._window.layout():
            layout.activate()

    def _resize(self, sizes: Mapping[str, int], direction: Qt.Orientation = _Way.Vertical) -> None:
        docks = {self._docks[name]: size for name, size in sizes.items()}
        docked = [dock for dock in docks if not dock.isHidden() and not dock.isFloating()]
        self._window.resizeDocks(docked, [docks[dock] for dock in docked], direction)
        self._settle()
