"""What the mouse does in a view of a tree: select, box, drag cards, draw wires, pan, and take drops."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QMouseEvent, QPainterPath

from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.view import TreeView, distance_into
from studio.panels.context import Context

NODE_MIME = "application/x-skulk-node-type"
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_EDGE = 10  # A drag this near an edge scrolls.
_DROP_SLACK = 14  # So that a drop in the gap between two cards does not make a draft.
_Mode = Literal["", "pan", "box", "cards", "wire", "palette"]


class Pointer(QObject):
    """The mouse handler of the graph or the outline. It is an event filter on the view's viewport."""

    wire_dropped = Signal(object, object)  # The line that it came from, and where on the screen.
    menu_wanted = Signal(object)
    opened = Signal(object)  # A line was double-clicked.

    def __init__(self, context: Context, view: TreeView, commands: TreeCommands) -> None:
        super().__init__(view)
        self._selection = context.selection
        self._view, self._tree = view, view.tree
        self._commands = commands
        self._mode: _Mode = ""
        self._line: CardLine | None = None
        self._start = self._last = QPoint()
        self._origin = QPointF()  # Where the drag started, in the scene.
        self._moved = False
        self._scrolling = QTimer(self, interval=30)
        self._scrolling.timeout.connect(self._scroll_at_edge)
        view.viewport().installEventFilter(self)

    def cancel(self) -> None:
        self._mode = ""
        self._scrolling.stop()
        self._view.sketch(QPainterPath())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if self._line and self._line.key not in self._tree.cards:  # Deleted, or undone, while held.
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
        view, adding = self._view, bool(event.modifiers() & _ADDING)
        self._start = self._last = at
        self._line, self._moved, self._origin = view.line_at(at), False, view.mapToScene(at)
        if event.button() != Qt.MouseButton.LeftButton:
            self._mode = "pan"
        elif fold := view.fold_at(at):
            self._mode = ""
            self._select([fold], False)
            self._commands.toggle_fold()
        elif port := view.port_at(at):
            self._mode, self._line = "wire", port
        elif self._line is None:
            self._mode = "box"
        else:
            self._mode, lines, selected = "" if adding else "cards", [self._line], view.selected()
            if selected and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                lines = view.lines_between(selected[0], self._line)
            if adding or self._line not in selected:
                self._select(lines, adding)

    def _move(self, event: QMouseEvent, at: QPoint) -> None:
        self._moved |= bool(self._mode) and (at - self._start).manhattanLength() > 4
        if not (self._mode and self._moved):
            return
        step, self._last = at - self._last, at
        if self._mode == "pan":
            self._view.pan(step)
        else:
            self._show_drag()

    def _show_drag(self) -> None:
        self._sketch_drag(path := QPainterPath())
        self._view.sketch(path)
        if not self._scrolling.isActive():
            self._scrolling.start()

    def _sketch_drag(self, path: QPainterPath) -> None:
        now = self._view.mapToScene(self._last)
        if self._mode == "box":
            path.addRect(QRectF(self._origin, now).normalized())
        elif self._mode == "wire":
            path.moveTo(self._origin)
            path.lineTo(now)
        elif self._mode == "palette":
            self._mark_target(path, self._last, True)
        elif self._line and self._line.key in self._tree.cards:
            path.addRoundedRect(self._view.strip_of(self._line.key).translated(now - self._origin), 6, 6)
            self._mark_target(path, self._last, self._line.is_node)

    def _scroll_at_edge(self) -> None:
        inner = QRectF(self._view.viewport().rect()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        if not (way := distance_into(inner, QRectF(self._last, QSizeF()))).isNull():
            self._view.pan(way.toPoint())
            self._show_drag()

    def _release(self, event: QMouseEvent, at: QPoint) -> None:
        view, mode, line, adding = self._view, self._mode, self._line, bool(event.modifiers() & _ADDING)
        self.cancel()
        if not mode:
            return
        if not self._moved:
            is_menu = event.button() == Qt.MouseButton.RightButton
            if event.button() != Qt.MouseButton.MiddleButton and not (is_menu and line in view.selected()):
                self._select([line] if line else [], adding)
            if is_menu:
                self.menu_wanted.emit(event.globalPosition().toPoint())
        elif mode == "box":
            boxed = set(view.cards_in(QRectF(self._origin, view.mapToScene(at)).normalized()))
            nodes = (card.node for card in self._tree.nodes.values() if card in boxed)
            self._select([node for node in nodes if node.file == view.file], adding)
        elif mode == "wire" and line:
            self._drop_wire(line, at, event.globalPosition().toPoint())
        elif mode == "cards" and line:
            self._drop_cards(line, at)

    def _double_click(self, event: QMouseEvent, at: QPoint) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not self._view.fold_at(at)
        self._press(event, at)
        self._mode = ""
        if is_plain and self._line:
            self.opened.emit(self._line)
        elif is_plain:
            self._double_click_background(at)

    def _double_click_background(self, at: QPoint) -> None:
        self._view.fit()

    def _drop_wire(self, source: CardLine, at: QPoint, on_screen: QPoint) -> None:
        other = self._view.line_at(at, _DROP_SLACK)
        if other is None:
            self.wire_dropped.emit(source, on_screen)
        elif other.file == source.file:
            self._select([self._tree.cards[other.key].node], False)
            self._commands.relocate(InsertionPoint(source.part))

    def _drop_cards(self, dragged: CardLine, at: QPoint) -> None:
        view, over = self._view, self._view.line_at(at, _DROP_SLACK)
        if over and over.file != dragged.file:
            self._commands.refused.emit("To move nodes to another tree, cut and paste them.")
        elif over and over.part not in self._commands.parts:
            self._commands.relocate(self._target(over, at, dragged.is_node))
        elif over is None or dragged.place[0] == "drafts":
            corner = self._box_of(dragged).topLeft() + view.mapToScene(at) - self._origin
            self._commands.relocate(self._commands.loose(view.draft_position(corner)))

    def _from_palette(self, event: QDropEvent, at: QPoint) -> None:
        event.setAccepted(event.mimeData().hasFormat(NODE_MIME) and not self._commands.why_not_add())
        if event.isAccepted() and isinstance(event, QDragMoveEvent):
            self._mode, self._last = "palette", at
            self._show_drag()
            return
        self.cancel()
        if event.isAccepted():
            self._drop_type(bytes(event.mimeData().data(NODE_MIME).data()).decode(), at)

    def _drop_type(self, name: str, at: QPoint) -> None:
        view = self._view
        if over := view.line_at(at, _DROP_SLACK):
            self._commands.add(name, self._target(over, at, True), over.file)
        else:
            self._commands.add(
                name, self._commands.loose(view.draft_position(view.mapToScene(at))), view.file
            )

    def _target(self, over: CardLine, at: QPoint, is_node: bool) -> InsertionPoint:
        """The ends of a card mean before it and after it; its middle means into it."""
        card, point = self._tree.cards[over.key], self._view.mapToScene(at)
        if not is_node and over.is_node:
            return InsertionPoint(over.part, "near")
        if not is_node:
            past = at - self._view.position_of(over.key)
            after = (past.x() if self._is_in_row(over) else past.y()) > 0
            return InsertionPoint(over.part, "after" if after else "before")
        box, listed = self._box_of(over), self._view.is_listed(card)
        along = (point.y() - box.top()) / box.height() if listed else (point.x() - box.left()) / box.width()
        if 0.25 <= along <= 0.75:
            return InsertionPoint(card.node.part, "near")
        return InsertionPoint(card.node.part, "before" if along < 0.25 else "after")

    def _mark_target(self, path: QPainterPath, at: QPoint, is_node: bool) -> None:
        if (over := self._view.line_at(at, _DROP_SLACK)) is None:
            return
        card, relation = self._tree.cards[over.key], self._target(over, at, is_node).relation
        box = self._box_of(over).adjusted(-2, -2, 2, 2)
        if not is_node or card.parent is None or (relation == "near" and card.node.kind == "composite"):
            path.addRoundedRect(box, 7, 7)
        elif self._view.is_listed(card):
            y = box.top() if relation == "before" else self._view.bottom_of(card) + 1
            path.addRect(box.left(), y, box.width(), 1)
        else:
            path.addRect(
                box.left() - 3 if relation == "before" else box.right() + 2, box.top(), 1, box.height()
            )

    def _box_of(self, line: CardLine) -> QRectF:
        return self._view.box_of(self._tree.cards[line.key])

    def _is_in_row(self, line: CardLine) -> bool:
        """Whether it is level with its node's name, and not above or below it."""
        name = self._view.strip_of(self._tree.cards[line.key].node.key)
        return name.top() < self._view.strip_of(line.key).center().y() < name.bottom() and not line.is_node

    def _select(self, lines: list[CardLine], adding: bool) -> None:
        file, parts = lines[0].file if lines else self._view.file, [line.part for line in lines]
        kept = self._commands.parts if adding and self._commands.file == file else []
        toggled = [
            part for part in (*parts, *kept) if not (part in parts and part in kept and len(parts) == 1)
        ]
        if file:
            self._selection.inspect(
                Subject.of_parts(file if toggled else self._view.file, list(dict.fromkeys(toggled)))
            )
