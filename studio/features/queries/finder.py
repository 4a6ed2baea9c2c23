"""A popup that finds a query's test from a few of its letters."""

from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from behaviours.assets.wording import titled
from runtime.features.queries.document import point_test_types
from studio.look.finder import Finder
from studio.look.widgets import tip
from studio.panels.context import Context


class PointTestFinder(Finder):
    """The search popup for choosing a test to add to a query."""

    def __init__(self, parent: QWidget, context: Context, at: QPoint, chosen: Callable[[str], None]) -> None:
        self._chosen, self._kinds = chosen, point_test_types(context.workspace.project)
        super().__init__(parent, context.look, 1, "Type part of a test's name", "No test has that name.")
        self.resize(240, 200)
        self.move(at)

    def fill(self, typed: str) -> None:
        self._listed = [name for name in self._kinds if typed.strip().casefold() in titled(name).casefold()]
        for name in self._listed:
            QTreeWidgetItem(self.listing, [titled(name)]).setToolTip(0, tip(self._kinds[name].summary()))

    def choose(self, index: int) -> None:
        self.close()
        self._chosen(self._listed[index])
