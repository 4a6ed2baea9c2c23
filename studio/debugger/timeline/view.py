"""Lays out and paints the timeline: a lane for each agent, and a plot of one key."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, takewhile

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolButton, QWidget

from behaviours.assets.ids import label_of
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.declarations import KeySpec
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane, Plot, can_be_plotted
from runtime.debugging.search import ANYONE
from runtime.debugging.sentences import key_title
from runtime.targets.run import Run
from studio.debugger.refreshing import Refresher
from studio.debugger.timeline import painting
from studio.debugger.timeline.painting import AXIS, NAMES, WIDE_NAMES, Scale
from studio.debugger.timeline.rows import LANE, TRACK, Folding, Row, RowId
from studio.debugger.timeline.search_bar import SearchBar
from studio.look.widgets import draw_advice
from studio.panels.context import Context

USUAL_SPAN = 30 * FRAMES_A_SECOND
_PLOT, _MARGIN = 34, 26  # Pixels.
_MARK_REACH, _AXIS_TEXT = 7, AXIS - 6  # From a mark's place to its edge; and down to the highest mark.


class TimelineView(QWidget):
    """The picture of a run over time, with a lane for each agent."""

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
        self._first, self._span = 0.0, float(USUAL_SPAN)
        self._known_for: tuple[object, ...] = ()
        self._known: dict[str, Row] = {}
        self._listed_for: object = None
        self._watched: str | None = None
        self._shown_frame, self._last_room = -1, 0
        self._is_scrubbing = False
        self._reading = ""  # The plotted key's value.
        self._painted_for: tuple[object, Scale] | None = None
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

    def fit(self) -> None:
        if run := self._context.session.run:
            self._first, self._span = (
                run.recording.first,
                max(USUAL_SPAN, last_frame(run) - run.recording.first),
            )
            self.update()

    def refresh(self) -> None:
        run, watched = self._context.session.run, self._context.selection.agent
        if run is None:
            self.update()
            return
        self._follow(run)
        self._follow_plot(run)
        self._follow_ghost(run, watched)
        self._list_rows(run)
        room, has_shrunk = self._room, self._room < self._last_room
        if watched and watched != self._watched and (self.current is None or self.current.agent != watched):
            self.current = RowId(watched)
        fitting = _fitting(reversed(self.rows), room)
        self._bar.setRange(0, max(0, len(self.rows) - fitting))
        self._bar.setPageStep(fitting)
        self._bar.setVisible(len(self.rows) > fitting)
        if watched != self._watched or has_shrunk:
            self._scroll_to(RowId(watched or "", is_old=True))
            self._scroll_to(self.current)
        self._watched, self._last_room, self.tops, top = watched, room, {}, AXIS
        rows = self.rows[self._bar.value() : self._bar.value() + self.height() // TRACK + 1]
        if rows and rows[0].track:  # Its lane stays in view, to say whose it is.
            rows.insert(0, Row(rows[0].id._replace(path=())))
        for row in rows:
            if self.tops and top + row.height > self._floor - _PLOT * bool(self.plot):
                break
            self.tops[row.id], top = (row, top), top + row.height
        shown = [own.agent for own in self.tops if own == RowId(own.agent)]
        known = run.ready_lanes | self.lanes
        self.lanes = {own: known.get(own) or Lane(run.event_index, own) for own in shown}
        for lane in self.lanes.values():
            lane.catch_up()
        self.update(self._stale_part(run))

    def _stale_part(self, run: Run) -> QRegion:
        """While the present is played, the names stay as they are, and so does the axis until it scrolls."""
        rows = [
            (own, top, name_of(row), own in self._folding.unfolded) for own, (row, top) in self.tops.items()
        ]
        plotted = self._plotted, self._reading
        names = rows, plotted, self._watched, self.current, self._left, self._floor, self._context.look.theme
        is_growing = self._context.session.playing and run.is_live and not run.ghost
        was, self._painted_for = self._painted_for, (names, self.scale) if is_growing else None
        if was is None or not is_growing or was[0] != names:
            return QRegion(self.rect())
        left, right = self._left - _MARK_REACH, self._bar.x()
        lanes = QRegion(left, _AXIS_TEXT, right - left, self._floor - _AXIS_TEXT)
        past_button = self.search_button.geometry().right() + 1
        return lanes if was[1] == self.scale else lanes + QRegion(past_button, 0, self.width(), _AXIS_TEXT)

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

    def _list_rows(self, run: Run) -> None:
        """A crowd has thousands, so they are listed again only if they can have changed."""
        self._meet_agents(run)
        plain = None if self._folding.unfolded else (len(self._known), self._ghost and self._ghost[1])
        if plain is None or plain != self._listed_for:
            self._listed_for, self.rows = plain, list(self._rows(run))
            self._left = WIDE_NAMES if any(row.track for row in self.rows) else NAMES

    def _rows(self, run: Run) -> Iterator[Row]:
        for agent, lane in self._known.items():
            if lane.id in self._folding.unfolded:
                yield from self._folding.rows(lane.id, run.event_index)
            else:
                yield lane
            if self._ghost and self._ghost[1] == agent:
                yield from self._folding.rows(RowId(agent, is_old=True), self._ghost[0])

    def _index_of(self, row: RowId | None) -> int | None:
        return next((index for index, one in enumerate(self.rows) if one.id == row), None)

    def _scroll_to(self, row: RowId | None) -> None:
        if (index := self._index_of(row)) is not None:
            highest = index + 1 - _fitting(self.rows[index::-1], self._room)
            self._bar.setValue(min(index, max(self._bar.value(), highest)))

    def _meet_agents(self, run: Run) -> None:
        """All that have had a tree, so that a lane outlasts its agent."""
        ends = () if self._known else (run.recording.start_of(0), run.recording.latest)
        for world in chain(map(run.event_index.snapshot_at, ends), [run.snapshot]):
            if self._known_for != (roll := (world.loaded, len(world.ids), len(world.agents))):
                self._known_for = roll
                new = (
                    own for own, agent in world.agents.items() if own not in self._known and agent.spec.plan
                )
                self._known |= {own: Row(RowId(own)) for own in new}

    def _start_again(self) -> None:
        self._known, self._known_for, self._listed_for, self.tops = {}, (), None, {}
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
        self._first = max(run.recording.first, min(self._first, last_frame(run) - self._span / 4))

    def _follow_plot(self, run: Run) -> None:
        snapshot, self._reading = self._context.tree_snapshot, ""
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
        if snapshot and spec and spec.label in snapshot.keys:
            self._reading = brief(snapshot.keys[spec.label].value)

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
            now = run.moment.frame
            has_head = not run.is_live and scale.first <= now <= scale.first + scale.span
            label = (
                painting.head_label(painter, scale.x(now), seconds(now), self.width())
                if has_head
                else QRectF()
            )
            stale = event.region()
            has_names = stale.intersects(QRect(0, _AXIS_TEXT, self._left - _MARK_REACH, self.height()))
            painting.paint_axis(painter, look, scale, self.height(), label, event.rect().top() < _AXIS_TEXT)
            for row, top in self.tops.values():
                self._paint_row(painter, run, row, top, has_names)
            if search := self.search_bar.search:
                painting.paint_matches(painter, look, search.found[ANYONE], scale, AXIS - 5)
            self._paint_plot(painter, run, has_names)
            heads = [] if run.is_live else [(now, seconds(now), "text")]
            if run.ghost and run.ghost.difference:
                heads.insert(0, (run.ghost.difference.frame, "≠ old run", "task"))
            for frame, text, spec in heads:
                if scale.first <= frame <= scale.first + scale.span:
                    painting.paint_head(painter, look, scale.x(frame), text, spec, self._floor, self.width())

    def _paint_row(self, painter: QPainter, run: Run, row: Row, top: int, has_name: bool) -> None:
        look, scale, search = self._context.look, self.scale, self.search_bar.search
        left, (agent, is_old, _) = painting.name_left(row), row.id
        box = QRectF(left, top, scale.left - left - _MARK_REACH, row.bar)
        if row.id == self.current and self.hasFocus():
            painter.fillRect(QRectF(0, top, scale.left - 3, box.height()), look.colour("picked"))
        if has_name and row.can_unfold:
            at = QPointF(left - 8, box.center().y())
            painting.paint_arrow(painter, look, at, row.id in self._folding.unfolded)
        if has_name:
            colour = look.colour("dim" if is_old or (row.track and row.track.is_gone) else "text")
            painting.paint_name(painter, name_of(row), colour, box, row.id == RowId(self._watched or ""))
        painter.setOpacity(0.65 if is_old else 1)
        if (lane := self._lane_of(row)) and painting.strip_of(lane, row):
            painting.paint_strip(painter, look, lane, row, scale, top, self._end_of(row, run))
        elif row.track:
            painting.paint_track(painter, look, row.track, scale, top, self._end_of(row, run))
        painter.setOpacity(1)
        if search and row.id == RowId(agent):
            painting.paint_matches(painter, look, search.found.get(agent, ()), scale, top + LANE - 5)

    def _lane_of(self, row: Row) -> Lane | None:
        return self._ghost[2] if row.id.is_old and self._ghost else self.lanes.get(row.id.agent)

    def _end_of(self, row: Row, run: Run) -> int:
        return (self._ghost[0].recording if row.id.is_old and self._ghost else run.recording).end

    def _paint_plot(self, painter: QPainter, run: Run, has_name: bool) -> None:
        look = self._context.look
        if self.plot is None or self._plotted is None:
            return
        top = min(AXIS + sum(row.height for row, _ in self.tops.values()) + 2, self._floor - _PLOT + 2)
        if has_name:
            name = QRectF(18, top - 3, self._left - 18 - _MARK_REACH, 20)
            painting.paint_name(painter, key_title(self._plotted[1].label), look.colour("dim"), name)
            painting.paint_name(painter, self._reading, look.colour("success"), name.translated(0, 14))
        box = QRectF(self._left, top + 2, self.scale.width, self._floor - top - 9)
        painting.paint_plot(painter, look, self.plot.values, self.scale, box, run.recording.end)


def _fitting(rows: Iterable[Row], room: int) -> int:
    """How many of the first of them fit; but at least one."""
    return max(1, len(list(takewhile(room.__ge__, accumulate(row.height for row in rows)))))


def name_of(row: Row) -> str:
    if row.track is None:
        return "old run" if row.id.is_old else label_of(row.id.agent)
    return f"{row.track.part.title} (until an edit)" if row.track.is_gone else row.track.part.title


def last_frame(run: Run) -> int:
    return max(run.recording.end, run.ghost.recording.end if run.ghost else 0)
