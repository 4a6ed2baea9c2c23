"""A lane for each agent, showing which branch of its tree it has been in."""

from collections import deque

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.world.entities import Agent
from studio.context import Context
from studio.look.widgets import draw_advice

_SPAN = 30 * FRAMES_A_SECOND
_MOST_LANES = 12
_NAMES, _AXIS, _LANE = 92, 22, 28
# By priority: the first branch of a selector is the most urgent, and the last is what it does at rest.
_BRANCH_COLOURS = ("#a8413f", "#9a7422", "#6f57a8", "#2d7656", "#a0527f", "#2a7b80")
_AT_REST = "#35577f"


class ActivityPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        # For each agent: (first frame, branch name, colour) of each stretch.
        self.lanes: dict[str, deque[tuple[int, str, str]]] = {}
        self._drawn_at = 0
        context.session.restarted.connect(self._start_again)
        context.session.stepped.connect(self._note)
        context.session.advanced.connect(self._redraw)
        context.selection.agent_changed.connect(self._add_watched)
        self._start_again()

    def _start_again(self) -> None:
        world = self._context.session.world
        thinkers = [agent.id for agent in world.agents.values() if agent.mind] if world else []
        self.lanes = {own: deque(maxlen=200) for own in thinkers[:_MOST_LANES]}
        self._add_watched()

    def _add_watched(self) -> None:
        agent = self._context.agent
        if agent and agent.mind and agent.id not in list(self.lanes)[: self._lanes_that_fit()]:
            kept = self.lanes.pop(agent.id, deque(maxlen=200))
            self.lanes = dict([(agent.id, kept), *self.lanes.items()][:_MOST_LANES])
        self.update()

    def _lanes_that_fit(self) -> int:
        return max(1, (self.height() - _AXIS) // _LANE)

    def _note(self) -> None:
        world = self._context.session.world
        assert world is not None
        for own, lane in self.lanes.items():
            agent = world.agents.get(own)
            # Between the root's end and its next entry no branch runs; that frame is not a gap.
            branch = agent.branch if agent and agent.mind else ""
            resting = agent is None or agent.mind is None or agent.mind.idle
            if (branch or resting) and (not lane or lane[-1][1] != branch):
                lane.append((world.frame - 1, branch, _colour(agent) if agent and branch else ""))

    def _redraw(self) -> None:
        world, session = self._context.session.world, self._context.session
        if world and (not session.playing or abs(world.frame - self._drawn_at) >= 3):
            self._drawn_at = world.frame
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        world, index = self._context.session.world, int((event.position().y() - _AXIS) // _LANE)
        if world and 0 <= index < len(self.lanes) and (agent := world.agents.get(list(self.lanes)[index])):
            self._context.pick(agent)

    def paintEvent(self, event: QPaintEvent) -> None:
        world, colour = self._context.session.world, self._context.look.colour
        with QPainter(self) as painter:
            if world is None or not self.lanes:
                draw_advice(painter, self, "Agents that run a tree get a lane here.")
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = QFont(self.font())
            font.setPixelSize(11)
            painter.setFont(font)
            first, scale = max(0, world.frame - _SPAN), (self.width() - _NAMES - 24) / _SPAN
            tick = 5 * FRAMES_A_SECOND
            for frame in range(-(-first // tick) * tick, first + _SPAN + 1, tick):
                x = _NAMES + (frame - first) * scale
                painter.fillRect(QRectF(x, _AXIS - 3, 1, self.height()), colour("line"))
                painter.setPen(colour("dim"))
                painter.drawText(
                    QRectF(x - 30, 2, 60, 16), Qt.AlignmentFlag.AlignCenter, f"{frame // FRAMES_A_SECOND} s"
                )
            for index, own in enumerate(list(self.lanes)[: self._lanes_that_fit()]):
                self._paint_lane(painter, own, _AXIS + index * _LANE, first, scale, world.frame)

    def _paint_lane(self, painter: QPainter, own: str, top: int, first: int, scale: float, now: int) -> None:
        font, middle = painter.font(), Qt.AlignmentFlag.AlignVCenter
        name_font = QFont(self.font())
        name_font.setBold(own == self._context.selection.agent)
        painter.setFont(name_font)
        painter.setPen(self._context.look.colour("text"))
        name = painter.fontMetrics().elidedText(own, Qt.TextElideMode.ElideRight, _NAMES - 16)
        painter.drawText(QRectF(10, top, _NAMES - 12, _LANE - 5), middle, name)
        painter.setFont(font)
        end = now
        for start, branch, colour in reversed(self.lanes[own]):
            if end <= first:
                break
            begins = max(start, first)
            box = QRectF(
                _NAMES + (begins - first) * scale, top, max(1, (end - begins) * scale - 1), _LANE - 6
            )
            end = start
            if branch:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(box, 3, 3)
                if painter.fontMetrics().horizontalAdvance(branch) + 8 < box.width():
                    painter.setPen(QColor("white"))
                    painter.drawText(box.adjusted(5, 0, 0, 0), middle, branch)


def _colour(agent: Agent) -> str:
    assert agent.mind is not None
    statuses = [child.status for child in agent.mind.root.children]
    index = statuses.index(agent.mind.root.status) if agent.mind.root.status in statuses else -1
    return _AT_REST if index in (-1, len(statuses) - 1) else _BRANCH_COLOURS[index % len(_BRANCH_COLOURS)]
