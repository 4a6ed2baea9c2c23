"""Paints a card with all its detail."""

import re
import textwrap

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from runtime.scenarios.coverage import SEVERE
from studio.editors.tree.cards import ROW, START, WIDTH, Card, CardLine, Strips
from studio.editors.tree.lettering import SMALL, draw_text, text_width
from studio.editors.tree.marks import (
    Marks,
    change_badges,
    draw_attachment_icon,
    draw_badge,
    draw_change,
    draw_change_signs,
    draw_gap,
    draw_state,
    draw_stop,
)
from studio.look.theme import Look, kind_role


def full_strips(card: Card) -> Strips:
    top, strips = 0.0 if card.lines[0].is_node else 3.0, []
    for line in card.lines:
        strips.append((line, QRectF(0, top, WIDTH, line.height)))
        top += line.height
    return strips


class FullCardPainter:
    """The painter of what is on one full card, whose corner is at the origin."""

    def __init__(self, painter: QPainter, look: Look, card: Card, marks: Marks) -> None:
        self._painter, self._look, self._card, self._marks = painter, look, card, marks

    def paint(self, is_top_taken: bool = False) -> None:
        """`is_top_taken` if the caller has a badge of its own for the top left corner."""
        painter, look, card, marks = self._painter, self._look, self._card, self._marks
        stops = dict(marks.stops)
        for line, strip in full_strips(card):
            painter.setOpacity(0.5 if card.is_off or line.disabled else 1)
            if line.is_node:
                self._paint_node(line, strip)
            else:
                self._paint_attachment(line, strip)
            if line.disabled:
                y = strip.top() + (16 if line.is_node else 11)
                painter.setPen(QPen(look.colour("text"), 1))
                painter.drawLine(QPointF(30, y), QPointF(WIDTH - 24, y))
            painter.setOpacity(0.5 if card.is_off else 1)
            if line.key in stops:
                at = QPointF(-2, strip.top() + min(16, strip.height() / 2))
                draw_stop(painter, look, at, stops[line.key], 6)
        self._paint_gaps()
        self._paint_changes(is_top_taken)
        for index, row in enumerate(card.comment):
            top = card.height - 6 - ROW * (len(card.comment) - index)
            draw_text(painter, QRectF(10, top, WIDTH - 16, ROW), row, SMALL, look.colour("success"))
        if card.hidden:
            self._paint_badge(f"+{card.hidden}", QPointF(WIDTH / 2, card.height + 2), "line", "text")
        if card.number == START:
            self._paint_badge("start", QPointF(WIDTH - 2, 0), "success", "deep")
        elif card.number:
            self._paint_badge(
                "state" if card.is_state else card.number, QPointF(WIDTH - 2, 0), "line", "text"
            )
        if marks.problem:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.colour("deep"))
            painter.drawEllipse(QRectF(-9, -9, 19, 19))
            draw_state(painter, look, marks.problem, QRect(-8, -8, 17, 17))

    def _paint_badge(self, text: str, middle: QPointF, fill: str, ink: str) -> None:
        draw_badge(self._painter, self._look, text, middle, fill, ink, WIDTH + 7)

    def _paint_changes(self, is_top_taken: bool) -> None:
        changes, left = dict(self._marks.changes), 14.0
        self._painter.setOpacity(1)
        for line, strip in full_strips(self._card) if changes else ():
            if kind := changes.get(line.key):
                inset = 2 if line.is_node else 4
                box = strip.adjusted(inset, 1.5, -inset, -1.5)
                draw_change(self._painter, self._look, box, kind, line.key in self._marks.chosen)
        if is_top_taken:
            draw_change_signs(self._painter, self._look, self._marks, QPointF(WIDTH - 2, self._card.height))
        for words, role in () if is_top_taken else change_badges(self._marks):
            width = text_width(words, SMALL, True) + 10
            self._paint_badge(words, QPointF(left + width / 2, -3), role, "deep")
            left += width + 3
        self._painter.setOpacity(0.5 if self._card.is_off else 1)

    def _paint_gaps(self) -> None:
        if not (gaps := dict(self._marks.gaps)):
            return
        for line, strip in full_strips(self._card):
            if lack := gaps.get(line.key):
                draw_gap(self._painter, self._look, strip.adjusted(2, 1, -2, -1), line, lack)
        lacks = list(dict.fromkeys(gaps.values()))
        severe = [lack for lack in SEVERE if lack in lacks]
        words, role = (severe[-1], "failure") if severe else (", ".join(lacks[:2]), "running")
        self._paint_badge(words, QPointF(WIDTH, self._card.height + 3), role, "deep")

    def _paint_node(self, line: CardLine, strip: QRectF) -> None:
        painter, colour, lit = self._painter, self._look.colour, self._marks.highlight
        ended, failed = lit.outcome not in ("", "running"), lit.has_failed and bool(lit.note)
        rows, left = [*line.wrapped[:-1], " · ".join(filter(None, (line.wrapped[-1], lit.note)))], 31
        if line.height < 40:
            rows = []
        elif failed:
            rows = reason_rows(lit.note, len(line.wrapped))
            left = left if len(rows) == 1 and text_width(rows[0]) < WIDTH - 34 else 6
        is_tight = len(rows) > len(line.wrapped)
        top = round(strip.top()) + (1 if is_tight else 7)
        self._look.draw_icon(painter, QRect(9, top + 1, 16, 16), line.icon, kind_role(line.kind))
        title = colour("text")
        title.setAlpha(175 if ended else 255)
        draw_text(painter, QRectF(31, top, WIDTH - 54, 16), line.title, 13, title, bold=True)
        first, pitch = (top + 15, 12.0) if is_tight else (top + 17, ROW)
        for index, row in enumerate(rows):
            box = QRectF(left, first + index * pitch, WIDTH - 3 - left, ROW)
            draw_text(painter, box, row, SMALL, colour("failure" if failed else "dim"))
        if lit.outcome:
            painter.setOpacity(0.75 if ended else 1)
            draw_state(painter, self._look, lit.outcome, QRect(round(WIDTH) - 23, top + 1, 15, 15))

    def _paint_attachment(self, line: CardLine, strip: QRectF) -> None:
        painter, colour, lit, top = self._painter, self._look.colour, self._marks.highlight, strip.top()
        painter.setPen(QPen(colour("accent"), 2) if line.key in self._marks.chosen else Qt.PenStyle.NoPen)
        painter.setBrush(colour("service_fill" if line.kind == "service" else "condition_fill"))
        painter.drawRoundedRect(strip.adjusted(4, 1, -4, -1), 4, 4)
        icon = QRect(10, round(strip.center().y()) - 7, 14, 14)
        draw_attachment_icon(painter, self._look, line, self._marks, icon)
        reading = dict(lit.readings).get(line.part, "")
        taken = min(text_width(reading, SMALL, True) + 4, 80) if reading else 0
        rows = [*line.wrapped, line.detail] if line.detail else line.wrapped
        for index, text in enumerate(rows):
            is_last, ink = index == len(rows) - 1, colour("text")
            ink.setAlpha(170 if is_last and line.detail else 255)
            box = QRectF(31, top + (3 if line.detail else 5) + ROW * index, WIDTH - 36 - is_last * taken, ROW)
            draw_text(painter, box, text, SMALL, ink)
        figure = QRectF(box.right(), box.top(), taken, ROW)
        draw_text(painter, figure, reading, SMALL, colour("running"), bold=True, centred=True)


def reason_rows(reason: str, rows: int) -> list[str]:
    """A failure's text, on a card that has so many rows of detail. A long one takes a row more."""
    for letters in range(44, 12, -1):
        wrapped = textwrap.wrap(gist(reason), letters, max_lines=rows + 1, placeholder=" …")
        if max(map(text_width, wrapped), default=0) <= WIDTH - 9:
            break
    return wrapped


def gist(reason: str) -> str:
    """A reason ends with its cause, and a card has room for no more. The tooltip has all of it."""
    if bound := re.fullmatch(r".* comes from the key (.*), and (?:it )?(.*)", reason):
        return f"{bound[1]} {bound[2]}" if bound[2].startswith("is ") else f"{bound[1]}: {bound[2]}"
    is_raised = re.match(r"[A-Z]\w*(Error|Exception): ", reason)  # Its message can be as bare as a name.
    return reason if is_raised else reason.rpartition(": ")[2]
