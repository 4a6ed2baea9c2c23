"""What the mouse does in a machine's graph, where that differs from a tree's."""

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainterPath

from behaviours.trees.compiler import group_of
from studio.documents.tree_edits import InsertionPoint
from studio.editors.machine.commands import MachineCommands
from studio.editors.machine.diagram import ANY_STATE
from studio.editors.machine.drawing import SMALL_MACHINE
from studio.editors.machine.geometry import as_complex, as_point
from studio.editors.machine.graph import MachineGraph
from studio.editors.machine.items import arrow_path
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.pointer import Pointer
from studio.panels.context import Context

_SLACK = 10  # An arrow that is dropped this near a state leads to it.
_SNAP = 8  # A state that is dropped this nearly in line with another is put in line.


class MachinePointer(Pointer):
    """The mouse handler of a machine's graph. It moves states, and draws and redirects arrows."""

    arrow_dropped = Signal(object, str, object)  # Its state or its own line; what it was dropped on; where.
    state_wanted = Signal(object)  # At that place.

    def __init__(
        self, context: Context, graph: MachineGraph, commands: TreeCommands, machine: MachineCommands
    ) -> None:
        super().__init__(context, graph, commands)
        self._graph, self._machine = graph, machine
        self._is_trying = False  # The graph shows states where they have been dragged to.

    def cancel(self) -> None:
        super().cancel()
        if self._is_trying and self._graph.drawing:
            self._graph.try_places({})
        self._is_trying = False

    def _move(self, event: QMouseEvent, at: QPoint) -> None:
        if not self._mode:
            shapes = Qt.CursorShape
            self._graph.viewport().setCursor(
                shapes.CrossCursor if self._graph.port_at(at) else shapes.ArrowCursor
            )
        super()._move(event, at)

    def _double_click_background(self, at: QPoint) -> None:
        if not self._graph.end_at(at):
            self.state_wanted.emit(self._graph.place_at(at))

    def _sketch_drag(self, path: QPainterPath) -> None:
        graph, line = self._graph, self._line
        if graph.drawing is None or self._mode == "box":
            super()._sketch_drag(path)
            return
        boxes, over = graph.drawing.boxes, graph.end_at(self._last, _SLACK)
        arrow = graph.arrow_of(line) if line and self._mode == "cards" else None
        if line and (arrow or self._mode == "wire"):
            source = boxes[arrow.source if arrow else line.key if graph.is_state(line) else ANY_STATE]
            tip = as_complex(graph.mapToScene(self._last))
            start = (
                as_complex(self._origin)
                if boxes.get(over) is source
                else source.edge_towards(source.middle, tip)
            )
            path.addPath(arrow_path(np.array([start, tip]), with_head=True))
        elif self._mode == "cards" and line and graph.is_state(line):
            over, places = "", self._dragged_places(self._last)
            self._is_trying = len(graph.diagram.states) <= SMALL_MACHINE
            if self._is_trying:
                graph.try_places(places)
            for own, place in () if self._is_trying else places.items():
                outline = boxes[own].rect
                outline.moveCenter(as_point(graph.drawing.scale.shown(place)))
                path.addRoundedRect(outline, 7, 7)
        if over and over != ANY_STATE:
            path.addRoundedRect(boxes[over].grown(3).rect, 8, 8)

    def _dragged_places(self, at: QPoint) -> dict[str, complex]:
        graph = self._graph
        assert graph.drawing is not None and self._line is not None
        dragged = [line.key for line in graph.selected() if graph.is_state(line)]
        way = graph.place_at(at) - graph.drawing.scale.stored(as_complex(self._origin))
        held = graph.places[self._line.key] + way
        gaps = [graph.places[own] - held for own in graph.diagram.states if own not in dragged]
        for axis, parts in ((1, [gap.real for gap in gaps]), (1j, [gap.imag for gap in gaps])):
            way += axis * min((part for part in parts if abs(part) < _SNAP), key=abs, default=0)
        return {own: graph.places[own] + way for own in dragged}

    def _drop_wire(self, source: CardLine, at: QPoint, on_screen: QPoint) -> None:
        self.arrow_dropped.emit(source, self._graph.end_at(at, _SLACK), at)

    def _drop_cards(self, dragged: CardLine, at: QPoint) -> None:
        graph, over = self._graph, self._graph.end_at(at, _SLACK)
        if graph.is_state(dragged):
            self._machine.move(self._dragged_places(at))
        elif graph.arrow_of(dragged):
            is_slip = not over and (at - self._start).manhattanLength() < 40
            if not is_slip:
                self.arrow_dropped.emit(dragged, over, at)
        elif over in graph.diagram.states:
            self._commands.relocate(InsertionPoint(over))

    def _drop_type(self, name: str, at: QPoint) -> None:
        """A node goes into the state that it is dropped on, or is a new one."""
        graph, over = self._graph, self._graph.end_at(at)
        is_node = group_of(self._tree.project.catalog[name].kind) == "children"
        if over in graph.diagram.states:
            self._commands.add(name, InsertionPoint(over), graph.file, into=over)
        elif is_node:
            self._machine.add_state(graph.place_at(at), name)
        else:
            self._commands.add(name, InsertionPoint(self._tree.scope), graph.file)
