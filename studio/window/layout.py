"""How the window's room is shared between its docks."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from behaviours.assets.kinds import TABLE, TREE, folder_of
from runtime.scenarios.assets import SCENARIO
from studio.documents.selection import Subject
from studio.window.docks import Dock

_Area = Qt.DockWidgetArea
_AREAS = {
    "project": _Area.LeftDockWidgetArea,
    "nodes": _Area.LeftDockWidgetArea,
    "blackboard": _Area.RightDockWidgetArea,
    "why": _Area.RightDockWidgetArea,
    "inspector": _Area.RightDockWidgetArea,
    "events": _Area.BottomDockWidgetArea,
    "stats": _Area.BottomDockWidgetArea,
}
_SHORT_FORMS = (TREE.folder, SCENARIO.folder, TABLE.folder)
_LEAST_WHY = 76  # Its title, and what the agent is running.


class DockLayout(QObject):
    """The manager of the sizes of the main window's docks."""

    def __init__(self, window: QMainWindow, docks: Mapping[str, Dock]) -> None:
        super().__init__(window)
        self._window, self._docks = window, docks
        self._lent = 0  # How much of Why's height the inspector has.
        self._usual: int | None = None  # The height of the timeline's dock, while it has grown.
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        for name, area in _AREAS.items():
            window.addDockWidget(area, docks[name])
        window.installEventFilter(self)

    def reset(self) -> None:
        self._lent, self._usual = 0, None
        for name, area in _AREAS.items():
            self._docks[name].setFloating(False)
            self._window.addDockWidget(area, self._docks[name])
            self._docks[name].show()
        width, height = self._window.width(), self._window.height()
        left, right, stats = max(170, width // 9), max(270, width // 5 - 20), max(370, width // 4)
        widths = {"project": left, "inspector": right, "events": width - right - stats, "stats": stats}
        self._resize(widths, Qt.Orientation.Horizontal)
        shares = {"project": 40, "nodes": 40, "blackboard": 25, "why": 25, "inspector": 40}
        heights = {name: height * share // 100 for name, share in shares.items()}
        self._resize(heights | {"events": max(175, height * 2 // 9)})

    def suit(self, subject: Subject | None) -> None:
        """While something with a long form is edited, the inspector takes most of Why's room."""
        why, inspector = self._docks["why"], self._docks["inspector"]
        is_wanted = bool(
            subject and folder_of(subject.file) not in _SHORT_FORMS and "agents" not in subject.place
        )
        if is_wanted == bool(self._lent):
            return
        if not self._is_stacked("why", "inspector"):
            self._lent = 0
            return
        self._settle()
        more = max(why.height() - max(_LEAST_WHY, why.minimumSizeHint().height()), 0) if is_wanted else 0
        change, self._lent = more - self._lent, more
        heights = self._heights("blackboard")
        self._resize(heights | {"why": why.height() - change, "inspector": inspector.height() + change})
        self._settle()

    def make_room(self, panel: QWidget, height: int) -> None:
        """Grows the bottom dock for a panel in it, up to nearly half the window. With 0, it shrinks back."""
        dock = self._docks["events"]
        wanted = min(dock.height() + height - panel.height(), self._window.height() * 9 // 20)
        if wanted > dock.height():
            self._usual = self._usual or dock.height()
            self._resize({"events": wanted})
        elif not height and self._usual:
            self._resize({"events": self._usual})
            self._usual = None
        self._settle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt would give all of a column's new height to its first dock."""
        if isinstance(event, QResizeEvent) and 0 < event.oldSize().height() != event.size().height():
            growth = event.size().height() / event.oldSize().height()
            self._resize({name: round(height * growth) for name, height in self._heights(*_AREAS).items()})
            self._lent = round(self._lent * growth)
        return False

    def _is_stacked(self, *names: str) -> bool:
        docks = [self._docks[name] for name in names]
        return all(dock.isVisible() and not dock.isFloating() and dock.x() == docks[0].x() for dock in docks)

    def _heights(self, *names: str) -> dict[str, int]:
        return {name: self._docks[name].height() for name in names if self._is_stacked(name)}

    def _settle(self) -> None:
        if layout := self._window.layout():
            layout.activate()

    def _resize(self, sizes: Mapping[str, int], direction: Qt.Orientation = Qt.Orientation.Vertical) -> None:
        self._window.resizeDocks([self._docks[name] for name in sizes], list(sizes.values()), direction)
