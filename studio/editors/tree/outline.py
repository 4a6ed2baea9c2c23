"""The outline: a tree as an indented list, with a row to a node."""

import math

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent, QShowEvent

from studio.editors.tree.cards import Card, CardLine, Strips, counts_by_depth
from studio.editors.tree.lettering import SMALL, draw_text
from studio.editors.tree.marks import Marks, draw_change_signs, draw_heat
from studio.editors.tree.rows import Row, outline_row, paint_row
from studio.editors.tree.shown_tree import ShownTree
from studio.editors.tree.view import TreeView
from studio.look.theme import Look

_HEIGHT = 21
_INDENT = 14
_ARROW = 18  # The room before a row for the arrow that folds it.
_SIGN = 15  # The room after a row for each sign of a change.
_LEAST_ROW = 210  # Indents narrow to leave this much.
_Key = Qt.Key


class TreeOutline(TreeView):
    """The view that shows a behaviour tree as a list.

    Its scene has no items. Only the rows in view are painted, and in a frame only those that have changed.
    """

    def __init__(self, tree: ShownTree, look: Look) -> None:
        super().__init__(tree, look)
        self._rows: list[Card | None] = []  # None is the heading of the drafts.
        self._numbers: dict[Card | None, int] = {}
        self._painted: dict[int, Marks] = {}
        self._is_stale = True  # While it is hidden it does no work.
        self._deepest = 1
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(120)
        tree.rebuilt.connect(self._on_rebuilt)
        tree.marked.connect(self._light_up)
        look.changed.connect(self._repaint)
        self.verticalScrollBar().actionTriggered.connect(self.panned)

    def box_of(self, card: Card) -> QRectF:
        width = self.viewport().width()
        left = _ARROW + self._indent * (len(card.path()) - 1)
        left = min(left, max(width - _LEAST_ROW // 2, 0))
        return QRectF(left, _HEIGHT * self._numbers.get(card, 0), width - left - 2, _HEIGHT)

    def strips_of(self, card: Card) -> Strips:
        return self._row(card, self.tree.marks(card)).strips(card)

    def cards_in(self, area: QRectF) -> list[Card]:
        return [card for number in self._numbers_in(area) if (card := self._rows[number])]

    def is_listed(self, card: Card) -> bool:
        return True

    def bottom_of(self, card: Card) -> float:
        return self.box_of(card.branch()[-1]).bottom()

    def fold_at(self, position: QPoint) -> CardLine | None:
        if line := self.line_at(position):
            card = self.tree.cards[line.key]
            if self._folds(card) and -_ARROW <= position.x() - self.box_of(card).left() < 0:
                return card.node
        return None

    def lines_between(self, anchor: CardLine, line: CardLine) -> list[CardLine]:
        if not line.is_node:
            return [line]
        first, last = (self._numbers[self.tree.cards[one.key]] for one in (line, anchor))
        rows = self._rows[first : last + 1] if first <= last else self._rows[last : first + 1][::-1]
        return [card.node for card in rows if card and card.node.file == line.file]

    def neighbour(self, line: CardLine, key: int) -> CardLine | None:
        """Right unfolds, and then goes along the row. Left goes back along it, folds, and goes up."""
        card = self.tree.cards[line.key]
        along = [card.node, *(one for one in card.lines if one is not card.node)]
        at = along.index(line)
        if key == _Key.Key_Right:
            if at == 0 and self._folds(card) and not card.children:
                return None
            return along[at + 1] if at + 1 < len(along) else card.children[0].node if card.children else line
        if key == _Key.Key_Left:
            if at > 0:
                return along[at - 1]
            return None if card.children else (card.parent or card).node
        cards, page = list(self.tree.nodes.values()), self.viewport().height() // _HEIGHT - 1
        steps: dict[int, int] = {_Key.Key_Up: -1, _Key.Key_Down: 1, _Key.Key_PageUp: -page}
        steps |= {_Key.Key_PageDown: page, _Key.Key_Home: -len(cards), _Key.Key_End: len(cards)}
        return cards[min(max(cards.index(card) + steps[key], 0), len(cards) - 1)].node

    def reveal(self, card: Card) -> None:
        if not self._is_stale:
            super().reveal(card)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self._look.colour("panel"))
        for number in self._numbers_in(QRectF(rect)):
            painter.save()
            if card := self._rows[number]:
                self._painted[number] = marks = self.tree.marks(card)
                self._paint_row(painter, card, marks)
            else:
                box = QRectF(6, _HEIGHT * number + 2, self.viewport().width() - 12, _HEIGHT - 2)
                painter.setPen(self._look.colour("line"))
                painter.drawLine(box.topLeft(), box.topRight())
                draw_text(painter, box, "Drafts, which do not run", SMALL, self._look.colour("dim"))
            painter.restore()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._on_rebuilt(afresh=False)
        self.rearranged.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_extent()
        super().resizeEvent(event)
        self.rearranged.emit()

    @property
    def _indent(self) -> int:
        return min(max((self.viewport().width() - _LEAST_ROW) // self._deepest, 4), _INDENT)

    def _on_rebuilt(self, afresh: bool) -> None:
        self._is_stale = not self.isVisible()
        if afresh:
            self.verticalScrollBar().setValue(0)
        if self._is_stale:
            self._rows, self._numbers = [], {}
            return
        tree = self.tree
        self._rows = list(tree.nodes.values())
        if drafts := len(tree.draft_positions):
            self._rows.insert(self._rows.index(tree.tops[-drafts]), None)
        self._numbers = {card: number for number, card in enumerate(self._rows)}
        self._deepest = max(len(counts_by_depth(tree.tops)) - 1, 1)
        self._set_extent()
        self._repaint()
        if afresh:
            self.rearranged.emit()
        self._show_selection()

    def _set_extent(self) -> None:
        """With room at the end on which to drop a draft."""
        self.setSceneRect(0, 0, self.viewport().width(), _HEIGHT * (len(self._rows) + 2))
        self.verticalScrollBar().setSingleStep(_HEIGHT)

    def _repaint(self) -> None:
        self._painted = {}
        self.viewport().update()

    def _light_up(self) -> None:
        if not self.isVisible():
            return
        seen = self.seen
        for number in self._numbers_in(seen):
            if (card := self._rows[number]) and self.tree.marks(card) != self._painted.get(number):
                self.viewport().update(0, round(_HEIGHT * number - seen.top()), self.width(), _HEIGHT)

    def _numbers_in(self, area: QRectF) -> range:
        return range(
            max(int(area.top() // _HEIGHT), 0), min(math.ceil(area.bottom() / _HEIGHT), len(self._rows))
        )

    def _folds(self, card: Card) -> bool:
        return bool(card.children or card.hidden or self.tree.tree_in(card.node))

    def _row(self, card: Card, marks: Marks) -> Row:
        return outline_row(card, self.box_of(card).adjusted(0, 0, -_SIGN * marks.sign_count, 0), marks)

    def _paint_row(self, painter: QPainter, card: Card, marks: Marks) -> None:
        colour, row = self._look.colour, self._row(card, marks)
        box, whole = row.box, QRectF(0, row.box.top(), self.viewport().width(), _HEIGHT)
        if card.node.key in marks.chosen:
            painter.fillRect(whole, colour("picked"))
            painter.fillRect(QRectF(whole.right() - 2, whole.top(), 2, _HEIGHT), colour("accent"))
        if marks.highlight.outcome == "running":
            wash = colour("running")
            wash.setAlpha(0 if card.node.key in marks.chosen else 22 if card.children else 50)
            painter.fillRect(whole, wash)
            painter.fillRect(QRectF(0, whole.top(), 3, _HEIGHT), colour("running"))
        for above in card.path()[:-1]:
            x = round(self.box_of(above).left() - _ARROW / 2) + 0.5
            if x < box.left() - _ARROW + 5:
                painter.setPen(colour("line"))
                painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        if self._folds(card):
            arrow = QRect(round(box.left()) - _ARROW + 1, round(box.top()) + 2, 16, 16)
            self._look.draw_icon(painter, arrow, "chevron-down" if card.children else "chevron-right", "dim")
        draw_heat(painter, self._look, box, marks.heat)
        if marks.ring:
            painter.setPen(QPen(colour(marks.ring), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(0.5, 1.5, 0, -1.5), 4, 4)
        paint_row(painter, self._look, card, marks, row)
        draw_change_signs(painter, self._look, marks, QPointF(whole.right() - 10, whole.center().y()))
