"""A popup that finds a node type from its name or a word for its job, and says what it does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from behaviours.engine.part import Part
from studio.editors.tree.node_search import Found, matching, nothing_fits
from studio.look.finder import Finder
from studio.look.theme import Look, kind_role
from studio.look.widgets import label


class _Offer(NamedTuple):
    """One search result: a node type or a subtree."""

    title: str
    icon: QIcon
    summary: str
    take: Callable[[], None]


class QuickAdd(Finder):
    """The search popup for choosing a node type or a subtree."""

    def __init__(
        self,
        parent: QWidget,
        look: Look,
        at: QPoint,
        types: Iterable[type[Part]],
        chosen: Callable[..., None],
        subtrees: Iterable[str] = (),
        add_state: Callable[[], None] | None = None,
    ) -> None:
        """`chosen` gets a type's name; and `subtree`, if it was one of the `subtrees` that was found."""
        self._subtrees, self._add_state = list(subtrees), add_state
        self._types, self._chosen, self._look = list(types), chosen, look
        super().__init__(parent, look, 1, "Type a node's name, or what it does", "")
        self.summary = label(tone="dim", wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 4)
        self.rows.addWidget(self.summary)
        self.listing.currentItemChanged.connect(self._describe)
        self._describe()
        self.resize(290, 330)
        room = parent.screen().availableGeometry()
        self.move(min(at.x(), room.right() - self.width()), min(at.y(), room.bottom() - self.height()))

    def fill(self, typed: str) -> None:
        self._offers = [self._offer(found) for found in matching(self._types, typed, self._subtrees)]
        if self._add_state and any(
            words.startswith(typed.strip().casefold()) for words in ("state", "new state")
        ):
            icon = self._look.icon("shape-rectangle-plus", "dim")
            self._offers.insert(
                0, _Offer("State", icon, "An empty state. Open it to add nodes.", self._add_state)
            )
        self.listing.advice = nothing_fits(typed)
        for offer in self._offers:
            QTreeWidgetItem(self.listing, [offer.title]).setIcon(0, offer.icon)

    def choose(self, index: int) -> None:
        self.close()
        self._offers[index].take()

    def _offer(self, found: Found) -> _Offer:
        if isinstance(found, str):
            icon, take = (
                self._look.icon("file-tree", "dim"),
                partial(self._chosen, "RunSubtree", subtree=found),
            )
            return _Offer(f"{found} (subtree)", icon, f"Runs the project's tree {found}.", take)
        icon = self._look.icon(found.icon, kind_role(found.kind))
        return _Offer(found.title(), icon, found.summary(), partial(self._chosen, found.__name__))

    def _describe(self) -> None:
        row = self.listing.currentIndex().row()
        self.summary.setText(self._offers[row].summary if row >= 0 else "")
