"""Paints one card, and the wire that leads to it."""

import re
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from studio.editors.tree.cards import ROW, WIDTH, Card, CardLine
from studio.editors.tree.layout import INDENT
from studio.look.theme import Look, kind_role

# The icon and colour of each state, so that none is told by colour alone.
_MARKS = {
    "running": ("play", "running"),
    "success": ("check", "success"),
    "failure": ("close", "failure"),
    "refused": ("close", "failure"),
    "aborted": ("lightning-bolt", "failure"),
    "holds": ("check", "success"),
    "error": ("alert-circle", "failure"),
    "warning": ("alert", "running"),
}
_TEXT_FROM = 0.3  # The zoom below which cards are plain boxes.


@dataclass(frozen=True)
class Highlight:
    """The live state of one card."""

    outcome: str = ""
    note: str = ""
    refused_by: str = ""
    readings: tuple[tuple[str, str], ...] = ()  # A live figure, such as a score, by the id of its decorator.


class _Route(NamedTuple):
    """The two ends of a wire, from the corner of the card that it leads to."""

    start: tuple[float, float]
    end: tuple[float, float]
    is_listed: bool


class PagePainter(QPainter):
    """The painter for a picture of a tree.

    A picture has no tooltips, so a card's long text is made smaller before it is cut short.
    """


class CardItem(QGraphicsRectItem):
    """The graphics item that paints one card, and the wire that leads to it.

    Its `rect` takes in its ring and badges. Qt asks for that very often, so it is not left to Python.
    """

    def __init__(self, card: Card, look: Look) -> None:
        super().__init__()
        self.card = card
        self.highlight = Highlight()
        self.chosen: frozenset[str] = frozenset()  # The keys of its selected lines.
        self.ring = ""  # The colour of a ring round it: it is a search's match, or can be aborted.
        self.problems: dict[str, tuple[str, str]] = {}  # Severity and message, by line.
        self.heat = 0.0  # From 0 to 1.
        self.gaps: dict[str, str] = {}  # What the scenarios leave uncovered, by line.
        self.stops: tuple[tuple[str, bool], ...] = ()  # Each line with a breakpoint, and whether it is on.
        self.wire = QGraphicsPathItem()
        self._look = look
        self._form: tuple[float, bool] | None = None
        self._route: _Route | None = None
        self.box = QRectF()
        self.setPen(Qt.PenStyle.NoPen)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.show_card(card)
        self._paint_wire()

    def show_card(self, card: Card) -> None:
        """Items are kept through an edit, and so is the image of one that has only moved."""
        if card is not self.card and not card.looks_like(self.card):
            self.update()
        self.card = card
        if self._form != (form := (card.height, card.stacked)):
            self._form, self.box = form, QRectF(0, 0, WIDTH, card.height)
            self.setRect(self.box.adjusted(-10, -10, 10, 12))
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
        return QPointF(card.x + (INDENT / 2 - 1 if card.stacked else WIDTH / 2), card.y + card.height)

    def show_highlight(self, highlight: Highlight) -> None:
        if highlight != self.highlight:
            wire_changes = (highlight.outcome == "running") != (self.highlight.outcome == "running")
            self.highlight = highlight
            if wire_changes:
                self._paint_wire()
                self._lay_wire()
            self.update()

    def show_debugging(self, heat: float, stops: tuple[tuple[str, bool], ...]) -> None:
        if (heat, stops) != (self.heat, self.stops):
            self.heat, self.stops = heat, stops
            self.update()

    def show_gaps(self, gaps: dict[str, str]) -> None:
        if gaps != self.gaps:
            self.gaps = gaps
            self.update()

    def strips(self) -> list[tuple[CardLine, QRectF]]:
        top, strips = 0.0 if self.card.lines[0].is_node else 3.0, []
        for line in self.card.lines:
            strips.append((line, QRectF(0, top, WIDTH, line.height)))
            top += line.height
        return strips

    def line_at(self, scene_point: QPointF) -> CardLine:
        y = self.mapFromScene(scene_point).y()
        return next(
            (line for line, strip in self.strips() if strip.top() <= y < strip.bottom()), self.card.node
        )

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colour, running = self._look.colour, self.highlight.outcome == "running"
        chosen = self.card.node.key in self.chosen
        painter.setOpacity(0.5 if self.card.is_off else 1)
        if self.ring:
            painter.setPen(QPen(colour(self.ring), 2, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(self.box.adjusted(-5, -5, 5, 5), 10, 10)
        if running or chosen:
            halo = colour("accent" if chosen else "running")
            halo.setAlpha(150 if chosen else 45)
            painter.setPen(QPen(halo, 8))
            painter.drawRoundedRect(self.box, 7, 7)
        painter.setPen(QPen(colour("running"), 2) if running else QPen(colour("line"), 1.2))
        painter.setBrush(colour("raised"))
        painter.drawRoundedRect(self.box, 7, 7)
        self._paint_debugging(painter)
        if painter.worldTransform().m11() < _TEXT_FROM:
            self._paint_gaps(painter)
            return
        for line, strip in self.strips():
            painter.setOpacity(0.5 if self.card.is_off or line.disabled else 1)
            if line.disabled:
                painter.setPen(QPen(colour("text"), 1))
                painter.drawLine(
                    QPointF(30, strip.top() + (16 if line.is_node else 11)),
                    QPointF(WIDTH - 24, strip.top() + (16 if line.is_node else 11)),
                )
            if line.is_node:
                self._paint_node(painter, line, strip)
            else:
                self._paint_attachment(painter, line, strip)
        self._paint_gaps(painter)
        self._paint_foot(painter)
        if self.card.priority:
            badge = QRectF(WIDTH - 11, -8, 17, 17)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("line"))
            painter.drawEllipse(badge)
            _text(painter, badge, str(self.card.priority), 10, colour("text"), bold=True, centred=True)
        if self.problems:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("deep"))
            painter.drawEllipse(QRectF(-9, -9, 19, 19))
            self._mark(painter, min(severity for severity, _ in self.problems.values()), -8, -8, 17)

    def _paint_debugging(self, painter: QPainter) -> None:
        colour = self._look.colour
        if self.heat:
            wash = colour("failure")
            wash.setAlpha(round(10 + 65 * self.heat))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawRoundedRect(self.box, 7, 7)
            painter.setBrush(colour("failure"))  # A length as well as a colour.
            painter.drawRect(QRectF(6, self.box.bottom() - 3.5, (WIDTH - 12) * self.heat, 2.5))
        if stops := dict(self.stops):
            for line, strip in self.strips():
                if line.key in stops:
                    edge, fill = ("deep", "failure") if stops[line.key] else ("failure", "deep")
                    painter.setPen(QPen(colour(edge), 1.5))
                    painter.setBrush(colour(fill))
                    painter.drawEllipse(QPointF(-2, strip.top() + min(16, strip.height() / 2)), 6, 6)

    def _paint_gaps(self, painter: QPainter) -> None:
        """Red for what never ran, and amber for a condition that did not go both ways."""
        if not self.gaps:
            return
        for line, strip in self.strips():
            if lack := self.gaps.get(line.key):
                wash = self._look.colour("failure" if lack == "never ran" else "running")
                painter.setPen(QPen(wash, 1, Qt.PenStyle.DashLine))
                wash.setAlpha(45 if line.is_node else 20)
                painter.setBrush(wash)
                painter.drawRoundedRect(strip.adjusted(2, 1, -2, -1), 5, 5)
        lacks = list(dict.fromkeys(self.gaps.values()))
        words = "never ran" if "never ran" in lacks else ", ".join(lacks[:2])
        tag = QRectF(WIDTH - 14 - 5.2 * len(words), self.box.bottom() - 4, 10 + 5.2 * len(words), 13)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._look.colour("failure" if "never ran" in lacks else "running"))
        painter.drawRoundedRect(tag, 6, 6)
        _text(painter, tag, words, 9, self._look.colour("deep"), centred=True)

    def _paint_foot(self, painter: QPainter) -> None:
        colour, card = self._look.colour, self.card
        for index, row in enumerate(card.comment):
            top = card.height - 6 - ROW * (len(card.comment) - index)
            _text(painter, QRectF(10, top, WIDTH - 16, 16), row, 10, colour("success"))
        painter.setPen(QPen(colour("wire"), 1.2))
        painter.setBrush(colour("deep"))
        if card.hidden:
            pill = QRectF(WIDTH / 2 - 18, card.height - 6, 36, 15)
            painter.drawRoundedRect(pill, 7, 7)
            _text(painter, pill, f"+{card.hidden}", 10, colour("text"), centred=True)
        elif (port := self.port) is not None:
            painter.drawEllipse(self.mapFromScene(port), 3.5, 3.5)

    def _paint_node(self, painter: QPainter, line: CardLine, strip: QRectF) -> None:
        colour, highlight, top = self._look.colour, self.highlight, strip.top()
        self._look.draw_icon(painter, QRect(9, round(top) + 8, 16, 16), line.icon, kind_role(line.kind))
        ended = highlight.outcome not in ("", "running")
        title = colour("text")
        title.setAlpha(175 if ended else 255)
        failed = highlight.outcome in ("failure", "refused") and bool(highlight.note)
        size, reason = reason_rows(highlight.note, len(line.wrapped)) if failed else (11, [])
        lift = 4 if len(reason) > len(line.wrapped) else 0
        _text(painter, QRectF(31, top + 6 - lift, WIDTH - 54, 20), line.title, 13, title, bold=True)
        rows = [*line.wrapped[:-1], " · ".join(filter(None, (line.wrapped[-1], highlight.note)))]
        left, pitch = (31, ROW) if size == 11 else (10, size + 1)
        for index, row in enumerate(reason or (rows if line.height > 40 else [])):
            box = QRectF(left, top + 23 - 1.4 * lift + index * pitch, WIDTH - 3 - left, 15)
            _text(painter, box, row, size, colour("failure" if failed else "dim"))
        if highlight.outcome:
            painter.setOpacity(0.75 if ended else 1)
            self._mark(painter, highlight.outcome, round(WIDTH) - 22, round(top) + 9, 15)
            painter.setOpacity(1)

    def _paint_attachment(self, painter: QPainter, line: CardLine, strip: QRectF) -> None:
        colour, top = self._look.colour, strip.top()
        painter.setPen(QPen(colour("accent"), 2) if line.key in self.chosen else Qt.PenStyle.NoPen)
        painter.setBrush(colour("service_fill" if line.kind == "service" else "condition_fill"))
        painter.drawRoundedRect(strip.adjusted(4, 1, -4, -1), 4, 4)
        y = round(strip.center().y()) - 7
        if line.part == self.highlight.refused_by:
            self._mark(painter, "refused", 10, y, 14)
        elif line.kind == "condition" and self.highlight.outcome == "running":
            self._mark(painter, "holds", 10, y, 14)
        else:
            self._look.draw_icon(painter, QRect(10, y, 14, 14), line.icon, kind_role(line.kind))
        reading = dict(self.highlight.readings).get(line.part, "")
        row = QRectF(31, top + (2 if line.detail else 4), WIDTH - 36, 16)
        for text in line.wrapped:
            room = (
                row.adjusted(0, 0, -42, 0)
                if reading and not line.detail and text is line.wrapped[-1]
                else row
            )
            _text(painter, room, text, 11, colour("text"))
            row.translate(0, ROW)
        figure = QRectF(WIDTH - 50, strip.bottom() - (17 if line.detail else 20), 44, 16)
        _text(painter, figure, reading, 11, colour("running"), bold=True, centred=True)
        soft = colour("text")
        soft.setAlpha(170)
        _text(painter, QRectF(31, row.top() + 1, WIDTH - (80 if reading else 38), 14), line.detail, 10, soft)

    def _mark(self, painter: QPainter, state: str, x: int, y: int, size: int) -> None:
        self._look.draw_icon(painter, QRect(x, y, size, size), *_MARKS[state])

    def _lay_wire(self) -> None:
        if self._route != (route := _route_to(self.card, whole=self.highlight.outcome == "running")):
            self._route = route
            self.wire.setPath(_wire(route) if route else QPainterPath())

    def _paint_wire(self) -> None:
        running = self.highlight.outcome == "running"
        self.wire.setPen(QPen(self._look.colour("running" if running else "wire"), 2.6 if running else 1.4))
        self.wire.setZValue(-1 if running else -2)


def reason_rows(reason: str, rows: int) -> tuple[int, list[str]]:
    """The size of a failure's text and its rows, on a card that has so many. A long one is set smaller."""
    gist, small = _gist(reason), _font(9, False)[1]
    if _font(11, False)[1].horizontalAdvance(gist) < WIDTH - 34:
        return 11, [gist]
    for letters in range(44, 24, -2):
        wrapped = textwrap.wrap(gist, letters, max_lines=rows + 1, placeholder=" …")
        if max(map(small.horizontalAdvance, wrapped), default=0) < WIDTH - 13:
            break
    return 9, wrapped


def _gist(reason: str) -> str:
    """A reason ends with its cause, and a card has room for no more. The tooltip has all of it."""
    if bound := re.fullmatch(r".* comes from the key (.*), and (?:it )?(.*)", reason):
        return f"{bound[1]} {bound[2]}" if bound[2].startswith("is ") else f"{bound[1]}: {bound[2]}"
    is_raised = re.match(r"[A-Z]\w*(Error|Exception): ", reason)  # Its message can be as bare as a name.
    return reason if is_raised else reason.rpartition(": ")[2]


def _text(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor,
    bold: bool = False,
    centred: bool = False,
) -> None:
    if not text:
        return
    font, metrics = _font(size, bold)
    while isinstance(painter, PagePainter) and size > 7 and metrics.horizontalAdvance(text) >= box.width():
        font, metrics = _font(size := size - 1, bold)
    painter.setFont(font)
    painter.setPen(colour)
    if centred:
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    else:
        short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, short)


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetrics(font)


def _route_to(card: Card, whole: bool) -> _Route | None:
    """In a list the wires share one trunk, so unless it is wanted `whole` each has only its own stretch."""
    if (parent := card.parent) is None:
        return None
    left, bottom = parent.x - card.x, parent.y + parent.height - card.y
    if parent.stacked:
        start = (left + INDENT / 2 - 1, bottom if whole else -card.trunk)
        return _Route(start, (0, min(card.height / 2, 21)), True)
    return _Route((left + WIDTH / 2, bottom), (WIDTH / 2, 0), False)


def _wire(route: _Route) -> QPainterPath:
    (x, top), (end_x, y) = route.start, route.end
    path = QPainterPath(QPointF(x, top))
    if route.is_listed:
        path.lineTo(x, y - 8)
        path.quadTo(x, y, x + 8, y)
        path.lineTo(end_x, y)
    else:
        path.cubicTo(x, top / 2 + 6, end_x, top / 2 - 6, end_x, y)
    return path
