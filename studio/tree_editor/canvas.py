"""Shows one tree, lit by the watched agent, and turns clicks and drops into selections and edits."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QToolTip

from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.engine.part import Part
from behaviours.nodes.composites.slot import Slot
from studio.context import Context
from studio.documents.selection import Subject
from studio.look.widgets import draw_advice, tip
from studio.tree_editor.cards import Card, Line, cards_of
from studio.tree_editor.items import CardItem, Glow
from studio.tree_editor.layout import lay_out

NODE_MIME = "application/x-skulk-node-type"
_ZOOMS = (0.05, 2.5)
_ROOM_TO_PAN = 4000


class TreeCanvas(QGraphicsView):
    dropped = Signal(str, str)  # A node type's name, and the id of the part that it was dropped on.
    subtree_opened = Signal(str)
    delete_refused = Signal()  # The key came here, so its action is disabled.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.file = ""
        self.compact = True
        self.cards: dict[str, CardItem] = {}  # By the id of each line.
        self._items: list[CardItem] = []
        self._scene = QGraphicsScene(self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._bounds = QRectF()
        self._fitted = True
        self._pan_from: QPoint | None = None
        self._press = QPoint()
        self._use = ""
        self.setScene(self._scene)
        self.setAcceptDrops(True)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        context.workspace.changed.connect(self._on_changed)
        context.workspace.checked.connect(self._show_problems)
        context.selection.subject_changed.connect(self._show_selection)
        context.selection.agent_changed.connect(self._light_up)
        context.session.advanced.connect(self._light_up)
        context.look.changed.connect(self.rebuild)
        context.workspace.recoded.connect(self.rebuild)

    def show_tree(self, file: str) -> None:
        self.file, self._fitted = file, True
        self.rebuild()

    def rebuild(self) -> None:
        workspace = self._context.workspace
        self.cards, self._items = {}, []
        self._scene.clear()
        if root := cards_of(workspace.document(self.file), workspace.project.catalog):
            lay_out(root, self.compact)
            self._add(root, None)
        self._bounds = self._scene.itemsBoundingRect()
        self.setSceneRect(self._bounds.adjusted(-_ROOM_TO_PAN, -_ROOM_TO_PAN, _ROOM_TO_PAN, _ROOM_TO_PAN))
        self._dots = self._dot_brush()
        if self._fitted:
            self.fit()
        self._show_problems()
        self._show_selection()
        self._light_up()
        self.viewport().update()

    def fit(self) -> None:
        self._fitted = True
        if not self._bounds.isEmpty():
            room = self.viewport().size()
            zoom = min(
                (room.width() - 12) / self._bounds.width(), (room.height() - 12) / self._bounds.height(), 1.1
            )
            self.setTransform(QTransform.fromScale(*[max(zoom, _ZOOMS[0])] * 2))
            self.centerOn(self._bounds.center())

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        about = self.viewport().rect().center() if about is None else about
        fixed = self.mapToScene(about)
        zoom = min(max(self.transform().m11() * factor, _ZOOMS[0]), _ZOOMS[1])
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._pan(about - self.mapFromScene(fixed))

    def position_of(self, part: str) -> QPoint:
        """The middle of a part's strip, in the viewport."""
        item = self.cards[part]
        strip = next(strip for line, strip in item.strips() if line.part == part)
        return self.mapFromScene(item.mapToScene(strip.center()))

    def _add(self, card: Card, parent: Card | None) -> None:
        item = CardItem(card, parent, self._context.look)
        self._scene.addItem(item)
        if item.wire:
            self._scene.addItem(item.wire)
        self._items.append(item)
        self.cards |= dict.fromkeys((line.part for line in card.lines), item)
        for child in card.children:
            self._add(child, card)

    def _on_changed(self, files: list[str]) -> None:
        if self.file in files:
            self.rebuild()

    def _show_problems(self) -> None:
        lines = {line.place: (item, line) for item in self._items for line in item.card.lines}
        for item in self._items:
            item.problems = {}
        for problem in reversed(self._context.workspace.problems):
            places = (problem.place[:length] for length in range(len(problem.place), 0, -1))
            if problem.file == self.file and (place := next((at for at in places if at in lines), None)):
                item, line = lines[place]
                item.problems[line.part] = problem.severity, problem.message
        self.viewport().update()

    def _show_selection(self) -> None:
        subject = self._context.selection.subject
        part = subject.part if subject and subject.file == self.file else ""
        for item in self._items:
            item.chosen = part if self.cards.get(part) is item else ""
        if part in self.cards and not self._fitted:
            self.ensureVisible(self.cards[part], 8, 8)
        self.viewport().update()

    def _light_up(self) -> None:
        agent = self._context.agent
        mind = agent.mind if agent else None
        prefix = self._prefix_in(mind) if mind else None
        for item in self._items:
            node = mind.parts.get(prefix + item.card.node.part) if mind and prefix is not None else None
            item.show_glow(_glow(node) if isinstance(node, Node) else Glow())

    def _prefix_in(self, mind: Mind) -> str | None:
        """What stands before this tree's ids in the agent's addresses. Of several uses, the latest to run."""
        if mind.plan.root.file == self.file:
            return ""
        if self.file not in mind.plan.sources:
            return None
        running = (node.plan.address for node in mind.running() if node.plan.file == self.file)
        known = (address for address, part in mind.plan.parts.items() if part.file == self.file)
        kept = self._use if self._use in mind.parts and mind.parts[self._use].plan.file == self.file else ""
        self._use = next(running, None) or kept or next(known, "")
        return self._use.rpartition("/")[0] + "/" if self._use else None

    def _filler(self, slot: str) -> str | None:
        """The tree that the watched agent has in a slot."""
        agent = self._context.agent
        return agent.role.archetype.slots.get(slot) if agent else None

    def _line_at(self, position: QPoint) -> tuple[CardItem, Line] | None:
        item = next((item for item in self.items(position) if isinstance(item, CardItem)), None)
        return (item, item.line_at(self.mapToScene(position))) if item else None

    def _pan(self, pixels: QPoint) -> None:
        self._fitted = False
        for bar, distance in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() - distance)

    def _dot_brush(self) -> QBrush:
        look, tile = self._context.look, QPixmap(28, 28)
        tile.fill(look.colour("deep"))
        with QPainter(tile) as painter:
            painter.fillRect(0, 0, 1, 1, look.colour("wire"))
        return QBrush(tile)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        origin, area = self.mapFromScene(QPointF()), painter.worldTransform().mapRect(QRectF(rect))
        painter.save()
        painter.resetTransform()
        painter.setBrushOrigin(origin)
        painter.fillRect(area.adjusted(-1, -1, 1, 1), self._dots)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._items:
            broken = self._context.workspace.project.library.broken.get(self.file)
            advice = "Double-click a node in the palette to start this tree." if self.file else _NO_TREE
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), f"{broken[0]}\n\n{_BROKEN}" if broken else advice)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.delete_refused.emit()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = position = event.position().toPoint()
        hit = self._line_at(position)
        if hit and event.button() != Qt.MouseButton.MiddleButton:
            self._context.selection.inspect(Subject(self.file, part=hit[1].part))
        elif event.button() != Qt.MouseButton.RightButton:
            self._pan_from = position

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if self._pan_from is not None and (position - self._press).manhattanLength() > 3:
            self._pan(position - self._pan_from)
            self._pan_from = position

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_from == self._press and event.button() == Qt.MouseButton.LeftButton and self.file:
            self._context.selection.inspect(Subject(self.file))
        self._pan_from = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit = self._line_at(event.position().toPoint())
        if hit is None:
            self.fit()
        elif subtree := hit[1].subtree or self._filler(hit[1].slot):
            self.subtree_opened.emit(subtree)
        else:
            self.mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        notes: tuple[str, ...] = ()
        if hit := self._line_at(event.pos()):
            item, line = hit
            notes = (
                line.summary,
                item.glow.note if line.is_node else "",
                item.problems.get(line.part, ("", ""))[1],
            )
        QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, notes))), self)
        return True

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(
            event.mimeData().hasFormat(NODE_MIME) and self.file in self._context.workspace.project.documents
        )
        hit = self._line_at(event.position().toPoint()) if event.isAccepted() else None
        self._aim_at(hit[0] if hit else None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._aim_at(None)

    def dropEvent(self, event: QDropEvent) -> None:
        hit = self._line_at(event.position().toPoint())
        self._aim_at(None)
        event.acceptProposedAction()
        self.dropped.emit(bytes(event.mimeData().data(NODE_MIME).data()).decode(), hit[1].part if hit else "")

    def _aim_at(self, target: CardItem | None) -> None:
        for item in self._items:
            item.is_target = item is target
        self.viewport().update()


_NO_TREE = "Click an agent in the world, or a tree in the project, to see it here."
_BROKEN = "Mend the file in a text editor, then choose File › Reload."


def _glow(node: Node) -> Glow:
    outcome, refusing = node.outcome, node.shell.refused_by if node.shell else None
    note = node.progress() if outcome == "running" or isinstance(node, Slot) else node.feedback_message
    parts = node.shell.attachments if node.shell else ()
    readings = tuple((_own_id(part), reading) for part in parts if (reading := part.progress()))
    return Glow(outcome, note, _own_id(refusing) if refusing else "", readings)


def _own_id(part: Part) -> str:
    return part.plan.address.rpartition("/")[2]
