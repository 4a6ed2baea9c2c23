"""One side of a clash in a tree, as cards."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from behaviours.assets.problems import Place
from behaviours.trees.document import part_ids, walk
from runtime.project.project import Project
from runtime.versioning.merging import Preview
from studio.documents.changes import ABSENT, with_value
from studio.editors.tree.cards import cards_of
from studio.editors.tree.items import CardItem
from studio.editors.tree.layout import Format, Layout
from studio.editors.tree.marks import Marks
from studio.look.theme import Look

_MOST_WHOLE = 150  # Of a tree with more parts, only the branch that has the clash is drawn.
_ZOOMS = (0.2, 2.0)
_LEAST_FITTED = 0.7  # Below this the cards are hard to read.
_ROOM_TO_PAN = 2000


class TreeSide(QGraphicsView):
    """A tree that can be dragged and zoomed, with a ring round each card of a clash."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._scene, self._focus, self._bounds = look, QGraphicsScene(self), QRectF(), QRectF()
        self.ringed: list[CardItem] = []
        self.setScene(self._scene)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_side(self, project: Project, file: str, preview: Preview) -> bool:
        """Gives whether the clash is about nodes."""
        tree, ids = preview.document, part_ids(preview.document)
        own, around = ({*filter(None, (_part(ids, at) for at in places))} for places in preview[1:3])
        if not (wanted := own or around):
            return False
        for place, part in walk(preview.document):
            if part.get("folded") and any(at[: len(place)] == place for at in wanted):
                tree = with_value(tree, (*place, "folded"), ABSENT)
        top = _shared_branch(own | around, len(ids) > _MOST_WHOLE)
        tops = cards_of(project.edited({file: tree}), file, top=top)
        tops = [one for one in tops if any(at[: len(one.node.place)] == one.node.place for at in wanted)]
        Layout(Format()).place(tops, [(0, 0)] * (len(tops) - 1))
        self.ringed, self._focus, self._bounds = [], QRectF(), QRectF()
        self._scene.clear()
        for card in (card for one in tops for card in one.branch()):
            self._scene.addItem(item := CardItem(card, self._look))
            self._scene.addItem(item.wire)
            self._bounds |= item.sceneBoundingRect()
            if lines := [line for line in card.lines if line.place in wanted]:
                chosen = frozenset(line.key for line in lines if own and not line.is_node)
                item.show_marks(Marks(chosen=chosen, ring="running" if own else "dim"))
                self._focus |= item.sceneBoundingRect()
                self.ringed += [item] if own else []
        self.setBackgroundBrush(self._look.colour("deep"))
        self.setSceneRect(self._bounds.adjusted(-_ROOM_TO_PAN, -_ROOM_TO_PAN, _ROOM_TO_PAN, _ROOM_TO_PAN))
        self._fit()
        return True

    def _fit(self) -> None:
        if self._focus.isEmpty():
            return
        room = self.viewport().rect().adjusted(8, 8, -8, -8)
        whole, part = (
            min(room.width() / box.width(), room.height() / box.height())
            for box in (self._bounds, self._focus)
        )
        scale = min(1.0, max(whole, _LEAST_FITTED), max(part, 0.5))
        self.resetTransform()
        self.scale(scale, scale)
        bounds, middle = self._bounds, self._focus.center()
        spare_x, spare_y = (
            (bounds.width() - room.width() / scale) / 2,
            (bounds.height() - room.height() / scale) / 2,
        )
        self.centerOn(
            _near(middle.x(), bounds.center().x(), spare_x), _near(middle.y(), bounds.center().y(), spare_y)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        now = self.transform().m11()
        factor = min(max(now * 1.0015 ** event.angleDelta().y(), _ZOOMS[0]), _ZOOMS[1]) / now
        self.scale(factor, factor)


def _near(wanted: float, middle: float, spare: float) -> float:
    return min(max(wanted, middle - max(0, spare)), middle + max(0, spare))


def _part(ids: Mapping[Place, str], place: Place) -> Place:
    return next((place[:length] for length in range(len(place), 0, -1) if place[:length] in ids), ())


def _shared_branch(places: set[Place], is_large: bool) -> Place:
    """The node to draw from."""
    first = min(places, key=len)
    if not is_large or first[0] != "root":
        return ("root",)
    holders = (first[:length] for length in range(len(first) - 2, 0, -2))
    shared = (top for top in holders if all(at[: len(top)] == top for at in places))
    return next(shared, ("root",))
