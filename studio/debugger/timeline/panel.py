"""A lane for each agent, and a plot of one key. Dragging along it moves the whole studio through time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolButton, QToolTip, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.keys.declarations import KeySpec
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane, Plot, can_be_plotted
from runtime.debugging.search import ANYONE
from runtime.debugging.sentences import key_title, told
from runtime.debugging.spans import WAITING, Span
from runtime.targets.run import Run
from studio.debugger.refreshing import Refresher
from studio.debugger.timeline import painting
from studio.debugger.timeline.painting import AXIS, NAMES, WIDE_NAMES, Scale
from studio.debugger.timeline.rows import LANE, Folding, Row, RowId
from studio.debugger.timeline.search_bar import SearchBar
from studio.look.widgets import draw_advice, tip
from studio.panels.context import Context

_SPAN = 30 * FRAMES_A_SECOND
_LEAST_SPAN = 20
_PLOT, _MARGIN = 34, 26  # Pixels.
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


class Timeline(QWidget):
    """The panel that shows the run over time, with a lane for each agent, and seeks through it."""

    wants_height = Signal(int)  # To show what has been unfolded; 0 once nothing is.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.lanes: dict[str, Lane] = {}  # Those in view.
        self.rows: list[Row] = []
        self.tops: dict[RowId, tuple[Row, int]] = {}  # The rows in view.
        self.current: RowId | None = None  # The row that keys act on.
        self._folding, self._left = Folding(), NAMES
        self.plot: Plot | None = None
        self._plotted: tuple[str, KeySpec] | None = None
        self._ghost: tuple[EventIndex, str, Lane] | None = None
        self._first, self._span = 0.0, float(_SPAN)
        self._known_for: tuple[object, ...] = ()
        self._known: dict[str, None] = {}
        self._watched: str | None = None
        self._shown_frame, self._last_room = -1, 0
        self._is_scrubbing = False
        self._bar = QScrollBar(self)
        self.search_bar, self.search_button = SearchBar(context, self), QToolButton(self)
        self.search_button.setGeometry(2, 0, 66, AXIS - 1)
        self.search_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(AXIS + LANE + _PLOT)
        context.session.rewritten.connect(self._start_again)
        self._refresher = Refresher(self, context, self.refresh, 50)
        context.selection.plot_changed.connect(self._refresher.now)
        self._bar.valueChanged.connect(self._refresher.soon)
        self.search_bar.changed.connect(self._place_controls)

    @property
    def scale(self) -> Scale:
        return Scale(self._first, self._span, max(1, self.width() - self._left - _MARGIN), self._left)

    @property
    def _floor(self) -> int:
        """Where the search bar starts."""
        return self.height() - (0 if self.search_bar.isHidden() else self.search_bar.sizeHint().height())

    def lane_top(self, agent: str) -> int:
        return self.tops[RowId(agent)][1]

    def fit(self) -> None:
        if run := self._context.session.run:
            self._first, self._span = run.recording.first, max(_SPAN, _last_frame(run) - run.recording.first)
            self.update()

    def refresh(self) -> None:
        run, watched = self._context.session.run, self._context.selection.agent
        if run is None:
            self.update()
            return
        self._follow(run)
        self._follow_plot(run)
        self._follow_ghost(run, watched)
        self.rows = list(self._rows(run))
        self._left = WIDE_NAMES if any(row.track for row in self.rows) else NAMES
        room, has_shrunk = self._room, self._room < self._last_room
        if watched and watched != self._watched and (self.current is None or self.current.agent != watched):
            self.current = RowId(watched)
        fitting = max(1, bisect_right(list(accumulate(row.height for row in reversed(self.rows))), room))
        self._bar.setRange(0, max(0, len(self.rows) - fitting))
        self._bar.setPageStep(fitting)
        self._bar.setVisible(len(self.rows) > fitting)
        if watched != self._watched or has_shrunk:
            self._scroll_to(RowId(watched or "", is_old=True))
            self._scroll_to(self.current)
        self._watched, self._last_room, self.tops, top = watched, room, {}, AXIS
        rows = self.rows[self._bar.value() :]
        if rows and rows[0].track:  # Its lane stays in view, to say whose it is.
            rows.insert(0, Row(rows[0].id._replace(path=())))
        for row in rows:
            if self.tops and top + row.height > self._floor - _PLOT * bool(self.plot):
                break
            self.tops[row.id], top = (row, top), top + row.height
        shown = [own.agent for own in self.tops if own == RowId(own.agent)]
        run.event_index.events_of_each(shown)
        self.lanes = {own: self.lanes.get(own) or Lane(run.event_index, own) for own in shown}
        for lane in self.lanes.values():
            lane.catch_up()
        self.update()

    def set_unfolded(self, row: Row, unfolded: bool, wholly: bool = False) -> None:
        run = self._context.session.run
        if run is None or not row.can_unfold:
            return
        if not unfolded:
            self._folding.fold(row.id)
        elif row.track:
            self._folding.unfold(row.id, row.track.part.children, wholly)
        else:
            self._folding.unfold(row.id, (), wholly)
            tracks = (one.track for one in self._rows(run) if one.id[:2] == row.id[:2] and one.track)
            self._folding.unfold(
                row.id, tuple(track.part for track in tracks if not track.is_gone)[:1], wholly
            )
        self.current = row.id
        self.refresh()
        tracks_height = sum(one.height for one in self.rows if one.track)
        self.wants_height.emit(tracks_height and self.height() - self._room + tracks_height + LANE)
        self.refresh()
        if unfolded:  # As much as fits of what has come into view.
            depth = len(row.id.path)
            last = [one.id for one in self.rows if one.id._replace(path=one.id.path[:depth]) == row.id][-1]
            self._scroll_to(last)
            self._scroll_to(row.id)
            self.refresh()

    @property
    def _room(self) -> int:
        """For the rows that scroll."""
        return self._floor - AXIS - _PLOT * bool(self.plot) - (LANE if self._left == WIDE_NAMES else 0)

    def _rows(self, run: Run) -> Iterator[Row]:
        for agent in self._agents(run):
            yield from self._folding.rows(RowId(agent), run.event_index)
            if self._ghost and self._ghost[1] == agent:
                yield from self._folding.rows(RowId(agent, is_old=True), self._ghost[0])

    def _index_of(self, row: RowId | None) -> int | None:
        return next((index for index, one in enumerate(self.rows) if one.id == row), None)

    def _scroll_to(self, row: RowId | None) -> None:
        if (index := self._index_of(row)) is not None:
            heights = list(accumulate(one.height for one in self.rows[index::-1]))
            highest = index + 1 - max(1, bisect_right(heights, self._room))
            self._bar.setValue(min(index, max(self._bar.value(), highest)))

    def _agents(self, run: Run) -> list[str]:
        """All that have had a tree, so that a lane outlasts its agent."""
        ends = () if self._known else (run.recording.start_of(0), run.recording.latest)
        for world in chain(map(run.event_index.snapshot_at, ends), [run.snapshot]):
            if self._known_for != (roll := (world.loaded, len(world.ids), len(world.agents))):
                self._known_for = roll
                self._known |= {own: None for own, agent in world.agents.items() if agent.spec.plan}
        return list(self._known)

    def _start_again(self) -> None:
        self._known, self._known_for, self.tops = {}, (), {}
        self._folding.forget_run()
        self.lanes, self.plot, self._plotted, self._ghost = {}, None, None, None

    def _follow(self, run: Run) -> None:
        """Keeps the moment in view when it moves."""
        now, moved, self._shown_frame = (
            run.moment.frame,
            run.moment.frame != self._shown_frame,
            run.moment.frame,
        )
        if moved and now > self._first + self._span:
            self._first = now - self._span * (1 if run.is_live or self._is_scrubbing else 0.5)
        elif moved and now < self._first:
            self._first = now - self._span * (0 if self._is_scrubbing else 0.5)
        self._first = max(run.recording.first, min(self._first, _last_frame(run) - self._span / 4))

    def _follow_plot(self, run: Run) -> None:
        snapshot = self._context.tree_snapshot
        if snapshot is None and self._plotted and self._plotted[0] == self._context.selection.agent:
            return  # It has gone, and its plot stays.
        specs = (
            {label: spec for label, spec in snapshot.plan.keys.items() if can_be_plotted(spec)}
            if snapshot
            else {}
        )
        usual = next((spec for spec in specs.values() if spec.is_declared), None)
        spec = next(
            (specs[label] for label in self._context.selection.plotted[::-1] if label in specs), usual
        )
        wanted = (snapshot.id, spec) if snapshot and spec else None
        if wanted != self._plotted:
            self._plotted = wanted
            self.plot = Plot(run.event_index, *wanted, snapshot.team) if wanted and snapshot else None
        if self.plot:
            self.plot.catch_up()

    def _follow_ghost(self, run: Run, watched: str | None) -> None:
        if run.ghost is None or watched is None:
            self._ghost = None
        elif self._ghost is None or self._ghost[1] != watched:
            event_index = self._ghost[0] if self._ghost else run.ghost.event_index(run.target.present)
            self._ghost = event_index, watched, Lane(event_index, watched)
            self._ghost[2].catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_controls()

    def _place_controls(self) -> None:
        self._bar.setGeometry(self.width() - 9, AXIS, 9, self._floor - AXIS)
        self.search_bar.setGeometry(0, self._floor, self.width(), self.height() - self._floor)
        self._refresher.soon()

    def paintEvent(self, event: QPaintEvent) -> None:
        run, look, scale = self._context.session.run, self._context.look, self.scale
        with QPainter(self) as painter:
            if run is None:
                draw_advice(painter, self, "When the level can run, it is recorded here.")
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = QFont(self.font())
            font.setPixelSize(11)
            painter.setFont(font)
            painting.paint_axis(painter, look, scale, self.height())
            for row, top in self.tops.values():
                self._paint_row(painter, run, row, top)
            if search := self.search_bar.search:
                painting.paint_matches(painter, look, search.found[ANYONE], scale, AXIS - 5)
            self._paint_plot(painter, run)
            heads = [] if run.is_live else [(run.moment.frame, seconds(run.moment.frame), "text")]
            if run.ghost and run.ghost.difference:
                heads.insert(0, (run.ghost.difference.frame, "≠ old run", "task"))
            for frame, text, spec in heads:
                if scale.first <= frame <= scale.first + scale.span:
                    painting.paint_head(painter, look, scale.x(frame), text, spec, self._floor, self.width())

    def _paint_row(self, painter: QPainter, run: Run, row: Row, top: int) -> None:
        look, scale, search = self._context.look, self.scale, self.search_bar.search
        left, (agent, is_old, _) = painting.name_left(row), row.id
        box = QRectF(left, top, scale.left - left - 4, row.height - (3 if row.track else 6))
        if row.id == self.current and self.hasFocus():
            painter.fillRect(QRectF(0, top, scale.left - 3, box.height()), look.colour("picked"))
        if row.can_unfold:
            at = QPointF(left - 8, box.center().y())
            painting.paint_arrow(painter, look, at, row.id in self._folding.unfolded)
        is_dim = is_old or (row.track and row.track.is_gone)
        is_bold = row.id == RowId(self._watched or "")
        painting.paint_name(painter, _name(row), look.colour("dim" if is_dim else "text"), box, is_bold)
        painter.setOpacity(0.65 if is_old else 1)
        if row.track:
            painting.paint_track(painter, look, row.track, scale, top, self._end_of(row, run))
        elif lane := self._ghost[2] if is_old and self._ghost else self.lanes.get(agent):
            painting.paint_lane(painter, look, lane, scale, top, self._end_of(row, run))
        painter.setOpacity(1)
        if search and row.id == RowId(agent):
            painting.paint_matches(painter, look, search.found.get(agent, ()), scale, top + LANE - 5)

    def _end_of(self, row: Row, run: Run) -> int:
        return (self._ghost[0].recording if row.id.is_old and self._ghost else run.recording).end

    def _paint_plot(self, painter: QPainter, run: Run) -> None:
        snapshot, look = self._context.tree_snapshot, self._context.look
        if self.plot is None or self._plotted is None:
            return
        top = min(AXIS + sum(row.height for row, _ in self.tops.values()) + 2, self._floor - _PLOT + 2)
        label, name = self._plotted[1].label, QRectF(18, top - 3, self._left - 22, 20)
        painting.paint_name(painter, key_title(label), look.colour("dim"), name)
        if snapshot and label in snapshot.keys:
            value = brief(snapshot.keys[label].value)
            painting.paint_name(painter, value, look.colour("success"), name.translated(0, 14))
        box = QRectF(self._left, top + 2, self.scale.width, self._floor - top - 9)
        painting.paint_plot(painter, look, self.plot.values, self.scale, box, run.recording.end)

    def _marks_at(self, position: QPointF) -> Iterator[Event]:
        for own, lane in self.lanes.items():
            for mark, at in painting.marks_in_view(lane, self.scale, self.lane_top(own)):
                if QLineF(at, position).length() <= 5:
                    yield mark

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
            most = max(_SPAN, 1.2 * (_last_frame(run) - run.recording.first)) if run else _SPAN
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
        lane = self._ghost[2] if row.id.is_old and self._ghost else self.lanes.get(row.id.agent)
        starts = [span.start for span in (row.track.spans if row.track else lane.stretches if lane else ())]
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
            lines = [_name(row), _FOLDING_HELP] if row.can_unfold else [_name(row)]
        elif row and row.track:
            end = self._end_of(row, run)
            span = painting.span_at(row.track, self.scale, position.x(), end)
            lines = [_span_words(span, end)] if span else []
        QToolTip.showText(event.globalPos(), tip("\n".join(lines) or _HELP), self)
        return True


def _name(row: Row) -> str:
    if row.track is None:
        return "old run" if row.id.is_old else row.id.agent
    return f"{row.track.part.title} (until an edit)" if row.track.is_gone else row.track.part.title


def _span_words(span: Span, last: int) -> str:
    end, reason = last if span.end is None else span.end, f": {span.reason}" if span.reason else ""
    when = f"frames {span.start:,} to {end:,} ({seconds(end - span.start)})"
    when = when if end > span.start else f"frame {end:,}"
    return f"{span.name} {_ENDINGS.get(span.outcome, 'ended')}{reason}\n{when}"


def _last_frame(run: Run) -> int:
    return max(run.recording.end, run.ghost.recording.end if run.ghost else 0)
