"""A lane for each agent, and a plot of one key. Dragging along it moves the whole studio through time."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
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
from PySide6.QtWidgets import QScrollBar, QToolTip, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.keys.declarations import KeySpec
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane, Plot, can_be_plotted
from runtime.debugging.sentences import key_title, told
from runtime.targets.run import Run
from studio.debugger.refreshing import Refresher
from studio.debugger.timeline import painting
from studio.debugger.timeline.painting import AXIS, LANE, NAMES, Scale
from studio.look.widgets import draw_advice, tip
from studio.panels.context import Context

_SPAN = 30 * FRAMES_A_SECOND
_LEAST_SPAN = 20
_PLOT, _MARGIN = 34, 26  # Pixels.
_HELP = "Drag to scrub. Ctrl+wheel zooms, Shift+wheel pans, and a double-click shows the whole run."


class Timeline(QWidget):
    """The panel that shows the run over time, with a lane for each agent, and seeks through it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.lanes: dict[str, Lane] = {}  # Those in view.
        self.plot: Plot | None = None
        self._plotted: tuple[str, KeySpec] | None = None
        self._ghost: tuple[EventIndex, str, Lane] | None = None
        self._first, self._span = 0.0, float(_SPAN)
        self._known_for: tuple[object, ...] = ()
        self._known: dict[str, None] = {}
        self._watched: str | None = None
        self._shown_frame = -1
        self._is_scrubbing = False
        self._bar = QScrollBar(self)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumHeight(AXIS + LANE + _PLOT)
        context.session.rewritten.connect(self._start_again)
        self._refresher = Refresher(self, context, self.refresh, 50)
        context.selection.plot_changed.connect(self._refresher.now)
        self._bar.valueChanged.connect(self._refresher.soon)

    @property
    def scale(self) -> Scale:
        return Scale(self._first, self._span, max(1, self.width() - NAMES - _MARGIN))

    def lane_top(self, agent: str) -> int:
        index = list(self.lanes).index(agent)
        below_ghost = self._ghost is not None and self._ghost[1] in list(self.lanes)[:index]
        return AXIS + LANE * (index + below_ghost)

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
        agents = self._agents(run)
        fitting = max(1, (self.height() - AXIS - _PLOT * bool(self.plot)) // LANE - bool(self._ghost))
        has_shrunk = fitting < self._bar.pageStep()
        self._bar.setRange(0, max(0, len(agents) - fitting))
        self._bar.setPageStep(fitting)
        self._bar.setVisible(len(agents) > fitting)
        if (watched != self._watched or has_shrunk) and watched in agents:
            index, top = agents.index(watched), self._bar.value()
            self._bar.setValue(min(index, max(top, index - fitting + 1)))
        self._watched, shown = watched, agents[self._bar.value() :][:fitting]
        run.event_index.events_of_each(shown)
        self.lanes = {own: self.lanes.get(own) or Lane(run.event_index, own) for own in shown}
        for lane in self.lanes.values():
            lane.catch_up()
        self.update()

    def _agents(self, run: Run) -> list[str]:
        """All that have had a tree, so that a lane outlasts its agent."""
        ends = () if self._known else (run.recording.start_of(0), run.recording.latest)
        for world in chain(map(run.event_index.snapshot_at, ends), [run.snapshot]):
            if self._known_for != (roll := (world.loaded, len(world.ids), len(world.agents))):
                self._known_for = roll
                self._known |= {own: None for own, agent in world.agents.items() if agent.spec.plan}
        return list(self._known)

    def _start_again(self) -> None:
        self._known, self._known_for = {}, ()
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
        self._bar.setGeometry(self.width() - 9, AXIS, 9, self.height() - AXIS)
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
            for own, lane in self.lanes.items():
                top = self.lane_top(own)
                painting.paint_name(painter, own, look.colour("text"), top, own == self._watched)
                painting.paint_lane(painter, look, lane, scale, top, run.recording.end)
                if run.ghost and self._ghost and self._ghost[1] == own:
                    painting.paint_name(painter, "old run", look.colour("dim"), top + LANE)
                    painter.setOpacity(0.5)
                    painting.paint_lane(
                        painter, look, self._ghost[2], scale, top + LANE, run.ghost.recording.end
                    )
                    painter.setOpacity(1)
            self._paint_plot(painter, run)
            heads = [] if run.is_live else [(run.moment.frame, seconds(run.moment.frame), "text")]
            if run.ghost and run.ghost.difference:
                heads.insert(0, (run.ghost.difference.frame, "≠ old run", "task"))
            for frame, text, spec in heads:
                if scale.first <= frame <= scale.first + scale.span:
                    painting.paint_head(
                        painter, look, scale.x(frame), text, spec, self.height(), self.width()
                    )

    def _paint_plot(self, painter: QPainter, run: Run) -> None:
        snapshot, look = self._context.tree_snapshot, self._context.look
        if self.plot is None or self._plotted is None:
            return
        rows = len(self.lanes) + bool(self._ghost)
        top = min(AXIS + LANE * rows + 2, self.height() - _PLOT + 2)
        label = self._plotted[1].label
        painting.paint_name(painter, key_title(label), look.colour("dim"), top - 3)
        if snapshot and label in snapshot.keys:
            painting.paint_name(painter, brief(snapshot.keys[label].value), look.colour("success"), top + 11)
        box = QRectF(NAMES, top + 2, self.scale.width, self.height() - top - 9)
        painting.paint_plot(painter, look, self.plot.values, self.scale, box, run.recording.end)

    def _marks_at(self, position: QPointF) -> Iterator[Event]:
        for own, lane in self.lanes.items():
            for mark, at in painting.marks_in_view(lane, self.scale, self.lane_top(own)):
                if QLineF(at, position).length() <= 5:
                    yield mark

    def _agent_at(self, y: float) -> str | None:
        return next((own for own in self.lanes if -3 <= y - self.lane_top(own) < LANE - 3), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        context, position = self._context, event.position()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if mark := next(self._marks_at(position), None):
            context.go_to_event(mark)
        elif position.x() >= NAMES - 4:
            self._is_scrubbing = True
            self.mouseMoveEvent(event)
        elif own := self._agent_at(position.y()):
            world = context.session.snapshot
            if world and own in world.agents:
                context.pick(world.agents[own])
            else:
                context.selection.watch(own)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_scrubbing:
            self._context.session.seek_frame(round(self.scale.frame(event.position().x())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_scrubbing = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned, x, keys = event.angleDelta(), event.position().x(), event.modifiers()
        if keys & Qt.KeyboardModifier.ShiftModifier or abs(turned.x()) > abs(turned.y()):
            self._first -= self._span * (turned.x() or turned.y()) / 1200
        elif (
            keys & Qt.KeyboardModifier.ControlModifier
            or not self._bar.isVisible()
            or event.position().y() < AXIS
        ):
            about, run = self.scale.frame(max(x, NAMES)), self._context.session.run
            most = max(_SPAN, 1.2 * (_last_frame(run) - run.recording.first)) if run else _SPAN
            span = min(most, max(_LEAST_SPAN, self._span * 0.998 ** turned.y()))
            self._first, self._span = about - (about - self._first) * span / self._span, span
        else:
            self._bar.setValue(self._bar.value() + (1 if turned.y() < 0 else -1))
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        run, by = (
            self._context.session.run,
            {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())),
        )
        if run and by:
            is_far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._context.session.seek_frame(run.moment.frame + by * (FRAMES_A_SECOND if is_far else 1))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        run = self._context.session.run
        if not isinstance(event, QHelpEvent) or run is None:
            return super().event(event)
        marks = [
            f"frame {mark.frame:,}: {told(mark, run.event_index)[0]}"
            for mark in self._marks_at(QPointF(event.pos()))
        ]
        QToolTip.showText(event.globalPos(), tip("\n".join(marks) or _HELP), self)
        return True


def _last_frame(run: Run) -> int:
    return max(run.recording.end, run.ghost.recording.end if run.ghost else 0)
