"""A popup that finds a node type from a few of its letters, and says what it does."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from behaviours.engine.part import Part
from studio.look.finder import Finder
from studio.look.theme import Look, kind_role
from studio.look.widgets import label

_KINDS = ("composite", "task", "condition", "limit", "loop", "scope", "rating", "modifier", "service")
_FIRST = ("Selector", "Sequence")
_LAST = "behaviours.nodes.btcpp."  # These are mostly for imported trees.
_STARTS, _NO_FIT = 1, 7


def matching(types: Iterable[type[Part]], typed: str) -> dict[type[Part], int]:
    """Best first, with how each fits. Of two names that fit as well, the shorter is the commoner node."""
    found = {
        cls: fit for cls in types if (fit := _fit(cls.__name__, typed, cls.kind, cls.summary())) < _NO_FIT
    }
    ranked = sorted(
        found,
        key=lambda cls: (
            found[cls],
            cls.__module__.startswith(_LAST),
            _KINDS.index(cls.kind),
            cls.__name__ not in _FIRST,
            len(cls.__name__) if typed and found[cls] == _STARTS else 0,
            cls.__name__,
        ),
    )
    return {cls: found[cls] for cls in ranked}


def _fit(name: str, typed: str, kind: str = "", summary: str = "") -> int:
    """0 for the whole name; then its start, capitals, a piece, the kind, the summary, letters in order."""
    wanted, plain = (re.sub("[ _]", "", text.casefold()) for text in (typed, name))
    tests = (
        plain == wanted,
        plain.startswith(wanted),
        "".join(filter(str.isupper, name)).casefold().startswith(wanted),
        wanted in plain,
        kind.startswith(wanted),
        len(wanted) > 3 and f" {typed.strip().casefold()}" in f" {summary.casefold()}",
        bool(kind and re.search(".*?".join(map(re.escape, wanted[:20])), plain)),
    )
    return (*tests, True).index(True)


class _Offer(NamedTuple):
    """One search result: a node type or a subtree, and how well it matches."""

    fit: int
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
    ) -> None:
        """`chosen` gets a type's name; and `subtree`, if it was one of the `subtrees` that was found."""
        self._subtrees = list(subtrees)
        self._types, self._chosen, self._look = list(types), chosen, look
        super().__init__(parent, look, 1, "Type a node's name, or what it does", "No node fits that.")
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
        offers = [self._type_offer(cls, fit) for cls, fit in matching(self._types, typed).items()]
        offers += [self._subtree_offer(name, typed) for name in self._subtrees]
        self._offers = sorted((one for one in offers if one.fit < _NO_FIT), key=lambda one: one.fit)
        for offer in self._offers:
            QTreeWidgetItem(self.listing, [offer.title]).setIcon(0, offer.icon)

    def choose(self, index: int) -> None:
        self.close()
        self._offers[index].take()

    def _type_offer(self, cls: type[Part], fit: int) -> _Offer:
        icon = self._look.icon(cls.icon, kind_role(cls.kind))
        return _Offer(fit, cls.title(), icon, cls.summary(), partial(self._chosen, cls.__name__))

    def _subtree_offer(self, name: str, typed: str) -> _Offer:
        icon, take = self._look.icon("file-tree", "dim"), partial(self._chosen, "RunSubtree", subtree=name)
        return _Offer(_fit(name, typed), f"{name} (subtree)", icon, f"Runs the project's tree {name}.", take)

    def _describe(self) -> None:
        row = self.listing.currentIndex().row()
        self.summary.setText(self._offers[row].summary if row >= 0 else "")
