"""What the mouse does on the canvas: select, box, drag cards, draw wires, pan, and take drops."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QMouseEvent, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint
from studio.editors.tree.canvas import TreeCanvas
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.items import CardItem
from studio.panels.context import Context

NODE_MIME = "application/x-skulk-node-type"
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_PORT_PIXELS = 7
_DROP_SLACK = 14  # So that a drop in the gap between two cards does not make a draft.
_Mode = Literal["", "pan", "box", "cards", "wire"]


class Pointer(QObject):
    """The tree canvas's mouse handler.

    It is an event filter on the canvas's viewport.
    """

    wire_dropped = Signal(object, object)  # The line that it came from, and where on the screen.
    menu_wanted = Signal(object)
    opened = Signal(object)  # A line was double-clicked.

    def __init__(self, context: Context, canvas: TreeCanvas, commands: TreeCommands) -> None:
        super().__init__(canvas)
        self._selection = context.selection
        self._look = context.look
        self._canvas = canvas
        self._commands = commands
        self._mode: _Mode = ""
        self._line: CardLine | None = None
        self._start = self._last = QPoint()
        self._moved = False
        self._sketch = QGraphicsPathItem()
        self._sketch.setZValue(10)
        canvas.scene().addItem(self._sketch)
        canvas.setAcceptDrops(True)
        canvas.viewport().installEventFilter(self)

    def cancel(self) -> None:
        self._mode = ""
        self._draw(QPainterPath())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if self._line and self._line.key not in self._canvas.cards:  # Deleted, or undone, while held.
                self._line = None
                self.cancel()
            handlers = {
                QEvent.Type.MouseButtonPress: self._press,
                QEvent.Type.MouseMove: self._move,
                QEvent.Type.MouseButtonRelease: self._release,
                QEvent.Type.MouseButtonDblClick: self._double_click,
            }
            handlers[kind](event, event.position().toPoint())
        elif isinstance(event, QDropEvent):
            self._from_palette(event, event.position().toPoint())
        elif kind == QEvent.Type.DragLeave:
            self.cancel()
        return isinstance(event, QMouseEvent | QDropEvent)

    def _press(self, event: QMouseEvent, at: QPoint) -> None:
        canvas, adding = self._canvas, bool(event.modifiers() & _ADDING)
        self._start = self._last = at
        self._line, self._moved = canvas.line_at(at), False
        if event.button() != Qt.MouseButton.LeftButton:
            self._mode = "pan"
        elif port := self._port_at(at):
            self._mode, self._line = "wire", port
        elif self._line is None:
            self._mode = "box"
        else:
            self._mode = "" if adding else "cards"
            if adding or self._line not in canvas.selected():
                self._select([self._line], adding)

    def _move(self, event: QMouseEvent, at: QPoint) -> None:
        canvas, path = self._canvas, QPainterPath()
        self._moved |= bool(self._mode) and (at - self._start).manhattanLength() > 4
        if not (self._mode and self._moved):
            return
        start, now = canvas.mapToScene(self._start), canvas.mapToScene(at)
        if self._mode == "pan":
            canvas.pan(at - self._last)
        elif self._mode == "box":
            path.addRect(QRectF(start, now).normalized())
        elif self._mode == "wire":
            path.moveTo(start)
            path.lineTo(now)
        elif self._line:
            path.addRoundedRect(self._box_of(self._line).translated(now - start), 7, 7)
            self._mark_target(path, at, self._line.is_node)
        self._last = at
        self._draw(path)

    def _release(self, event: QMouseEvent, at: QPoint) -> None:
        canvas, mode, line, adding = self._canvas, self._mode, self._line, bool(event.modifiers() & _ADDING)
        self.cancel()
        if not mode:
            return
        if not self._moved:
            is_menu = event.button() == Qt.MouseButton.RightButton
            if event.button() != Qt.MouseButton.MiddleButton and not (is_menu and line in canvas.selected()):
                self._select([line] if line else [], adding)
            if is_menu:
                self.menu_wanted.emit(event.globalPosition().toPoint())
        elif mode == "box":
            box = QRectF(canvas.mapToScene(self._start), canvas.mapToScene(at)).normalized()
            nodes = (item.card.node for item in canvas.nodes.values())
            self._select(
                [node for node in nodes if node.file == canvas.file and box.intersects(self._box_of(node))],
                adding,
            )
        elif mode == "wire" and line:
            self._drop_wire(line, at, event.globalPosition().toPoint())
        elif mode == "cards" and line:
            self._drop_cards(line, at)

    def _double_click(self, event: QMouseEvent, at: QPoint) -> None:
        self._press(event, at)
        if event.button() == Qt.MouseButton.LeftButton and self._line:
            self.opened.emit(self._line)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._canvas.fit()
        self._mode = ""

    def _drop_wire(self, source: CardLine, at: QPoint, on_screen: QPoint) -> None:
        other = self._canvas.line_at(at, _DROP_SLACK)
        if other is None:
            self.wire_dropped.emit(source, on_screen)
        elif other.file == source.file:
            self._select([self._canvas.cards[other.key].card.node], False)
            self._commands.relocate(InsertionPoint(source.part))

    def _drop_cards(self, dragged: CardLine, at: QPoint) -> None:
        canvas, over = self._canvas, self._canvas.line_at(at, _DROP_SLACK)
        if over and over.file != dragged.file:
            self._commands.refused.emit("To move nodes to another tree, cut and paste them.")
        elif over and over.part not in self._commands.parts:
            self._commands.relocate(self._target(over, at, dragged.is_node))
        elif over is None or dragged.place[0] == "drafts":
            corner = self._box_of(dragged).topLeft() + canvas.mapToScene(at) - canvas.mapToScene(self._start)
            self._commands.relocate(InsertionPoint("", "loose", (corner.x(), corner.y())))

    def _from_palette(self, event: QDropEvent, at: QPoint) -> None:
        event.setAccepted(event.mimeData().hasFormat(NODE_MIME) and not self._commands.why_not_add())
        path, over = QPainterPath(), self._canvas.line_at(at, _DROP_SLACK)
        if event.isAccepted() and isinstance(event, QDragMoveEvent):
            self._mark_target(path, at, True)
        elif event.isAccepted():
            point = self._canvas.mapToScene(at)
            target = (
                self._target(over, at, True) if over else InsertionPoint("", "loose", (point.x(), point.y()))
            )
            name = bytes(event.mimeData().data(NODE_MIME).data()).decode()
            self._commands.add(name, target, over.file if over else self._canvas.file)
        self._draw(path)

    def _target(self, over: CardLine, at: QPoint, is_node: bool) -> InsertionPoint:
        """The ends of a card mean before it and after it; its middle means into it."""
        card, point = self._canvas.cards[over.key].card, self._canvas.mapToScene(at)
        if not is_node and over.is_node:
            return InsertionPoint(over.part, "near")
        if not is_node:
            after = at.y() > self._canvas.position_of(over.key).y()
            return InsertionPoint(over.part, "after" if after else "before")
        box, listed = self._box_of(over), card.parent is not None and card.parent.stacked
        along = (point.y() - box.top()) / box.height() if listed else (point.x() - box.left()) / box.width()
        if 0.25 <= along <= 0.75:
            return InsertionPoint(card.node.part, "near")
        return InsertionPoint(card.node.part, "before" if along < 0.25 else "after")

    def _mark_target(self, path: QPainterPath, at: QPoint, is_node: bool) -> None:
        if (over := self._canvas.line_at(at, _DROP_SLACK)) is None:
            return
        card, relation = self._canvas.cards[over.key].card, self._target(over, at, is_node).relation
        box = self._box_of(over).adjusted(-6, -6, 6, 6)
        if not is_node or card.parent is None or (relation == "near" and card.node.kind == "composite"):
            path.addRoundedRect(box, 9, 9)
        elif card.parent.stacked:
            path.addRect(box.left(), box.top() if relation == "before" else box.bottom(), box.width(), 1)
        else:
            path.addRect(box.left() if relation == "before" else box.right(), box.top(), 1, box.height())

    def _port_at(self, at: QPoint) -> CardLine | None:
        canvas = self._canvas
        around = canvas.items(
            QRect(at, at).adjusted(-_PORT_PIXELS, -_PORT_PIXELS, _PORT_PIXELS, _PORT_PIXELS)
        )
        for item in (item for item in around if isinstance(item, CardItem)):
            if (port := item.port) is not None and (
                canvas.mapFromScene(port) - at
            ).manhattanLength() <= _PORT_PIXELS:
                return item.card.node
        return None

    def _box_of(self, line: CardLine) -> QRectF:
        item = self._canvas.cards[line.key]
        return item.box.translated(item.pos())

    def _select(self, lines: list[CardLine], adding: bool) -> None:
        file, parts = lines[0].file if lines else self._canvas.file, [line.part for line in lines]
        kept = self._commands.parts if adding and self._commands.file == file else []
        toggled = [
            part for part in (*parts, *kept) if not (part in parts and part in kept and len(parts) == 1)
        ]
        if file:
            self._selection.inspect(Subject.of_parts(file, list(dict.fromkeys(toggled))))

    def _draw(self, path: QPainterPath) -> None:
        pen = QPen(self._look.colour("accent"), 2)
        pen.setCosmetic(True)
        self._sketch.setPen(pen)
        self._sketch.setPath(path)
