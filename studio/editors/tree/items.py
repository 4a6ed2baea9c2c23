"""Paints one card of the graph, and the wire that leads to it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from studio.editors.tree.cards import Card, Strips
from studio.editors.tree.full_card import FullCardPainter, full_strips
from studio.editors.tree.layout import FULL, Detail
from studio.editors.tree.marks import UNMARKED, Marks, draw_change_signs, draw_heat
from studio.editors.tree.rows import paint_row
from studio.look.theme import Look


class _Route(NamedTuple):
    """The two ends of a wire, from the corner of the card that it leads to."""

    start: tuple[float, float]
    end: tuple[float, float]
    trunk: float | None  # In a list, where it runs down.


class CardItem(QGraphicsRectItem):
    """The graphics item that paints one card, and the wire that leads to it.

    Its `rect` takes in its ring and badges. Qt asks for that very often, so it is not left to Python.
    """

    def __init__(self, card: Card, look: Look, detail: Detail = FULL) -> None:
        super().__init__()
        self.card, self.detail = card, detail
        self.marks = UNMARKED
        self.wire = QGraphicsPathItem()
        self._look = look
        self._is_start = False  # Of a state machine.
        self._form: tuple[object, ...] = ()
        self._route: _Route | None = None
        self.setPen(Qt.PenStyle.NoPen)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.show_card(card, detail)
        self._paint_wire()

    def show_card(self, card: Card, detail: Detail) -> None:
        """Items are kept through an edit, and so is the image of one that has only moved."""
        if card is not self.card and not card.looks_like(self.card):
            self.update()
        self.card, self.detail = card, detail
        if self._form != (form := (card.width, card.height, card.stacked, card.cut, detail)):
            self._form, around = form, 12 if detail is FULL else 7
            self.setRect(-around, -around, card.width + 2 * around, card.height + 2 * around)
            self.update()
        self.setPos(card.x, card.y)
        self.wire.setPos(card.x, card.y)
        self._lay_wire()

    @property
    def port(self) -> QPointF | None:
        """Where a wire to a new child is drawn from, in the scene."""
        card = self.card
        if card.node.kind != "composite" or card.node.subtree:
            return None
        across = self.detail.indent / 2 - 1 if card.stacked else card.width / 2
        return QPointF(card.x + across, card.y + card.height)

    def show_marks(self, marks: Marks) -> None:
        if marks != self.marks:
            was_running, self.marks = self._is_running, marks
            if was_running != self._is_running:
                self._paint_wire()
                self._lay_wire()
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colour, card, marks, row = self._look.colour, self.card, self.marks, self.detail.row
        box, chosen = QRectF(0, 0, card.width, card.height), card.node.key in marks.chosen
        corner, around = (5, 1.5) if row else (7, 5)
        painter.setOpacity(0.5 if card.is_off else 1)
        if self._is_running or chosen:
            halo = colour("accent" if chosen else "running")
            halo.setAlpha((230 if row else 150) if chosen else 45)
            painter.setPen(QPen(halo, 5 if row else 8))
            painter.drawRoundedRect(box, corner, corner)
        painter.setPen(QPen(colour("running"), 2) if self._is_running else QPen(colour("line"), 1.2))
        painter.setBrush(colour("picked" if chosen and row else "raised"))
        painter.drawRoundedRect(box, corner, corner)
        if marks.ring:
            painter.setPen(QPen(colour(marks.ring), 1.5 if row else 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(-around, -around, around, around), corner + 2, corner + 2)
        draw_heat(painter, self._look, box, marks.heat)
        if (port := self.port) is not None and not (card.hidden or card.cut):
            painter.setPen(QPen(colour("wire"), 1.2))
            painter.setBrush(colour("deep"))
            painter.drawEllipse(self.mapFromScene(port), *[2.5 if row else 3.5] * 2)
        if row:
            paint_row(painter, self._look, card, marks, row(card))
            draw_change_signs(painter, self._look, marks, QPointF(card.width - 1, 0))
        else:
            FullCardPainter(painter, self._look, card, marks).paint(self._is_start)

    @property
    def _is_running(self) -> bool:
        return self.marks.highlight.outcome == "running"

    def _lay_wire(self) -> None:
        if self._route != (route := _route_to(self.card, self.detail, whole=self._is_running)):
            self._route = route
            self.wire.setPath(_wire(route) if route else QPainterPath())

    def _paint_wire(self) -> None:
        running = self._is_running
        self.wire.setPen(QPen(self._look.colour("running" if running else "wire"), 2.4 if running else 1.4))
        self.wire.setZValue(-1 if running else -2)


def placed_strips(card: Card, detail: Detail) -> Strips:
    strips = detail.row(card).strips(card) if detail.row else full_strips(card)
    return [(line, strip.translated(card.x, card.y)) for line, strip in strips]


def _route_to(card: Card, detail: Detail, whole: bool) -> _Route | None:
    """In a list the wires share one trunk, so unless it is wanted `whole` each has only its own stretch."""
    if (parent := card.parent) is None:
        return None
    left, top = parent.x - card.x, parent.y - card.y
    bottom = top + parent.height
    if not parent.stacked:
        return _Route((left + parent.width / 2, bottom), (card.width / 2, 0), None)
    trunk, end = -detail.indent / 2 - 1, (0, min(card.height / 2, 21))
    if not whole and -card.trunk > bottom + 0.5:
        return _Route((trunk, -card.trunk), end, trunk)
    if left < -detail.indent - 0.5:  # It is in a later column.
        return _Route((left + parent.width, top + min(parent.height / 2, 21)), end, trunk)
    return _Route((trunk, bottom), end, trunk)


def _wire(route: _Route) -> QPainterPath:
    (x, top), (end_x, y), trunk = route
    path = QPainterPath(QPointF(x, top))
    if trunk is None:
        path.cubicTo(x, top / 2 + 6, end_x, top / 2 - 6, end_x, y)
        return path
    bend = min(8, -trunk)
    if x < trunk:
        path.lineTo(trunk - bend, top)
        path.quadTo(trunk, top, trunk, top + bend)
    path.lineTo(trunk, y - bend)
    path.quadTo(trunk, y, trunk + bend, y)
    path.lineTo(end_x, y)
    return path
