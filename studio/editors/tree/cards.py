"""What the canvas shows for each node. It is read from the raw document, so a broken tree shows too."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QRectF

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.engine.clock import give_or_take
from behaviours.engine.pausing import give_way
from behaviours.engine.transitions import TransitionBase
from behaviours.trees.catalog import Catalog, part_title
from behaviours.trees.document import members, part_ids
from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.documents.machines import MACHINE, TRANSITIONS

WIDTH = 176.0
ROW = 14.0
START = "●"
_LETTERS_ACROSS = 24
_MOST_ROWS = 4
_SEEN_THROUGH = ("Selector", "RandomSelector", "UtilitySelector", "RunSubtree", "Slot")
_ABORTS = {
    "none": "tested on entry",
    "self": "aborts self",
    "lower_priority": "aborts lower priority",
    "both": "aborts both",
}


@dataclass(frozen=True)
class CardLine:
    """The strip of a card that stands for one node, decorator or service."""

    key: str  # Its id, after those of the subtree uses that are open above it.
    file: str
    part: str
    place: Place = field(compare=False)  # A line that has only moved looks the same.
    type: str
    kind: str
    icon: str
    title: str
    detail: str
    summary: str = ""
    subtree: str = ""
    slot: str = ""
    aborts: str = "none"
    comment: str = ""
    disabled: bool = False
    to: str = ""  # For a transition, the id of its state, and what makes it hold.
    reason: str = ""

    @property
    def is_node(self) -> bool:
        return self.kind in ("task", "composite", "unknown")

    def moved_to(self, place: Place) -> "CardLine":
        """A copy that keeps its wrapping. One edit can move thousands, and `replace` is slow."""
        twin = object.__new__(CardLine)
        vars(twin).update(vars(self), place=place)
        return twin

    @cached_property
    def wrapped(self) -> list[str]:
        """Its settings, which can be a long expression: a node's detail, or a decorator's title."""
        text = self.detail if self.is_node else self.title
        if len(text) <= _LETTERS_ACROSS:
            return [text]
        rows = textwrap.wrap(
            text.replace("(", "( "), _LETTERS_ACROSS + 1, max_lines=_MOST_ROWS, placeholder=" …"
        )
        return [row.replace("( ", "(") for row in rows] or [""]

    @cached_property
    def height(self) -> float:
        more = ROW * (len(self.wrapped) - 1)
        if self.is_node:
            return more + (42.0 if self.detail or self.kind == "task" else 32.0)
        return more + (34.0 if self.detail else 24.0)


Strips = list[tuple[CardLine, QRectF]]  # Where each line is on a card.


@dataclass(slots=True, eq=False)
class Card:
    """One node as the canvas shows it, with its decorators, services, children and position."""

    node: CardLine
    lines: list[CardLine]  # Decorators, then the node, then services.
    priority: int
    children: list["Card"] = field(default_factory=list)
    parent: "Card | None" = field(default=None, repr=False)
    hidden: int = 0  # How many children it has folded away.
    is_off: bool = False  # It does not run: it, or something above it, is disabled or a draft.
    comment: Sequence[str] = ()
    full_height: float = 0.0
    width: float = WIDTH  # This and what follows, down to `extent`, are as the graph last laid it out.
    height: float = 0.0
    cut: int = 0  # How many nodes beneath it are left out, as the graph is zoomed so far out.
    x: float = 0.0
    y: float = 0.0
    stacked: bool = False  # Its children are listed beneath it, not spread in a row.
    trunk: float = 0.0  # In a list, how far above it its wire leaves that of the card before.
    laid: tuple[object, ...] = ()  # Where and how its branch was last laid out.
    extent: tuple[float, float] = (0.0, 0.0)  # The right and bottom edges of its branch.
    is_open: bool = False  # Its first child is the root of another tree.
    is_dependent: bool = False  # It, or a card beneath it, shows an open subtree or another state's name.
    is_state: bool = False

    def __post_init__(self) -> None:
        lines, remark = self.lines, self.node.comment
        if remark:
            self.comment = textwrap.wrap(remark, _LETTERS_ACROSS + 2, max_lines=_MOST_ROWS, placeholder=" …")
        self.full_height = self.node.height + (ROW * len(self.comment) + 6 if self.comment else 0)
        if len(lines) > 1:
            self.full_height += sum(line.height for line in lines if line is not self.node)
            self.full_height += sum(3 for end in (lines[0], lines[-1]) if end is not self.node)

    def looks_like(self, other: "Card") -> bool:
        marks = self.number, self.hidden, self.is_off
        return marks == (other.number, other.hidden, other.is_off) and self.lines == other.lines

    @property
    def number(self) -> str:
        """Its priority. States have none, so they have a mark, which is filled for the start."""
        if self.is_state:
            return START if self.priority == 1 else "○"
        return str(self.priority) if self.priority else ""

    @property
    def box(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)

    def reaches(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether it, or its own stretch of the wire that leads to it, may be within those edges."""
        x, y, far, parent = self.x, self.y, self.x + self.width, self.parent
        if y + self.height < top:
            return False
        if parent and parent.stacked and y - self.trunk > parent.y + parent.height + 0.5:
            y -= self.trunk
        elif parent:
            x, y, far = min(x, parent.x), parent.y, max(far, parent.x + parent.width)
        return y <= bottom and x <= right and far >= left

    def path(self) -> list["Card"]:
        """From the top of its tree or draft down to itself."""
        return [*self.parent.path(), self] if self.parent else [self]

    def branch(self, uncut: bool = False) -> list["Card"]:
        """This card and all beneath it, in reading order; or only those that the graph shows."""
        found, waiting = [], [self]
        while waiting:
            found.append(card := waiting.pop())
            if card.children and not (uncut and card.cut):
                waiting += reversed(card.children)
        return found


# Each card by its key, with the node that it was read from. An edit leaves most branches the same objects.
KnownCards = dict[str, tuple[Document, Card]]


def cards_of(
    project: Project,
    file: str,
    opened: Collection[str] = (),
    known: KnownCards | None = None,
    slot_trees: Mapping[str, str] | None = None,
    top: Place = ("root",),
) -> list[Card]:
    """The root, or the node at `top` as if it were that, and then each other draft.

    `opened` has the keys of the subtree uses and slots that are shown in place, and `slot_trees` the tree in
    each slot. `known` must be emptied when `opened` or the node at `top` changes.
    """
    tree = project.documents.get(file, {})
    reader = _Reader(project, opened, slot_trees or {}, {} if known is None else known, "", (file,))
    root, drafts = value_at(tree, top), members(tree, "drafts")
    if isinstance(root, dict) and root.get("folded") and (len(top) > 1 or root.get("type") == MACHINE):
        root = root | {"folded": False}
    tops = [reader.card(root, top, None)] if isinstance(root, dict) else []
    return tops + [reader.card(one, ("drafts", at), None) for at, one in drafts if top[:2] != ("drafts", at)]


_READ_AHEAD: list[tuple[Document, Catalog, KnownCards]] = []  # At most one.


def read_ahead(project: Project, file: str) -> None:
    """Reads the cards of a tree that is about to be shown, so that this can be done in slices."""
    if TREE.holds(file):
        known: KnownCards = {}
        cards_of(project, file, known=known)
        _READ_AHEAD[:] = [(project.documents[file], project.catalog, known)]


def cards_read_ahead(project: Project, file: str) -> KnownCards:
    """They are given out only once, since whoever shows a card changes it."""
    if _READ_AHEAD and _READ_AHEAD[0][0] is project.documents.get(file):
        _, catalog, known = _READ_AHEAD.pop()
        return known if catalog == project.catalog else {}
    return {}


def counts_by_depth(tops: Sequence[Card]) -> list[int]:
    counts = []
    while tops:
        counts.append(len(tops))
        tops = [child for card in tops for child in card.children]
    return counts


def abortable(card: Card, line: CardLine) -> list[Card]:
    """What a condition on this card can abort."""
    found = card.branch() if line.aborts in ("self", "both") else []
    while (
        line.aborts in ("lower_priority", "both") and card.parent and card.parent.node.type in _SEEN_THROUGH
    ):
        siblings = card.parent.children
        in_order = card.parent.node.type == "Selector"
        rivals = siblings[siblings.index(card) + 1 :] if in_order else siblings
        found += [one for rival in rivals if rival is not card for one in rival.branch()]
        card = card.parent
    return found


def _is_off(node: CardLine, parent: Card | None) -> bool:
    is_replaced = parent is not None and parent.is_open and node.place != ("root",)
    return node.disabled or node.place[0] == "drafts" or is_replaced or bool(parent and parent.is_off)


def _is_state(node: CardLine, parent: Card | None) -> bool:
    return parent is not None and parent.node.type == MACHINE and len(node.place) > 2


class _Reader:
    """The builder of the cards for one use of one tree."""

    def __init__(
        self,
        project: Project,
        opened: Collection[str],
        slot_trees: Mapping[str, str],
        known: KnownCards,
        prefix: str,
        files: tuple[str, ...],
    ) -> None:
        self._project = project
        self._opened = opened
        self._slot_trees = slot_trees
        self._known = known
        self._prefix = prefix
        self._above, self._file = files, files[-1]
        self._ids = part_ids(project.documents.get(self._file, {}))

    def card(self, part: Document, place: Place, parent: Card | None) -> Card:
        key = self._prefix + self._ids[place]
        source, card = self._known.get(key, (None, None))
        if card is None or source is not part or card.node.file != self._file:
            card = self._read_card(part, self._line(part, place, "unknown"), parent)
        elif (
            card.is_dependent
            or card.node.place != place
            or card.is_off != _is_off(card.node, parent)
            or card.is_state != _is_state(card.node, parent)
        ):
            card = self._read_card(part, card.node.moved_to(place), parent)
        self._known[key] = part, card
        card.parent = parent
        return card

    def _read_card(self, part: Document, node: CardLine, parent: Card | None) -> Card:
        give_way()
        place = node.place
        lines = [node]
        if "decorators" in part or "services" in part:
            above, below = (
                [self._line(item, (*place, group, index), kind) for index, item in members(part, group)]
                for group, kind in (("decorators", "condition"), ("services", "service"))
            )
            lines = [*above, node, *below]
        card = Card(node, lines, int(place[-1]) + 1 if parent and len(place) > 2 else 0, parent=parent)
        card.is_off, card.is_state = _is_off(node, parent), _is_state(node, parent)
        card.is_dependent = len(lines) > 1 and any(line.type in TRANSITIONS for line in lines)
        if node.key in self._opened:
            self._open(card)
        if "children" not in part:
            return card
        children = members(part, "children")
        if part.get("folded") is True:
            card.hidden = len(children)
        else:
            card.children += [self.card(item, (*place, "children", index), card) for index, item in children]
            card.is_dependent |= any(child.is_dependent for child in card.children)
        return card

    def _open(self, card: Card) -> None:
        node, card.is_dependent = card.node, True
        inner = self._project.library.file("trees", node.subtree or self._slot_trees.get(node.slot, ""))
        root = self._project.documents.get(inner, {}).get("root")
        if isinstance(root, dict) and inner not in self._above:
            prefix, files = f"{node.key}/", (*self._above, inner)
            reader = _Reader(self._project, self._opened, self._slot_trees, self._known, prefix, files)
            card.is_open = True
            card.children = [reader.card(root, ("root",), card)]

    @cached_property
    def _places(self) -> dict[str, Place]:
        return {own: place for place, own in self._ids.items()}

    def _line(self, part: Document, place: Place, fallback: str) -> CardLine:
        own, type_name, name = self._ids[place], str(part.get("type", "")), str(part.get("name") or "")
        line = partial(CardLine, self._prefix + own, self._file, own, place, type_name)
        line = partial(line, comment=str(part.get("comment") or ""), disabled=part.get("disabled") is True)
        cls = self._project.catalog.get(type_name)
        if cls is None or (cls.kind in ("task", "composite")) != (fallback == "unknown"):
            return line(fallback, "help", name or type_name, "cannot be used here")
        given: dict[str, Any] = part["params"] if isinstance(part.get("params"), dict) else {}
        text = {key: param.text(given.get(key, param.default)) for key, param in cls.params.items()}
        if issubclass(cls, TransitionBase):
            line = partial(line, to=str(given.get("to", "")), reason=cls.reason(text))
            if target := self._places.get(str(given.get("to"))):
                state = value_at(self._project.documents[self._file], target)
                text["to"] = part_title(state, self._project.catalog)
        phrase, subtree, type_title = cls.phrase(text), "", cls.title()
        if cls.kind == "service":
            title, detail = (
                f"{name or type_title} · {give_or_take(text['interval'], text['deviation'])}",
                "" if "interval" in cls.label else phrase,
            )
        elif cls.kind in ("task", "composite"):
            title, detail = name or type_title, phrase
            if "tree" in cls.params and isinstance(given.get("tree"), str):
                subtree, detail = given["tree"], f"subtree · {phrase}"
        else:
            title, detail = name or phrase or type_title, _ABORTS.get(text.get("abort", ""), "")
            if text.get("notify") == "value":
                detail += " · on value"
        summary = f"{type_title}: {phrase}" if phrase else type_title
        return line(
            cls.kind,
            cls.icon,
            title,
            detail,
            summary,
            subtree,
            text.get("slot", ""),
            text.get("abort", "none"),
        )
