"""Paints the states, terminals, arrows and labels of a machine's graph."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.editors.machine.diagram import Arrow, Terminal
from studio.editors.machine.drawing import Drawing
from studio.editors.machine.geometry import Box, Points, as_point
from studio.editors.machine.labels import PADDING, Label, number_width
from studio.editors.tree.cards import ROW, Card
from studio.editors.tree.items import CardItem
from studio.editors.tree.layout import FULL, Detail
from studio.editors.tree.lettering import SMALL, draw_text, text_width
from studio.editors.tree.marks import Marks, draw_badge, draw_change_signs, draw_gap, draw_state, draw_stop
from studio.look.theme import CHANGE_STYLES, Look


class ArrowMarks(NamedTuple):
    """All that is drawn over one arrow."""

    is_chosen: bool = False
    is_taken: bool = False  # It led to the state that the watched agent is in.
    is_found: bool = False  # By a search.
    problem: str = ""
    stop: bool | None = None  # Whether its breakpoint is on, if it has one.
    gap: str = ""
    change: str = ""  # Its kind, if it is under review.

    @property
    def role(self) -> str:
        """Its colour, if anything sets it apart."""
        if self.is_chosen or self.is_taken:
            return "accent" if self.is_chosen else "running"
        if self.problem == "error":
            return "failure"
        return CHANGE_STYLES[self.change][1] if self.change else ""


class StateItem(CardItem):
    """A state's card, with badges for the start and for the time that the watched agent has been in it."""

    def __init__(self, face: Card, look: Look, detail: Detail, is_start: bool) -> None:
        super().__init__(face, look, detail)
        self.time, self._is_start = "", is_start
        self.setRect(self.rect().adjusted(-4, -10, 24, 0))

    @property
    def port(self) -> QPointF:
        return QPointF(self.card.x + self.card.width / 2, self.card.y + self.card.height)

    def show_time(self, time: str) -> None:
        if time != self.time:
            self.time = time
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        super().paint(painter, option, widget)
        painter.setOpacity(1)
        y, is_full = (-3 if self.detail is FULL else -7), self.detail is FULL
        if self._is_start:
            draw_badge(painter, self._look, "start", QPointF(32 if is_full else 18, y), "success", "deep")
        if self.time:
            at = QPointF(max(self.card.width - 24, 60 * self._is_start), y)
            draw_badge(painter, self._look, self.time, at, "running", "deep", self.rect().right())


class TerminalItem(QGraphicsRectItem):
    """The dashed pill for any state, or for a state that is not the machine's own."""

    def __init__(self, terminal: Terminal, box: Box, look: Look) -> None:
        super().__init__(box.grown(8).rect)
        self.is_chosen, self.problem = False, ""
        self._terminal, self._box, self._look = terminal, box.rect, look

    def show_marks(self, is_chosen: bool, problem: str) -> None:
        if (is_chosen, problem) != (self.is_chosen, self.problem):
            self.is_chosen, self.problem = is_chosen, problem
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colour, box, terminal = self._look.colour, self._box, self._terminal
        usual = QPen(colour(terminal.role), 1.2, Qt.PenStyle.DashLine)
        painter.setPen(QPen(colour("accent"), 2.5) if self.is_chosen else usual)
        painter.setBrush(colour("panel"))
        painter.drawRoundedRect(box, 12, 12)
        icon = QRect(round(box.left()) + 7, round(box.top()) + 5, 14, 14)
        if self.problem:
            draw_state(painter, self._look, self.problem, icon)
        else:
            self._look.draw_icon(painter, icon, terminal.icon, terminal.role)
        draw_text(painter, box.adjusted(25, 0, -8, 0), terminal.title, SMALL, colour("text"), bold=True)


class ArrowItem(QGraphicsRectItem):
    """An arrow's line and head. Its label is an item of its own, which lies over every line."""

    def __init__(self, arrow: Arrow, line: Points, label: Label | None, look: Look) -> None:
        super().__init__(Box.around(line).grown(10).rect)
        self.arrow, self.look, self.marks = arrow, look, ArrowMarks()
        self.path = arrow_path(line)
        self.label = LabelItem(self, label) if label else None
        self.strip = (label.box if label else Box(line[len(line) // 2], 4 + 4j)).rect  # What stands for it.
        self._head = QPolygonF([as_point(corner) for corner in _head(line)])
        self.setZValue(-2)

    def show_marks(self, marks: ArrowMarks) -> None:
        if marks != self.marks:
            self.marks = marks
            self.setZValue(-1 if marks.role else -2)
            self.update()
            if self.label:
                self.label.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        arrow, role = self.arrow, self.marks.role
        colour, is_idle = self.look.colour(role or "dim"), arrow.is_unset or arrow.line.disabled
        style = (
            Qt.PenStyle.DotLine if is_idle else Qt.PenStyle.DashLine if arrow.inner else Qt.PenStyle.SolidLine
        )
        painter.setOpacity(0.5 if arrow.line.disabled else 1 if role else 0.8)
        painter.strokePath(self.path, QPen(colour, 2.6 if role else 1.4, style, Qt.PenCapStyle.FlatCap))
        painter.setPen(QPen(colour, 2 if role else 0.5))
        painter.setBrush(colour)
        painter.drawPolygon(self._head)


class LabelItem(QGraphicsRectItem):
    """An arrow's number and reason, with its problem and breakpoint."""

    def __init__(self, owner: ArrowItem, label: Label) -> None:
        super().__init__(label.box.grown(11).rect)
        self._owner, self._label = owner, label
        self.setZValue(1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        arrow, look, marks, box = self._owner.arrow, self._owner.look, self._owner.marks, self._label.box.rect
        colour, left = look.colour, box.left() + number_width(arrow.number) + PADDING
        painter.setPen(QPen(colour(marks.role), 1.8) if marks.role else QPen(colour("deep"), 1.5))
        painter.setBrush(colour("raised" if arrow.is_unset or arrow.line.disabled else "condition_fill"))
        painter.drawRoundedRect(box, 6, 6)
        if marks.gap:
            draw_gap(painter, look, box, arrow.line, marks.gap)
        if marks.is_found:
            painter.setPen(QPen(colour("running"), 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 8, 8)
        rows, ink = self._label.rows, colour("dim" if arrow.is_unset or arrow.line.disabled else "text")
        if arrow.number or not rows:
            strip = (
                QRectF(box.left() + 3, box.top(), number_width(arrow.number), box.height()) if rows else box
            )
            draw_text(painter, strip, str(arrow.number or "…"), SMALL, colour("accent"), True, True)
        for index, row in enumerate(rows):
            strip = QRectF(left, box.top() + 2 + ROW * index, text_width(row), ROW)
            draw_text(painter, strip, row, SMALL, ink)
            if arrow.line.disabled:
                painter.drawLine(
                    QPointF(left, strip.center().y()), QPointF(strip.right(), strip.center().y())
                )
        if marks.change:
            draw_change_signs(painter, look, Marks(change=marks.change), box.bottomRight())
        if marks.stop is not None:
            draw_stop(painter, look, box.topLeft() + QPointF(0, 2), marks.stop, 5)
        if marks.problem:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("deep"))
            painter.drawEllipse(box.topRight(), 8, 8)
            draw_state(
                painter, look, marks.problem, QRect(round(box.right()) - 7, round(box.top()) - 7, 15, 15)
            )


class Items:
    """The graphics items of one drawing."""

    def __init__(self, drawing: Drawing, look: Look) -> None:
        diagram, boxes = drawing.diagram, drawing.boxes
        start = next((own for own, face in diagram.faces.items() if not face.node.disabled), "")
        self.states: dict[str, StateItem] = {}
        for own, face in diagram.faces.items():
            box = boxes[own].rect
            face.x, face.y, face.width, face.height = (
                round(box.x()),
                round(box.y()),
                box.width(),
                box.height(),
            )
            self.states[own] = StateItem(face, look, drawing.scale.detail, own == start)
        self.terminals = {own: TerminalItem(one, boxes[own], look) for own, one in diagram.terminals.items()}
        drawn = zip(diagram.arrows, drawing.lines, drawing.labels, strict=True)
        self.arrows = {arrow.line.key: ArrowItem(arrow, line, label, look) for arrow, line, label in drawn}

    def all(self) -> list[QGraphicsRectItem]:
        """From the back to the front."""
        labels = (item.label for item in self.arrows.values() if item.label)
        return [*self.arrows.values(), *self.states.values(), *self.terminals.values(), *labels]


def arrow_path(line: Points, with_head: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([as_point(point) for point in line.tolist()]))
    if with_head:
        path.addPolygon(QPolygonF([as_point(corner) for corner in _head(line)]))
    return path


def _head(line: Points) -> list[complex]:
    tip = complex(line[-1])
    behind = line[abs(line - tip) > 6]
    back = np.exp(1j * np.angle(behind[-1] - tip)) if len(behind) else 0j
    return [tip + back * (10 + 4.5j), tip, tip + back * (10 - 4.5j)]
