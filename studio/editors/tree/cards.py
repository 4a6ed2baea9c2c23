"""What the canvas shows for each node. It is read from the raw document, so a broken tree shows too."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QRectF

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.engine.clock import give_or_take
from behaviours.trees.document import members, part_ids
from runtime.project.project import Project

WIDTH = 176.0
ROW = 14.0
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
    holds_open: bool = False  # It is open, or something beneath it is.

    def __post_init__(self) -> None:
        lines, remark = self.lines, self.node.comment
        if remark:
            self.comment = textwrap.wrap(remark, _LETTERS_ACROSS + 2, max_lines=_MOST_ROWS, placeholder=" …")
        self.full_height = self.node.height + (ROW * len(self.comment) + 6 if self.comment else 0)
        if len(lines) > 1:
            self.full_height += sum(line.height for line in lines if line is not self.node)
            self.full_height += sum(3 for end in (lines[0], lines[-1]) if end is not self.node)

    def looks_like(self, other: "Card") -> bool:
        marks = self.priority, self.hidden, self.is_off
        return marks == (other.priority, other.hidden, other.is_off) and self.lines == other.lines

    @property
    def box(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)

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
) -> list[Card]:
    """The root, then each draft.

    `opened` has the keys of the subtree uses and slots that are shown in place, and `slot_trees` the tree in
    each slot. `known` must be emptied when `opened` changes.
    """
    tree = project.documents.get(file, {})
    reader = _Reader(project, opened, slot_trees or {}, {} if known is None else known, "", (file,))
    tops = [reader.card(tree["root"], ("root",), None)] if isinstance(tree.get("root"), dict) else []
    return tops + [reader.card(draft, ("drafts", index), None) for index, draft in members(tree, "drafts")]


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
        # An open subtree can change under the card that holds it.
        elif card.holds_open or card.node.place != place or card.is_off != _is_off(card.node, parent):
            card = self._read_card(part, card.node.moved_to(place), parent)
        self._known[key] = part, card
        card.parent = parent
        return card

    def _read_card(self, part: Document, node: CardLine, parent: Card | None) -> Card:
        place = node.place
        lines = [node]
        if "decorators" in part or "services" in part:
            above, below = (
                [self._line(item, (*place, group, index), kind) for index, item in members(part, group)]
                for group, kind in (("decorators", "condition"), ("services", "service"))
            )
            lines = [*above, node, *below]
        card = Card(node, lines, int(place[-1]) + 1 if len(place) > 2 else 0, parent=parent)
        card.is_off = _is_off(node, parent)
        if node.key in self._opened:
            self._open(card)
        if "children" not in part:
            return card
        children = members(part, "children")
        if part.get("folded") is True:
            card.hidden = len(children)
        else:
            card.children += [self.card(item, (*place, "children", index), card) for index, item in children]
            card.holds_open |= any(child.holds_open for child in card.children)
        return card

    def _open(self, card: Card) -> None:
        node, card.holds_open = card.node, True
        inner = self._project.library.file("trees", node.subtree or self._slot_trees.get(node.slot, ""))
        root = self._project.documents.get(inner, {}).get("root")
        if isinstance(root, dict) and inner not in self._above:
            prefix, files = f"{node.key}/", (*self._above, inner)
            reader = _Reader(self._project, self._opened, self._slot_trees, self._known, prefix, files)
            card.is_open = True
            card.children = [reader.card(root, ("root",), card)]

    def _line(self, part: Document, place: Place, fallback: str) -> CardLine:
        own, type_name, name = self._ids[place], str(part.get("type", "")), str(part.get("name") or "")
        line = partial(CardLine, self._prefix + own, self._file, own, place, type_name)
        line = partial(line, comment=str(part.get("comment") or ""), disabled=part.get("disabled") is True)
        cls = self._project.catalog.get(type_name)
        if cls is None or (cls.kind in ("task", "composite")) != (fallback == "unknown"):
            return line(fallback, "help", name or type_name, "cannot be used here")
        given: dict[str, Any] = part["params"] if isinstance(part.get("params"), dict) else {}
        text = {key: param.text(given.get(key, param.default)) for key, param in cls.params.items()}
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
