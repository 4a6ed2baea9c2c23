"""Paints the timeline's axis, lanes and plot."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from runtime.debugging.lanes import AT_REST, Lane
from studio.look.theme import Look

NAMES, AXIS, LANE = 92, 22, 26  # Pixels.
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
_SHAPES = {"stimulus": _STIMULUS, "loss": _LOST, "abort": _ABORT, "edit": _EDIT, "fault": _FAULT}


@dataclass(frozen=True)
class Scale:
    """The mapping between frames and pixels along the timeline.

    Frames `first` to `first + span` lie across `width` pixels, right of the names.
    """

    first: float
    span: float
    width: float

    def x(self, frame: float) -> float:
        return NAMES + (frame - self.first) * self.width / self.span

    def frame(self, x: float) -> float:
        return self.first + (x - NAMES) * self.span / self.width


def paint_axis(painter: QPainter, look: Look, scale: Scale, height: int) -> None:
    tick = next((tick for tick in _TICKS if tick * scale.width / scale.span >= 70), _TICKS[-1])
    for frame in range(-(-int(scale.first) // tick) * tick, int(scale.first + scale.span) + 1, tick):
        minutes, seconds = divmod(round(frame / FRAMES_A_SECOND, 2), 60)
        text = f"{minutes:.0f}:{seconds:02.0f}" if minutes and tick >= 60 else f"{60 * minutes + seconds:g} s"
        painter.fillRect(QRectF(scale.x(frame), AXIS - 3, 1, height), look.colour("line"))
        painter.setPen(look.colour("dim"))
        painter.drawText(QRectF(scale.x(frame) - 35, 2, 70, 16), Qt.AlignmentFlag.AlignCenter, text)


def paint_name(painter: QPainter, name: str, colour: QColor, top: float, bold: bool = False) -> None:
    painter.save()
    font = painter.font()
    font.setPixelSize(12)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(colour)
    short = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, NAMES - 16)
    painter.drawText(QRectF(10, top, NAMES - 12, LANE - 6), _MIDDLE, short)
    painter.restore()


def paint_lane(painter: QPainter, look: Look, lane: Lane, scale: Scale, top: float, end: int) -> None:
    """Of the stretches and marks that share a pixel, one is drawn."""
    stretches, last, a_pixel = lane.stretches, scale.first + scale.span, scale.span / scale.width
    index = max(0, bisect_right(stretches, scale.first, key=attrgetter("start")) - 1)
    while index < len(stretches) and (stretch := stretches[index]).start <= last:
        left = scale.x(max(stretch.start, scale.first))
        right = scale.x(min(last, end if stretch.end is None else stretch.end))
        if right >= left:
            box = QRectF(left, top, max(1.5, right - left - 1), LANE - 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(
                    _AT_REST
                    if stretch.rank == AT_REST
                    else _BRANCH_COLOURS[stretch.rank % len(_BRANCH_COLOURS)]
                )
            )
            painter.drawRoundedRect(box, 3, 3)
            if box.width() > 30:
                painter.setPen(QColor("white"))
                name = painter.fontMetrics().elidedText(
                    stretch.name, Qt.TextElideMode.ElideRight, int(box.width()) - 9
                )
                painter.drawText(box.adjusted(7, 0, 0, 0), _MIDDLE, name)
        index = max(index + 1, bisect_right(stretches, stretch.start + a_pixel, key=attrgetter("start")) - 1)
    painter.setPen(QPen(look.colour("panel"), 1))
    for mark, at in marks_in_view(lane, scale, top):
        sign = lane.signs[mark.kind]
        painter.setBrush(look.colour(sign.colour))
        painter.drawPolygon([at + QPointF(*corner) for corner in _SHAPES.get(sign.shape, _EDIT)])


def marks_in_view(lane: Lane, scale: Scale, top: float) -> list[tuple[Event, QPointF]]:
    marks, found, frame_of = lane.marks, [], attrgetter("frame")
    index = bisect_left(marks, scale.first, key=frame_of)
    while index < len(marks) and marks[index].frame <= scale.first + scale.span:
        after = bisect_right(marks, marks[index].frame + 5 * scale.span / scale.width, key=frame_of)
        near = sorted(marks[index : min(after, index + 6)], key=lambda mark: mark.kind != "fault")
        by_side = {lane.signs[mark.kind].shape != "abort": mark for mark in reversed(near)}
        found += [
            (mark, QPointF(scale.x(mark.frame), top + (1 if above else LANE - 7)))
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
    painter.setPen(QPen(look.colour("success"), 1.5))
    painter.drawPolyline([*corners, QPointF(scale.x(last), corners[-1].y())])


def paint_head(
    painter: QPainter, look: Look, x: float, text: str, role: str, height: int, room: float
) -> None:
    """A line down through the lanes, with a label: on the axis for the playhead, and else at the foot."""
    painter.fillRect(QRectF(x - 0.75, AXIS - 4, 1.5, height), look.colour(role))
    box = QRectF(
        0, 2 if role == "text" else height - 19, painter.fontMetrics().horizontalAdvance(text) + 12, 16
    )
    box.moveLeft(min(x - box.width() / 2, room - box.width() - 2))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour(role))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(look.colour("deep"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
