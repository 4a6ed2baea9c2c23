"""The way back from an open machine or state to the tree that holds it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from behaviours.assets.library import asset_name
from behaviours.trees.catalog import part_title
from behaviours.trees.document import part_ids
from runtime.project.project import Project
from studio.documents import machines
from studio.documents.changes import value_at
from studio.documents.tree_edits import place_of
from studio.look.widgets import chip, label, no_mnemonic, tip


class Crumb(NamedTuple):
    """A tree, or a machine or state in it, that can be shown by itself."""

    title: str
    file: str
    scope: str = ""


def crumbs_to(project: Project, file: str, part: str) -> list[Crumb]:
    """The tree, and each machine and state from its root down to that part."""
    tree, crumbs = project.documents.get(file, {}), [Crumb(asset_name(file), file)]
    place = (place_of(tree, part) if part else None) or ()
    for at in (place[:length] for length in range(1, len(place) + 1)):
        if at in part_ids(tree) and (
            machines.is_machine(node := value_at(tree, at)) or machines.is_state(tree, at)
        ):
            crumbs.append(Crumb(part_title(node, project.catalog), file, part_ids(tree)[at]))
    return crumbs


class Breadcrumbs(QWidget):
    """The row of buttons, one for each crumb. In a narrow panel the earlier ones are cut short."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.crumbs: list[Crumb] = []
        self.buttons: list[QToolButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_crumbs(self, crumbs: Sequence[Crumb]) -> None:
        if self.crumbs == list(crumbs):
            return
        self.crumbs, self.buttons = list(crumbs), []
        while item := self._row.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        for crumb in crumbs[:-1]:
            button = chip(no_mnemonic(crumb.title), hint=tip(f"Back to {crumb.title}"))
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.setMinimumWidth(28)
            button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            button.clicked.connect(partial(self._choose, crumb))
            self.buttons.append(button)
            self._row.addWidget(button)
            self._row.addWidget(label("›", "dim"))
        self._row.addSpacing(6)
        self._row.addWidget(label(crumbs[-1].title, bold=True), 1)

    def _choose(self, crumb: Crumb) -> None:
        self.chosen.emit(crumb)
