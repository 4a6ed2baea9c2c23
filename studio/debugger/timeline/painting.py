"""Paints the timeline's axis, lanes and plot."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from runtime.debugging.lanes import AT_REST, Lane, Stretch, Strip
from runtime.debugging.spans import WAITING, Span, Track
from studio.debugger.timeline.rows import TRACK, Row
from studio.look.theme import Look

NAMES, WIDE_NAMES, AXIS, _INDENT = 100, 210, 22, 9  # Pixels.
# By priority: the first branch of a selector is the most urgent, and the last is what it does at rest.
_BRANCH_COLOURS = ("#a8413f", "#9a7422", "#6f57a8", "#2d7656", "#a0527f", "#2a7b80")
_AT_REST = "#35577f"
_TICKS = (1, 3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18_000, 36_000, 108_000, 216_000)  # Frames.
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
# Each has a shape as well as a colour: stimuli point down from above, and aborts up from below.
_STIMULUS, _LOST = ((-4, -3), (4, -3), (0, 4)), ((-3, -3), (3, -3), (3, 2), (-3, 2))
_ABORT, _EDIT = ((-4, 3), (4, 3), (0, -4)), ((0, -4), (4, 0), (0, 4), (-4, 0))
_FAULT = (
    (-6, -3),
    (-3, -6),
    (0, -3),
    (3, -6),
    (6, -3),
    (3, 0),
    (6, 3),
    (3, 6),
    (0, 3),
    (-3, 6),
    (-6, 3),
    (-3, 0),
)
_TRANSITION = ((-3, -4), (4, 0), (-3, 4))
_SHAPES = {"stimulus": _STIMULUS, "loss": _LOST, "edit": _EDIT, "fault": _FAULT}
_LOWER_SHAPES = {"abort": _ABORT, "transition": _TRANSITION}
_MARK = 10  # Pixels. Of the marks within so many, one is drawn on each side.
# A span's colour, and its sign for those who cannot tell the colours apart.
_OUTCOMES = {
    "running": ("running", ""),
    "success": ("success", "✓ "),
    "failure": ("failure", "✕ "),
    "aborted": ("dim", "▲ "),
    "": ("faint", "? "),  # Another program did not report how it ended.
    WAITING: ("wire", "↻ "),
}
_START = attrgetter("start")
S = TypeVar("S", Span, Stretch, range)


@dataclass(frozen=True)
class Scale:
    """The mapping between frames and pixels along the timeline.

    Frames `first` to `first + span` lie across `width` pixels, right of the names.
    """

    first: float
    span: float
    width: float
    left: int = NAMES

    def x(self, frame: float) -> float:
        return self.left + (frame - self.first) * self.width / self.span

    def frame(self, x: float) -> float:
        return self.first + (x - self.left) * self.span / self.width

    def box(self, start: int, end: int, top: float, height: float) -> QRectF | None:
        """The part of those frames that is in view."""
        left, right = self.x(max(start, self.first)), self.x(min(end, self.first + self.span))
        return QRectF(left, top, max(2, right - left - 1), height) if right >= left else None

    def in_view(self, spans: Sequence[S], pixels: int = 1) -> Iterator[S]:
        """Of those that start within so many pixels, only the first and the last."""
        index = max(0, bisect_right(spans, self.first, key=_START) - 1)
        while index < len(spans) and (span := spans[index]).start <= self.first + self.span:
            yield span
            near = span.start + pixels * self.span / self.width
            index = max(index + 1, bisect_right(spans, near, key=_START) - 1)


def paint_axis(
    painter: QPainter, look: Look, scale: Scale, height: int, taken: QRectF, has_times: bool
) -> None:
    """It leaves out the times that the playhead's label, in `taken`, would partly cover."""
    tick = next((tick for tick in _TICKS if tick * scale.width / scale.span >= 70), _TICKS[-1])
    line = look.colour("line")
    for frame in range(-(-int(scale.first) // tick) * tick, int(scale.first + scale.span) + 1, tick):
        painter.fillRect(QRectF(scale.x(frame), AXIS - 3, 1, height), line)
        if not has_times:
            continue
        minutes, seconds = divmod(round(frame / FRAMES_A_SECOND, 2), 60)
        text = f"{minutes:.0f}:{seconds:02.0f}" if minutes and tick >= 60 else f"{60 * minutes + seconds:g} s"
        painter.setPen(look.colour("dim"))
        width = painter.fontMetrics().horizontalAdvance(text) + 6
        if not (box := QRectF(scale.x(frame) - width / 2, 2, width, 16)).intersects(taken):
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_name(painter: QPainter, name: str, colour: QColor, box: QRectF, bold: bool = False) -> None:
    painter.save()
    font = painter.font()
    font.setPixelSize(12)
    font.setBold(bold)
    painter.setFont(font)
    _paint_text(painter, name, colour, box)
    painter.restore()


def _paint_text(painter: QPainter, text: str, colour: QColor, box: QRectF) -> None:
    if box.width() > 20:
        painter.setPen(colour)
        short = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, _MIDDLE, short)


def name_left(row: Row) -> int:
    """Its arrow is just left of this."""
    return 18 + _INDENT * min(12, len(row.id.path))


def paint_arrow(painter: QPainter, look: Look, at: QPointF, is_unfolded: bool) -> None:
    corners = ((-4, -2), (0, 2), (4, -2)) if is_unfolded else ((-2, -4), (2, 0), (-2, 4))
    painter.setPen(QPen(look.colour("dim"), 1.5))
    painter.drawPolyline([at + QPointF(*corner) for corner in corners])


def paint_track(painter: QPainter, look: Look, track: Track, scale: Scale, top: float, end: int) -> None:
    """Failures go on top, so that a rare one is not lost among spans that share its pixel."""
    for span in (*scale.in_view(track.spans, 4), *scale.in_view(track.failures, 4)):
        if box := scale.box(span.start, end if span.end is None else span.end, top, TRACK - 3):
            role, sign = _OUTCOMES.get(span.outcome, _OUTCOMES["aborted"])
            colour = look.colour(role)
            if box.width() < 14:
                painter.fillRect(box, colour)
                continue
            painter.fillRect(box, look.colour("panel"))
            painter.fillRect(box, QColor(colour.red(), colour.green(), colour.blue(), 80))
            painter.fillRect(QRectF(box.left(), top, 2, box.height()), colour)
            painter.setPen(look.colour("text"))
            if box.width() < 50:
                painter.drawText(box.adjusted(4, 0, 0, 0), _MIDDLE, sign)
            else:
                words = sign + ("waits to repeat" if span.outcome == WAITING else span.name)
                _paint_text(painter, words, look.colour("text"), box.adjusted(5, 0, -2, 0))


def span_at(track: Track, scale: Scale, x: float, end: int) -> Span | None:
    """The one that is drawn on top there."""
    for span in reversed((*scale.in_view(track.spans, 4), *scale.in_view(track.failures, 4))):
        box = scale.box(span.start, end if span.end is None else span.end, 0, 1)
        if box and box.left() - 1 <= x <= box.right() + 1:
            return span
    return None


def paint_matches(painter: QPainter, look: Look, found: Sequence[range], scale: Scale, top: float) -> None:
    for match in scale.in_view(found):
        if box := scale.box(match.start, match.stop, top, 3):
            painter.fillRect(box, look.colour("service"))


def strip_of(lane: Lane, row: Row) -> Strip | None:
    """What a row shows of a lane: all of it, or one machine's states."""
    if row.track is None:
        return lane
    return None if row.track.is_gone else lane.machines.get(row.track.part.address)


def paint_strip(
    painter: QPainter, look: Look, lane: Lane, row: Row, scale: Scale, top: float, end: int
) -> None:
    strip = strip_of(lane, row)
    for stretch in scale.in_view(strip.stretches if strip else ()):
        if box := scale.box(stretch.start, end if stretch.end is None else stretch.end, top, row.bar):
            is_at_rest = stretch.rank == AT_REST
            colour = QColor(_AT_REST if is_at_rest else _BRANCH_COLOURS[stretch.rank % len(_BRANCH_COLOURS)])
            if box.width() < 6:  # Round corners would not show, and are slow to draw.
                painter.fillRect(box, colour)
                continue
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRoundedRect(box, 3, 3)
            _paint_text(painter, stretch.name, QColor("white"), box.adjusted(7, 0, -2, 0))
    painter.setPen(QPen(look.colour("panel"), 1))
    for mark, at in marks_in_view(lane, row, scale, top):
        sign = lane.signs[mark.kind]
        painter.setBrush(look.colour(sign.colour))
        corners = _LOWER_SHAPES.get(sign.shape) or _SHAPES.get(sign.shape, _EDIT)
        painter.drawPolygon([at + QPointF(*corner) for corner in corners])


def marks_in_view(lane: Lane, row: Row, scale: Scale, top: float) -> list[tuple[Event, QPointF]]:
    marks = strip.marks if (strip := strip_of(lane, row)) else []
    found, frame_of, lower = [], attrgetter("frame"), row.bar / 2 if row.track else row.bar - 1
    index = bisect_left(marks, scale.first, key=frame_of)
    while index < len(marks) and marks[index].frame <= scale.first + scale.span:
        after = bisect_right(marks, marks[index].frame + _MARK * scale.span / scale.width, key=frame_of)
        near = sorted(marks[index : min(after, index + 6)], key=lambda mark: mark.kind != "fault")
        by_side = {lane.signs[mark.kind].shape not in _LOWER_SHAPES: mark for mark in reversed(near)}
        found += [
            (mark, QPointF(scale.x(marks[index].frame), top + (1 if above else lower)))
            for above, mark in by_side.items()
        ]
        index = after
    return found


def paint_plot(
    painter: QPainter, look: Look, values: Sequence[tuple[int, float]], scale: Scale, box: QRectF, end: int
) -> None:
    """`values` are each change's frame and number. The plot is scaled to those in view."""
    start = max(0, bisect_right(values, scale.first, key=itemgetter(0)) - 1)
    last = min(end, scale.first + scale.span)
    shown = values[start : bisect_right(values, last, key=itemgetter(0))]
    if not shown:
        return
    low, high = min(value for _, value in shown), max(value for _, value in shown)
    corners: list[QPointF] = []
    extremes: list[float] = []
    for frame, value in shown:
        x = round(scale.x(max(frame, scale.first)))
        y = box.bottom() - box.height() * ((value - low) / (high - low) if high > low else 0.5)
        if corners and x == corners[-1].x():  # Many changes in a pixel keep only their extent.
            extremes = [min(*extremes, y), max(*extremes, y)]
            corners[-3:] = [QPointF(x, one) for one in (*extremes, y)]
        else:
            extremes = [y, y]
            corners += [QPointF(x, corners[-1].y() if corners else y), *[QPointF(x, y)] * 3]
    painter.setPen(QPen(look.colour("success"), 1.5 if len(corners) < 400 else 1))  # A thin line is quicker.
    painter.drawPolyline([*corners, QPointF(scale.x(last), corners[-1].y())])


def head_label(painter: QPainter, x: float, text: str, room: float) -> QRectF:
    box = QRectF(0, 2, painter.fontMetrics().horizontalAdvance(text) + 12, 16)
    box.moveLeft(min(x - box.width() / 2, room - box.width() - 2))
    return box


def paint_head(
    painter: QPainter, look: Look, x: float, text: str, role: str, height: int, room: float
) -> None:
    """A line down through the lanes, with a label: on the axis for the playhead, and else at the foot."""
    painter.fillRect(QRectF(x - 0.75, AXIS - 4, 1.5, height), look.colour(role))
    box = head_label(painter, x, text, room)
    if role != "text":
        box.moveTop(height - 19)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour(role))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(look.colour("deep"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
