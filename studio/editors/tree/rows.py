"""A node as one row of text, with a chip for each decorator and service: a small card, or the outline's."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from studio.editors.tree.cards import Card, CardLine, Strips
from studio.editors.tree.full_card import gist
from studio.editors.tree.lettering import SMALL, draw_text, text_width
from studio.editors.tree.marks import (
    Marks,
    draw_attachment_icon,
    draw_change,
    draw_gap,
    draw_state,
    draw_stop,
)
from studio.look.theme import Look, kind_role

_NAME = 12  # The size of its text.
_HEIGHT = 20.0
_ICON = 16
_CHIP = 16.0  # The side of one that shows only its icon.
_LONGEST_NAME = 130
_WIDEST_BRIEF = 186
_LEAST_TEXT = 34  # Less room than this would show little but "…".


class Row(NamedTuple):
    """Where the pieces of a node's row go. Its number and icon are left of `name`."""

    box: QRectF
    name: QRectF
    detail: QRectF
    chips: Strips
    tail: QRectF  # For `words`, before the mark of its state.
    words: str

    def strips(self, card: Card) -> Strips:
        return [*self.chips, (card.node, QRectF(self.box.topLeft(), self.name.bottomRight()))]


def names_size(card: Card) -> tuple[float, float]:
    return _least_width(card.node.title, card.number, card.cut or card.hidden) + (_CHIP + 1) * (
        len(card.lines) - 1
    ), _HEIGHT


def names_row(card: Card) -> Row:
    """Its chips are icons after its name."""
    row = _bare_row(card, 0)
    places = (
        QRectF(row.name.right() + 2 + (_CHIP + 1) * at, 2, _CHIP, _CHIP) for at in range(len(card.lines))
    )
    return row._replace(chips=list(zip(_attachments(card), places, strict=False)), detail=QRectF())


def brief_size(card: Card) -> tuple[float, float]:
    least = _least_width(card.node.title, card.number, card.cut or card.hidden)
    wanted = least + text_width(card.node.detail) + 4
    width = wanted if wanted <= _WIDEST_BRIEF else least
    for line in _attachments(card):
        width = max(width, min(_CHIP + 8 + text_width(line.title), _WIDEST_BRIEF))
    return width, _HEIGHT + 2 + (_CHIP + 1) * (len(card.lines) - 1)


def brief_row(card: Card) -> Row:
    """Its chips are phrases above and below it."""
    own, chips, top = card.lines.index(card.node), [], 2.0
    for line in card.lines:
        if line is not card.node:
            chips.append((line, QRectF(2, top, card.width - 4, _CHIP)))
        top += _HEIGHT - 1 if line is card.node else _CHIP + 1
    return _bare_row(card, 1 + (_CHIP + 1) * own)._replace(chips=chips)


def outline_row(card: Card, box: QRectF, marks: Marks) -> Row:
    """The room goes to its name, its chips' phrases, what it says of itself, and its detail, in turn."""
    lit, lines = marks.highlight, _attachments(card)
    left, right = box.left() + _lead(card.number), box.right() - _ICON - 2
    spare = right - left - (_CHIP + 2) * len(lines) - 4
    name = _piece(box, left, min(text_width(card.node.title, _NAME, True), max(spare, _LEAST_TEXT)))
    spare = max(spare - name.width(), 0)
    words = (
        _count(card.hidden)
        or dict(marks.gaps).get(card.node.key)
        or (gist(lit.note) if lit.has_failed else lit.note)
    )
    readings = dict(lit.readings)
    wants = [
        text_width(line.title) + text_width(readings.get(line.part, ""), SMALL, True) + 8 for line in lines
    ]
    said, told = text_width(words) + 4, text_width(card.node.detail) + 6
    if words and said <= spare / 2:  # A short one, such as the time left, is never crowded out.
        spare, kept = spare - said, float(said)
    else:
        kept = 0.0
    shares = _shared([*wants, told if card.node.detail else 0, 0 if kept or not words else said], spare)
    detail = _piece(box, name.right() + 6, shares[-2] - 6)
    chips, x = [], name.right() + shares[-2] + 4
    for line, share in zip(lines, shares, strict=False):
        chips.append((line, QRectF(x, box.center().y() - _CHIP / 2, _CHIP + share, _CHIP)))
        x += _CHIP + share + 2
    kept += shares[-1]
    return Row(
        box,
        name,
        detail,
        [one for one in chips if one[1].right() <= right],
        _piece(box, right - kept, kept),
        words,
    )


def paint_row(painter: QPainter, look: Look, card: Card, marks: Marks, row: Row) -> None:
    colour, lit, node, box = look.colour, marks.highlight, card.node, row.box
    opacity, ended = 0.5 if card.is_off else 1, lit.outcome not in ("", "running")
    painter.setOpacity(opacity)
    icon = QRect(round(row.name.left()) - _ICON, round(box.center().y()) - 7, 14, 14)
    if card.number:
        number = _piece(box, box.left() + 3, icon.left() - box.left() - 3)
        draw_text(painter, number, card.number, SMALL, colour("dim"), bold=True, centred=True)
    if marks.problem:
        draw_state(painter, look, marks.problem, icon)
    else:
        look.draw_icon(painter, icon, node.icon, kind_role(node.kind))
    ink = colour("text")
    ink.setAlpha(185 if ended else 255)
    draw_text(painter, row.name, node.title, _NAME, ink, bold=True)
    if row.detail.width() >= min(text_width(node.detail), _LEAST_TEXT - 6):
        draw_text(painter, row.detail, node.detail, SMALL, colour("dim"))
    tone = (
        "accent"
        if row.words.startswith("+")
        else "failure"
        if lit.has_failed
        else "running"
        if not ended
        else "dim"
    )
    draw_text(painter, row.tail, row.words, SMALL, colour(tone), centred=True)
    if lit.outcome:
        painter.setOpacity(0.8 if ended else 1)
        draw_state(painter, look, lit.outcome, QRect(round(box.right()) - _ICON, icon.top(), 14, 14))
    gaps, stops, changes = dict(marks.gaps), dict(marks.stops), dict(marks.changes)
    for line, strip in row.strips(card):
        painter.setOpacity(0.5 if line.disabled else opacity)
        if line is not node:
            _paint_chip(painter, look, line, marks, strip)
        if line.disabled:
            struck = row.name if line is node else strip
            painter.setPen(QPen(colour("text"), 1))
            painter.drawLine(
                QPointF(struck.left(), struck.center().y()), QPointF(struck.right(), struck.center().y())
            )
        painter.setOpacity(1)
        if lack := gaps.get(line.key):
            draw_gap(painter, look, box.adjusted(1, 1, -1, -1) if line is node else strip, line, lack)
        if kind := changes.get(line.key):
            washed = box.adjusted(1, 1, -1, -1) if line is node else strip
            draw_change(painter, look, washed, kind, line.key in marks.chosen)
        if line.key in stops:
            at = (
                QPointF(box.left() - 1, box.center().y()) if line is node else strip.topLeft() + QPointF(1, 3)
            )
            draw_stop(painter, look, at, stops[line.key], 4.5)


def _paint_chip(painter: QPainter, look: Look, line: CardLine, marks: Marks, box: QRectF) -> None:
    colour = look.colour
    painter.setPen(QPen(colour("accent"), 2) if line.key in marks.chosen else Qt.PenStyle.NoPen)
    painter.setBrush(colour("service_fill" if line.kind == "service" else "condition_fill"))
    painter.drawRoundedRect(box, 4, 4)
    icon = QRect(round(box.left()) + 1, round(box.top()) + 1, 14, 14)
    draw_attachment_icon(painter, look, line, marks, icon)
    if box.width() <= _CHIP:
        return
    room, reading = box.adjusted(_CHIP + 1, 0, -2, 0), dict(marks.highlight.readings).get(line.part, "")
    if reading and (taken := text_width(reading, SMALL, True) + 3) <= room.width():
        room.adjust(0, 0, -taken, 0)
        draw_text(painter, _piece(box, room.right(), taken), reading, SMALL, colour("running"), True, True)
    draw_text(painter, room, line.title, SMALL, colour("text"))


def _shared(wants: list[int], room: float) -> list[float]:
    """Each gets what it wants or an equal share. While a share would be of no use, the last goes without."""
    shares, waiting = [0.0] * len(wants), [index for index, want in enumerate(wants) if want]
    while waiting and room < sum(min(wants[index], 1.5 * _LEAST_TEXT) for index in waiting):
        waiting.pop()
    for served, index in enumerate(sorted(waiting, key=wants.__getitem__)):
        shares[index] = min(wants[index], room // (len(waiting) - served))
        room -= shares[index]
    return shares


def _bare_row(card: Card, top: float) -> Row:
    box, hidden = QRectF(0, top, card.width, _HEIGHT), card.cut or card.hidden
    name = _piece(box, _lead(card.number), _name_width(card.node.title))
    tail = _piece(box, card.width - _ICON - _count_width(hidden), _count_width(hidden))
    return Row(
        box, name, _piece(box, name.right() + 4, tail.left() - name.right() - 4), [], tail, _count(hidden)
    )


def _piece(box: QRectF, left: float, width: float) -> QRectF:
    return QRectF(left, box.top(), width, box.height())


def _attachments(card: Card) -> list[CardLine]:
    return [line for line in card.lines if line is not card.node]


def _lead(number: str) -> int:
    """The room for its number and icon."""
    return 4 + _ICON + (text_width(number, SMALL, True))


def _name_width(title: str) -> int:
    return min(text_width(title, _NAME, True), _LONGEST_NAME)


def _count(hidden: int) -> str:
    return f"+{hidden:,}" if hidden else ""


def _count_width(hidden: int) -> int:
    return text_width(_count(hidden)) + 6 if hidden else 0


@lru_cache(maxsize=16384)
def _least_width(title: str, number: str, hidden: int) -> float:
    return _lead(number) + _name_width(title) + _count_width(hidden) + _ICON + 1
