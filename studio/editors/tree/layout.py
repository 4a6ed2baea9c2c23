"""Sizes and places cards so that none overlap. A branch that is already in its place is passed over."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from studio.editors.tree.cards import WIDTH, Card
from studio.editors.tree.rows import Row, brief_row, brief_size, names_row, names_size

ARRANGEMENTS = ("columns", "rows", "wrapped")


@dataclass(frozen=True, eq=False)
class Detail:
    """A level of detail: how large its cards are, what they show, and the gaps between them."""

    size: Callable[[Card], tuple[float, float]]
    row: Callable[[Card], Row] | None  # None for a full card.
    indent: float
    across: float
    down: float  # To a row of children.
    gap: float  # In a list.
    least_area: float  # Of a card and its gaps.
    shrink: tuple[float, float]  # Of the position of a draft, which is stored as for full cards.
    most_zoom: float


FULL = Detail(lambda card: (WIDTH, card.full_height), None, 18, 16, 48, 13, 8500, (1, 1), 2.5)
BRIEF = Detail(brief_size, brief_row, 12, 10, 26, 5, 1600, (0.9, 0.55), 1.1)
NAMES = Detail(names_size, names_row, 10, 8, 18, 3, 1200, (0.7, 0.3), 1.1)


class Format(NamedTuple):
    """How a tree is laid out.

    In "rows" each level is a row. In "columns" each top branch is an indented list. "wrapped" is one list, in
    which a node's children go on in a new column when they would pass `height`.
    """

    detail: Detail = FULL
    arrangement: str = "columns"
    depth: float = math.inf  # Nodes further than this from the root are left out.
    height: float = math.inf


class Layout:
    """One pass over a tree's cards in one format."""

    def __init__(self, form: Format, reached: set[Card] | None = None) -> None:
        """`reached` collects the cards that may have moved, or whose wires may have."""
        self._form, self._detail = form, form.detail
        self._reached = set() if reached is None else reached
        self._heights: dict[Card, float] = {}

    def place(self, tops: Sequence[Card], positions: Sequence[tuple[float, float]] = ()) -> QRectF:
        """The root, if there is one, and then a draft at each position. Returns the bounds of them all."""
        bounds, first = QRectF(), len(tops) - len(positions)
        if first:
            if self._form.arrangement == "wrapped":
                self._stack(tops[0], 0, 0, self._form.depth, self._form.height)
            else:
                self._spread(tops[0], 0, 0, self._form.depth)
            bounds = QRectF(QPointF(), QPointF(*tops[0].extent))
        for index, position in enumerate(positions, first):
            bounds = bounds.united(self._place_draft(tops[index], position, tops[:index], bounds))
        return bounds

    def _place_draft(
        self, draft: Card, position: tuple[float, float], others: Sequence[Card], bounds: QRectF
    ) -> QRectF:
        """Where it was put, unless that is on other cards. Far out, it is kept close to them."""
        detail, gap = self._detail, 2 * self._detail.across

        def put(x: float, y: float) -> QRectF:
            self._stack(draft, x, y, self._form.depth - 1)
            return QRectF(QPointF(x, y), QPointF(*draft.extent))

        box = put(position[0] * detail.shrink[0], position[1] * detail.shrink[1])
        if detail is not FULL and others:
            x = min(max(box.left(), bounds.left() - gap - box.width()), bounds.right() + gap)
            box = put(x, min(max(box.top(), bounds.top() - gap - box.height()), bounds.bottom() + gap))
        near = box.adjusted(-4, -4, 4, 4)
        cards = (card for top in others for card in top.branch(uncut=True))
        if near.intersects(bounds) and any(near.intersects(card.box) for card in cards):
            return put(bounds.right() + gap, box.top())
        return box

    def _size(self, card: Card, depth: float) -> list[Card]:
        """Returns the children that are shown."""
        card.cut = len(card.branch()) - 1 if depth <= 0 else 0
        card.width, card.height = self._detail.size(card)
        return [] if card.cut else card.children

    def _spread(self, card: Card, left: float, top: float, depth: float) -> None:
        children, detail, in_columns = card.children, self._detail, self._form.arrangement == "columns"
        are_leaves = depth <= 1 or not any(child.children for child in children)
        if not children or depth <= 0 or (in_columns and are_leaves):
            self._stack(card, left, top, depth)
            return
        self._reached.add(card)
        if card.laid == (laid := (left, top, depth, self._form)):
            return
        self._size(card, depth)
        card.y, card.stacked, below = top, False, top + card.height + detail.down
        right = left - detail.across
        for child in children:
            place = self._stack if in_columns and len(children) > 1 else self._spread
            place(child, right + detail.across, below, depth - 1)
            right = child.extent[0]
        first, last = children[0], children[-1]
        card.x = max(left, round((first.x + last.x + (first.width + last.width) / 2 - card.width) / 2))
        card.laid = laid
        card.extent = max(right, card.x + card.width), max(child.extent[1] for child in children)

    def _stack(self, card: Card, left: float, top: float, depth: float, floor: float = math.inf) -> None:
        """As an indented list, which is wrapped to end above `floor` if it can."""
        self._reached.add(card)
        detail = self._detail
        if card.laid == (laid := (left, top, depth, floor, detail)):
            return
        children = self._size(card, depth)
        card.x, card.y, card.stacked = left, top, True
        x, start = left + detail.indent, top + card.height
        right, bottom, fork, lowest = left + card.width, start, start, start
        for child in children:
            if floor < math.inf and bottom > start:
                tall, room, whole = self._list_height(child, depth - 1), floor - bottom, floor - start
                if tall > room and (tall <= whole or room < whole / 2):
                    x, bottom, fork = right + detail.across + detail.indent / 2, start, start
            self._stack(child, x, bottom + detail.gap, depth - 1, floor)
            child.trunk, fork = child.y - fork, child.y
            right, bottom = max(right, child.extent[0]), child.extent[1]
            lowest = max(lowest, bottom)
        card.laid, card.extent = laid, (right, lowest)

    def _list_height(self, card: Card, depth: float) -> float:
        """Of its branch as one list, with the gap above it."""
        if card not in self._heights:
            beneath = sum(self._list_height(child, depth - 1) for child in card.children) if depth > 0 else 0
            self._heights[card] = self._detail.size(card)[1] + self._detail.gap + beneath
        return self._heights[card]
