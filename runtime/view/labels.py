"""Collects the text and badges of one paint, and draws them so that none overlaps another."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, partial
from itertools import groupby
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QStaticText

from runtime.view.boxes import edges_of
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.lettering import font_of
from runtime.view.pens import NO_PEN, brush_of, pen_of
from runtime.view.placing import SPACING, Box, Obstacles, Start, free_box, free_in_column, widened
from runtime.view.sprites import Sprite
from runtime.view.stamps import stamp

Side = Literal["below", "above", "on"]
Corner = Literal["top left", "top right", "bottom left", "bottom right"]

_REACH, _COLUMN_REACH = 44.0, 72.0
_TRIES, _MANY_TRIES = 12, 80
_MOST_SEARCHES = 120  # After so many labels have looked for room, the rest have their own place or none.
_MOST_MISSES = 4  # So too for bars and damage numbers, once so many have looked in vain: it is a mob.
_POINTING = 5  # Pixels beyond a label's subject within which the pointer is on it.
_LEADER_FROM = 7  # Pixels between a label and its subject.
_MARGIN = 6
_NUDGE = 0.013  # Half pixels are common, and a recording's float32 must not round them the other way.
_HEADING_LINES = 3


class Priority(IntEnum):
    """The order in which labels take their places. Equals go in the order that they were added."""

    PANEL = 0  # Headings, legends and cards.
    POINTED = 1
    WATCHED = 2
    BADGE = 3
    NOTE = 4  # What a tool or the debugger is showing.
    NUMBER = 5
    NAME = 6
    PLACE = 7
    DETAIL = 8
    PASSING = 9  # It is gone in a moment, so it moves nothing and is not missed.


class Face(NamedTuple):
    """One way to show a label: its size in pixels, and what draws it inside a box of that size."""

    width: float
    height: float
    draw: Callable[[QPainter, QRectF], None]
    text: str = ""
    # Draws what leads from the box to its subject, under every label.
    draw_tail: Callable[[QPainter, QRectF], None] | None = None


@dataclass(slots=True, eq=False)
class Label:
    """A text or a badge that is waiting for a place near the pixel `at`."""

    at: QPointF
    faces: Sequence[Face]  # The fullest first.
    priority: Priority = Priority.NOTE
    side: Side = "below"
    gap: float = 0.0  # The radius of its subject, which it keeps outside of.
    reach: float = _REACH  # How far it may be moved.
    covers: bool = False  # Whether it would rather lie over a figure than move.
    colour: str = ""  # Of the line back to its subject, when it has been moved. With none, there is no line.
    about: object = None  # For whoever wants to know what was clicked.
    stacks: float = 0.0  # How far straight up or down it may go, before it tries other ways.
    opacity: float = 1.0


class Placed(NamedTuple):
    """A label as it was drawn."""

    label: Label
    face: Face
    box: QRectF


class LabelPlacer:
    """The one place where text and badges are drawn over a world. It lasts for one paint.

    Layers add labels, and `paint` gives each the nearest free place, a shorter face, or none. The result
    follows from what was added, in an order that does not depend on where anything is, so it is steady
    while agents walk and the same when a frame is seen again.
    """

    def __init__(
        self, painter: QPainter, camera: Camera, colours: WorldColours, pointer: QPointF | None = None
    ) -> None:
        self._painter, self._colours, self.pointer = painter, colours, pointer
        self._view = camera.width, camera.height
        self.added: list[Label] = []
        self._taken, self._busy = (
            Obstacles(camera.height),
            Obstacles(camera.height),
        )  # The second, figures too.
        self._figures: list[Callable[[], Iterable[Box]]] = []
        self._minds_figures = True
        self._searches = self._misses = 0
        self.placed: list[Placed] = []
        self.hidden = 0  # How many had no room. A layer adds those that it did not even offer.

    def add(self, label: Label) -> None:
        """It is drawn with the painter's present opacity, unless its subject is out of view."""
        (width, height), x, y, gap = self._view, label.at.x(), label.at.y(), label.gap
        if -gap <= x <= width + gap and -gap <= y <= height + gap:
            label.opacity = self._painter.opacity()
            self.added.append(label)

    def caption(
        self,
        at: QPointF,
        text: str,
        colour: str = "",
        priority: Priority = Priority.NOTE,
        side: Side = "below",
        gap: float = 0.0,
        pixels: int = 11,
        short: str = "",
    ) -> None:
        """A line of text on a plate, which is `short` if there is room for no more."""
        colour = colour or self._colours.text
        faces = [text_face(one, colour, self._colours, pixels) for one in (text, short) if one]
        self.add(Label(at, faces, priority, side, gap, colour=colour, stacks=_COLUMN_REACH))

    def passing(self, at: QPointF, text: str, colour: str, pixels: int) -> None:
        """A word or a number that drifts and fades, such as damage."""
        face = text_face(text, colour, self._colours, pixels, False)
        self.add(Label(at, [face], Priority.PASSING, "on", reach=1.5 * face.height, covers=True))

    def heading(self, text: str) -> None:
        """In the top corner, under any others."""
        room = QRect(0, 0, self._view[0] - 4 * _MARGIN, _HEADING_LINES * QFontMetrics(font_of(11)).height())
        size = QFontMetrics(font_of(11)).boundingRect(room, Qt.TextFlag.TextWordWrap, text).size()
        width, height = min(size.width() + 1, room.width()), min(size.height(), room.height())

        def draw(painter: QPainter, box: QRectF) -> None:
            draw_plate(painter, box, self._colours, 215)
            painter.drawText(box.adjusted(6, 3, -6, -3), Qt.TextFlag.TextWordWrap, text)

        self.panel("top left", Face(width + 12, height + 6, draw, text))

    def panel(self, corner: Corner, *faces: Face, priority: Priority = Priority.PANEL) -> None:
        """As near to a corner of the view as there is room."""
        self.added.append(self._in_corner(corner, faces, priority))

    def keep_clear(self, boxes: Iterable[QRectF]) -> None:
        """No label is drawn on these."""
        self._take(*map(edges_of, boxes))

    def avoid(self, boxes: Callable[[], Iterable[Box]]) -> None:
        """Figures, which only a label that must be seen may cover. They are asked for if any label cares."""
        self._figures.append(boxes)

    def pointed_at(self, pointer: QPointF | None) -> Label | None:
        """The label whose subject is under the pointer."""
        if pointer is None:
            return None
        x, y = pointer.x(), pointer.y()
        gaps = {
            label: math.hypot(label.at.x() - x, label.at.y() - y)
            for label in self.added
            if label.reach and Priority.BADGE < label.priority < Priority.PASSING
        }
        near = (label for label, gap in gaps.items() if gap <= max(label.gap, _POINTING) + _POINTING)
        return min(near, key=gaps.__getitem__, default=None)

    def paint(self, says_hidden: bool = False) -> None:
        """`says_hidden` asks for a note of how many labels had no room."""
        self._minds_figures = not all(label.covers for label in self.added)
        if self._minds_figures:
            for boxes in self._figures:
                self._busy.add(*boxes())
        self._figures = []  # They would keep the snapshot alive.
        pointed = self.pointed_at(self.pointer)
        waiting = [(Priority.POINTED if one is pointed else one.priority, one) for one in self.added]
        waiting.sort(key=lambda pair: pair[0])
        # The note's place is taken before it is known to be needed, or its coming would move other labels.
        note = self._in_corner("bottom right", [self._hidden_face(9999)], Priority.PANEL)
        spot = self._place(note, note.faces[0], Priority.PANEL) if says_hidden else None
        for priority, equals in groupby(waiting, key=lambda pair: pair[0]):
            self._place_all([label for _, label in equals], priority)
        if spot and self.hidden:
            face = self._hidden_face(self.hidden)
            self._show(note, face, (spot[2] - face.width, *spot[1:]))
        self._draw()

    def _hidden_face(self, count: int) -> Face:
        words = f"{count:,} {'label' if count == 1 else 'labels'} hidden"
        return text_face(words, self._colours.text, self._colours, 10)

    def _in_corner(self, corner: Corner, faces: Sequence[Face], priority: Priority) -> Label:
        (width, height), half = self._view, faces[0].width / 2 + _MARGIN
        is_top = corner.startswith("top")
        at = QPointF(
            half if corner.endswith("left") else width - half, _MARGIN if is_top else height - _MARGIN
        )
        return Label(at, faces, priority, "below" if is_top else "above", reach=math.inf, covers=True)

    def _place_all(self, labels: list[Label], priority: Priority) -> None:
        """Each takes a place for its shortest face, and then they grow where there is room.

        So a change in one's words moves no other. One that must be seen has its fullest face from the start.
        """
        found = []
        for label in labels:
            faces = label.faces if priority <= Priority.WATCHED else label.faces[-1:]
            tried = ((label, face, box) for face in faces if (box := self._place(label, face, priority)))
            if first := next(tried, None):
                found.append(first)
            elif priority < Priority.PASSING:
                self.hidden += 1
        for label, face, box in found:
            fullest, among = label.faces[0], self._taken if label.covers else self._busy
            if face is not fullest and (wider := widened(box, fullest[:2], self._view, among)):
                face, box = fullest, wider
                self._take(box)
            self._show(label, face, box)

    def _place(self, label: Label, face: Face, priority: Priority) -> Box | None:
        starts, size, view = _starts(label, face), face[:2], self._view
        among, must_be_seen = self._taken if label.covers else self._busy, priority <= Priority.WATCHED
        box = free_box(starts[:1], size, view, among, 0, 1)
        is_minor = label.side == "on" and priority in (Priority.BADGE, Priority.PASSING)
        may_search = self._searches < _MOST_SEARCHES and not (is_minor and self._misses >= _MOST_MISSES)
        if box is None and (must_be_seen or (label.reach and may_search)):
            self._searches += 1
            if label.stacks:
                box = free_in_column(starts[0], size, view, among, label.stacks)
            box = box or free_box(starts, size, view, among, label.reach, _TRIES)
            if box is None and must_be_seen:
                box = free_box(starts, size, view, self._taken, math.inf, _MANY_TRIES)
            self._misses += is_minor and box is None
        if box:
            self._take(box)
        return box

    def _show(self, label: Label, face: Face, box: Box) -> None:
        self.placed.append(
            Placed(label, face, QRectF(round(box[0] + _NUDGE), round(box[1] + _NUDGE), *face[:2]))
        )

    def _take(self, *boxes: Box) -> None:
        self._taken.add(*boxes)
        if self._minds_figures:
            self._busy.add(*boxes)

    def _draw(self) -> None:
        painter = self._painter
        painter.save()
        for label, face, box in self.placed:
            if face.draw_tail:
                painter.setOpacity(label.opacity)
                face.draw_tail(painter, box)
            elif label.colour:
                _draw_leader(painter, label, box)
        for label, face, box in self.placed:
            painter.setOpacity(label.opacity)
            face.draw(painter, box)
        painter.restore()


def _starts(label: Label, face: Face) -> list[Start]:
    """Its own place, and then the others round its subject for a label that keeps off figures."""
    x, y, gap = label.at.x(), label.at.y(), label.gap + SPACING
    left, middle = x - face.width / 2, y - face.height / 2
    if label.side == "on":
        return [(0, left, middle)]
    own, other = y + gap, y - gap - face.height
    if label.side == "above":
        own, other = other, own
    if label.covers:
        return [(0, left, own)]
    return [(0, left, own), (16, left, other), (20, x + gap, middle), (22, x - gap - face.width, middle)]


def _draw_leader(painter: QPainter, label: Label, box: QRectF) -> None:
    """From the subject's edge to the label, unless it is plain whose that is."""
    x, y = label.at.x(), label.at.y()
    inset = min(box.width() / 2, 6)
    to_x, to_y = min(max(x, box.left() + inset), box.right() - inset), min(max(y, box.top()), box.bottom())
    if (length := math.hypot(to_x - x, to_y - y)) > label.gap + _LEADER_FROM:
        end = QPointF(to_x, to_y)
        painter.setOpacity(label.opacity)
        painter.setPen(pen_of(label.colour, 170))
        painter.drawLine(label.at + (end - label.at) * (0.7 * label.gap / length), end)


@lru_cache(maxsize=2048)
def text_face(
    text: str, colour: str, colours: WorldColours, pixels: int = 11, on_plate: bool = True, widest: int = 0
) -> Face:
    """One line, cut short if it is very long. With no plate, it is bold and has a shadow."""
    metrics = QFontMetrics(font_of(pixels, not on_plate))
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, widest or 22 * pixels)
    width, height = metrics.horizontalAdvance(text), metrics.height() + 1
    laid_out = QStaticText(text)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    draw = partial(_draw_on_plate if on_plate else _draw_shadowed, laid_out, colour, colours, pixels)
    return Face(width + (8 if on_plate else 3), height, draw, text)


def sprite_face(sprite: Sprite) -> Face:
    image = sprite.image
    size = image.deviceIndependentSize()
    return Face(
        math.ceil(size.width()),
        math.ceil(size.height()),
        lambda painter, box: painter.drawImage(box.topLeft(), image),
    )


def draw_plate(painter: QPainter, box: QRectF, colours: WorldColours, alpha: int) -> None:
    """A ground for text. It leaves the pen and the font ready to write."""
    _draw_plate(painter, box, colours.outline, alpha)
    painter.setPen(pen_of(colours.text))
    painter.setFont(font_of(11))


def _draw_plate(painter: QPainter, box: QRectF, colour: str, alpha: int) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(brush_of(colour, alpha))
    painter.drawRoundedRect(box, 4, 4)


def _draw_on_plate(
    text: QStaticText, colour: str, colours: WorldColours, pixels: int, painter: QPainter, box: QRectF
) -> None:
    stamp(painter, box, _draw_plate, colours.outline, 185)
    painter.setFont(font_of(pixels))
    painter.setPen(pen_of(colour))
    painter.drawStaticText(QPointF(box.x() + 4, box.y() + 0.5), text)


def _draw_shadowed(
    text: QStaticText, colour: str, colours: WorldColours, pixels: int, painter: QPainter, box: QRectF
) -> None:
    painter.setFont(font_of(pixels, True))
    for shift, pen in ((1, pen_of(colours.outline, 230)), (0, pen_of(colour))):
        painter.setPen(pen)
        painter.drawStaticText(QPointF(box.x() + 1 + shift, box.y() + shift), text)
