"""What the graph and the outline have in common."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene, QGraphicsView, QToolTip

from studio.editors.tree.cards import Card, CardLine, Strips
from studio.editors.tree.shown_tree import ShownTree
from studio.look.theme import Look
from studio.look.widgets import draw_advice, tip

_NO_TREE = "Click an agent in the world, or a tree in the project, to see it here."
_EMPTY = "Press Tab, or double-click a node in the palette, to start this tree."
_BARE = "Click it and press Tab to add a node, or drag one onto it from Nodes."


class TreeView(QGraphicsView):
    """The base class of the views of a `ShownTree`.

    A subclass says where its cards are, in the scene. The mouse, the keys and following then work in it.
    """

    moved = Signal()
    panned = Signal()  # The user has moved it.
    rearranged = Signal()  # Its cards have been placed afresh.

    def __init__(self, tree: ShownTree, look: Look) -> None:
        super().__init__()
        self.tree, self._look = tree, look
        self._advice = ""
        self._sketch = QGraphicsPathItem()
        self._sketch.setZValue(10)
        self.setScene(QGraphicsScene(self))
        self.scene().addItem(self._sketch)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)
        self.viewport().setMouseTracking(True)
        tree.rebuilt.connect(self._advise)
        tree.selection_changed.connect(self._show_selection)
        tree.opened_in_place.connect(self.reveal)
        self.moved.connect(self._keep_advice_still)

    def box_of(self, card: Card) -> QRectF:
        """Or of the card that stands for it."""
        raise NotImplementedError

    def strips_of(self, card: Card) -> Strips:
        """A point of a card that is in none of these is its node's."""
        raise NotImplementedError

    def cards_in(self, area: QRectF) -> list[Card]:
        raise NotImplementedError

    def is_listed(self, card: Card) -> bool:
        """Whether its siblings are above and below it, and not beside it."""
        raise NotImplementedError

    def neighbour(self, line: CardLine, key: int) -> CardLine | None:
        """Where a key takes the selection. None means that the key folds or unfolds the line instead."""
        raise NotImplementedError

    def bottom_of(self, card: Card) -> float:
        """Where something that is dropped after it is shown to go."""
        return self.box_of(card).bottom()

    def port_at(self, position: QPoint) -> CardLine | None:
        """The composite from which a wire would be drawn."""
        return None

    def fold_at(self, position: QPoint) -> CardLine | None:
        """The node that a click would fold or unfold."""
        return None

    def draft_position(self, point: QPointF) -> tuple[float, float] | None:
        """What to store for a draft that is dropped there, if the view has a say in that."""
        return None

    def lines_between(self, anchor: CardLine, line: CardLine) -> list[CardLine]:
        """What a Shift-click on `line` adds to the selection, starting with that."""
        return [line]

    def fit(self) -> None:
        """Shows all of the tree, if it can."""

    def running(self) -> list[Card]:
        """What following keeps in view."""
        return self.tree.running()

    @property
    def file(self) -> str:
        return self.tree.file

    def selected(self) -> list[CardLine]:
        return self.tree.selected()

    @property
    def seen(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def strip_of(self, key: str) -> QRectF:
        card = self.tree.cards[key]
        return next((strip for line, strip in self.strips_of(card) if line.key == key), self.box_of(card))

    def position_of(self, key: str) -> QPoint:
        """The middle of a line's strip, in the viewport."""
        return self.mapFromScene(self.strip_of(key).center())

    def line_at(self, position: QPoint, slack: float = 0) -> CardLine | None:
        """`slack` is how far from a card, in the scene, still counts."""
        point = self.mapToScene(position)
        reach = max(slack, 0.01)
        cards = self.cards_in(QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach))
        if not cards:
            return None
        card = min(
            cards, key=lambda card: distance_into(self.box_of(card), QRectF(point, point)).manhattanLength()
        )
        return next((line for line, strip in self.strips_of(card) if strip.contains(point)), card.node)

    def scroll_by(self, pixels: QPoint) -> None:
        for bar, distance in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() - distance)
        self.moved.emit()

    def pan(self, pixels: QPoint) -> None:
        """Scrolls at the user's wish."""
        self.scroll_by(pixels)
        self.panned.emit()

    def scroll_to_show(self, area: QRectF, margin: float = 0) -> QPoint:
        """The least that it would have to `scroll_by`."""
        shown = self.viewportTransform().mapRect(area)
        room = QRectF(self.viewport().rect())
        across, down = (
            max(min(margin, spare / 2), 0)
            for spare in (room.width() - shown.width(), room.height() - shown.height())
        )
        return distance_into(room.adjusted(across, down, -across, -down), shown).toPoint()

    def reveal(self, card: Card) -> None:
        self._reveal_area(self.box_of(card))

    def reveal_line(self, line: CardLine) -> None:
        self.reveal(self.tree.cards[line.key])

    def sketch(self, path: QPainterPath) -> None:
        """Shows what a drag would do."""
        pen = QPen(self._look.colour("accent"), 2)
        pen.setCosmetic(True)
        self._sketch.setPen(pen)
        self._sketch.setPath(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._advice:
            with QPainter(self.viewport()) as painter:
                painter.translate(0, self.viewport().height() * self._advice_drop)
                draw_advice(painter, self.viewport(), self._advice)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), tip(self._tip_at(event.pos())), self)
        return True

    @property
    def _advice_drop(self) -> float:
        """How far below the middle its advice is, as a share of its height."""
        return 0.25 if self.tree.nodes else 0

    def _reveal_area(self, area: QRectF) -> None:
        if not self.scroll_to_show(area).isNull():
            self.pan(self.scroll_to_show(area, 12))

    def _tip_at(self, position: QPoint) -> str:
        line = self.line_at(position)
        return self._describe(line) if line else ""

    def _describe(self, line: CardLine) -> str:
        """All that a small card or a narrow row leaves out."""
        tree = self.tree
        cls, problem, marks = (
            tree.project.catalog.get(line.type),
            tree.problems.get(line.key),
            tree.marks(tree.cards[line.key]),
        )
        notes = (
            "" if line.title in line.summary else line.title,
            line.summary,
            "" if line.detail.removeprefix("subtree · ") in line.summary else line.detail,
            cls.summary() if cls else "",
            line.comment,
            marks.highlight.note if line.is_node else dict(marks.highlight.readings).get(line.part),
            dict(marks.gaps).get(line.key),
            problem.message if problem else "",
            *tree.changes.words(line),
        )
        return "\n".join(filter(None, notes))

    def _show_selection(self) -> None:
        if (
            len(selected := self.tree.selected()) == 1 and not self.isHidden()
        ):  # Its size is then out of date.
            self.reveal_line(selected[0])

    def _wording(self) -> str:
        """The advice to show, if any."""
        tree, advice = self.tree, ""
        if broken := not tree.nodes and tree.project.library.broken.get(tree.file):
            advice = f"{broken[0]}\n\nMend it in a text editor."
        elif not tree.nodes:
            advice = _EMPTY if tree.file else _NO_TREE
        elif len(tree.nodes) == 1:
            root = tree.tops[0]
            advice = _BARE if root.node.kind == "composite" and not (root.node.subtree or root.hidden) else ""
        return advice

    def _advise(self) -> None:
        if (advice := self._wording()) != self._advice:  # It is no item, so the scene does not repaint it.
            self._advice = advice
            self.viewport().update()

    def _keep_advice_still(self) -> None:
        if self._advice:
            self.viewport().update()


def distance_into(room: QRectF, box: QRectF) -> QPointF:
    """The least move that puts a box inside the room. If it is too large, its top left is what shows."""
    across = max(min(0.0, room.right() - box.right()), room.left() - box.left())
    return QPointF(across, max(min(0.0, room.bottom() - box.bottom()), room.top() - box.top()))
