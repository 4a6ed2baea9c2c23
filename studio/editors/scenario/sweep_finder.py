"""Chooses the number that a series steps through."""

from collections.abc import Callable

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from runtime.scenarios.knobs import Knob, knobs_of
from studio.look.finder import Finder
from studio.panels.context import Context

_MOST = 300


class SweepFinder(Finder):
    """The search popup for choosing the number that a sweep varies."""

    def __init__(self, parent: QWidget, context: Context, chosen: Callable[[str, Knob | None], None]) -> None:
        self._knobs, self._chosen = knobs_of(context.workspace.project), chosen
        self._names: list[str] = []
        super().__init__(parent, context.look, 2, "Search, as in “guard speed”", "No number matches.")
        self.listing.setColumnWidth(0, 360)
        self.resize(480, 320)

    def fill(self, typed: str) -> None:
        words = typed.casefold().split()
        found = [name for name in self._knobs if all(word in name.casefold() for word in words)]
        self._names = (sorted(found, key=len) if words else ["", *found])[:_MOST]
        for name in self._names:
            knob = self._knobs.get(name)
            value = f"{knob.value:g} {knob.unit}" if knob and knob.value is not None else ""
            QTreeWidgetItem(self.listing, [name or "No sweep", value])

    def choose(self, index: int) -> None:
        name = self._names[index]
        self.close()
        self._chosen(name, self._knobs.get(name))
