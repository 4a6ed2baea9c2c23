"""The timeline's mouse, keys and tips. Dragging along it moves the whole studio through time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.trace.words import seconds
from runtime.debugging.lanes import Strip
from runtime.debugging.sentences import told
from runtime.debugging.spans import WAITING, Span
from studio.debugger.timeline import painting
from studio.debugger.timeline.painting import AXIS
from studio.debugger.timeline.rows import Row
from studio.debugger.timeline.view import USUAL_SPAN, TimelineView, last_frame, name_of
from studio.look.widgets import tip

_LEAST_SPAN = 20
_HELP = "Drag to scrub. Ctrl+wheel zooms, Shift+wheel pans, and a double-click shows the whole run."
_FOLDING_HELP = "Its arrow or Enter unfolds it; with Shift, all the way down."
_ENDINGS = {
    "running": "is still running",
    "success": "succeeded",
    "failure": "failed",
    "aborted": "was aborted",
    WAITING: "waited to repeat, since a pass would have changed nothing",
}
_SHIFT, _CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Timeline(TimelineView):
    """The panel by which the user seeks through a run, and unfolds its lanes."""

    def _marks_at(self, position: QPointF) -> Iterator[Event]:
        for row, top in self.tops.values():
            if lane := None if row.id.is_old else self._lane_of(row):
                marks = painting.marks_in_view(lane, row, self.scale, top)
                yield from (mark for mark, at in marks if QLineF(at, position).length() <= 5)

    def _strip_of(self, row: Row) -> Strip | None:
        return painting.strip_of(lane, row) if (lane := self._lane_of(row)) else None

    def _row_at(self, y: float) -> Row | None:
        return next((row for row, top in self.tops.values() if -2 <= y - top < row.height - 2), None)

    def _choose(self, row: Row) -> None:
        """Watches its agent, and selects its node."""
        context, world, agent = self._context, self._context.session.snapshot, row.id.agent
        self.current = row.id
        if world and agent in world.agents and row.track is None:
            context.pick(world.agents[agent])
        elif agent != context.selection.agent:
            context.selection.watch(agent)
        if row.track and not row.track.is_gone:
            context.show_part(row.track.part)
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, row = event.position(), self._row_at(event.position().y())
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if mark := next(self._marks_at(position), None):
            self._context.go_to_event(mark)
        elif position.x() >= self._left - 4:
            self._is_scrubbing = True
            self.mouseMoveEvent(event)
        elif row and row.can_unfold and position.x() < painting.name_left(row):
            wholly = bool(event.modifiers() & _SHIFT)
            self.set_unfolded(row, wholly or row.id not in self._folding.unfolded, wholly)
        elif row:
            self._choose(row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_scrubbing:
            self._context.session.seek_frame(round(self.scale.frame(event.position().x())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_scrubbing = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, row = event.position().x(), self._row_at(event.position().y())
        if x >= self._left - 4:
            self.fit()
        elif row and x >= painting.name_left(row):
            self.set_unfolded(row, row.id not in self._folding.unfolded)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned, x, keys = event.angleDelta(), event.position().x(), event.modifiers()
        if keys & _SHIFT or abs(turned.x()) > abs(turned.y()):
            self._first -= self._span * (turned.x() or turned.y()) / 1200
        elif keys & _CTRL or not self._bar.isVisible() or event.position().y() < AXIS:
            about, run = self.scale.frame(max(x, self.scale.left)), self._context.session.run
            most = max(USUAL_SPAN, 1.2 * (last_frame(run) - run.recording.first)) if run else USUAL_SPAN
            span = min(most, max(_LEAST_SPAN, self._span * 0.998 ** turned.y()))
            self._first, self._span = about - (about - self._first) * span / self._span, span
        else:
            self._bar.setValue(self._bar.value() + (1 if turned.y() < 0 else -1))
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, key, has_shift = self._context.session, event.key(), bool(event.modifiers() & _SHIFT)
        if session.run is None or not self.rows:
            event.ignore()
            return
        index, now = self._index_of(self.current) or 0, session.run.moment.frame
        row, by = self.rows[index], 1 if key in (Qt.Key.Key_Right, Qt.Key.Key_Down) else -1
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and event.modifiers() & _CTRL:
            self._go_to_span(row, now, by)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            session.seek_frame(now + by * (FRAMES_A_SECOND if has_shift else 1))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            row = self.rows[min(max(index + by, 0), len(self.rows) - 1)]
            self._scroll_to(row.id)
            self._choose(row)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.set_unfolded(row, has_shift or row.id not in self._folding.unfolded, has_shift)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Asterisk, Qt.Key.Key_Minus):
            self.set_unfolded(row, key != Qt.Key.Key_Minus, key == Qt.Key.Key_Asterisk)
        else:
            super().keyPressEvent(event)

    def _go_to_span(self, row: Row, now: int, by: int) -> None:
        strip = self._strip_of(row)
        starts = [span.start for span in (strip.stretches if strip else row.track.spans if row.track else ())]
        index = bisect_right(starts, now) if by > 0 else bisect_left(starts, now) - 1
        if (run := self._context.session.run) and 0 <= index < len(starts):
            self._context.session.seek(run.recording.end_of(min(starts[index], run.recording.end)))

    def event(self, event: QEvent) -> bool:
        run = self._context.session.run if isinstance(event, QHelpEvent) else None
        if not isinstance(event, QHelpEvent) or run is None:
            return super().event(event)
        position, row = QPointF(event.pos()), self._row_at(event.y())
        lines = [
            f"frame {mark.frame:,}: {told(mark, run.event_index)[0]}" for mark in self._marks_at(position)
        ]
        if row and position.x() < self._left:
            lines = [name_of(row), _FOLDING_HELP] if row.can_unfold else [name_of(row)]
        elif row and not lines:
            end, frame = self._end_of(row, run), self.scale.frame(position.x())
            if strip := self._strip_of(row):
                spans = ((one, end if one.end is None else one.end) for one in strip.stretches)
                lines = [
                    f"{one.name}\n{_frames(one.start, stop)}"
                    for one, stop in spans
                    if one.start <= frame < stop
                ]
                lines += [] if row.track else [_HELP]
            elif row.track and (span := painting.span_at(row.track, self.scale, position.x(), end)):
                lines = [_span_words(span, end)]
        QToolTip.showText(event.globalPos(), tip("\n".join(lines) or _HELP), self)
        return True


def _span_words(span: Span, last: int) -> str:
    end, reason = last if span.end is None else span.end, f": {span.reason}" if span.reason else ""
    return f"{span.name} {_ENDINGS.get(span.outcome, 'ended')}{reason}\n{_frames(span.start, end)}"


def _frames(start: int, end: int) -> str:
    return f"frames {start:,} to {end:,} ({seconds(end - start)})" if end > start else f"frame {end:,}"
