"""What the graph of a tree and the graph of a state machine have in common."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPixmap, QResizeEvent, QWheelEvent

from studio.editors.tree.shown_tree import ShownTree
from studio.editors.tree.view import TreeView, distance_into
from studio.look.theme import Look

MARGIN = 12
MOST_FITTED_ZOOM = 1.1
_ROOM_TO_PAN = 4000


class ZoomingView(TreeView):
    """The base class of the views that are panned and zoomed over a dotted ground."""

    def __init__(self, tree: ShownTree, look: Look) -> None:
        super().__init__(tree, look)
        self.bounds = QRectF()
        self.fitted = True  # Whether it fits what it shows again when that or its own size changes.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(self.ViewportAnchor.AnchorViewCenter)
        look.changed.connect(self._make_dots)
        look.changed.connect(self._restyle)
        self._make_dots()

    @property
    def layout_key(self) -> object:
        """It changes whenever zooming moves the boxes."""
        raise NotImplementedError

    def boxes(self) -> list[QRectF]:
        raise NotImplementedError

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        raise NotImplementedError

    def _refit(self, recentre: bool) -> None:
        raise NotImplementedError

    def _restyle(self) -> None:
        raise NotImplementedError

    def _set_bounds(self, bounds: QRectF) -> None:
        self.bounds = bounds
        self.setSceneRect(bounds.adjusted(-_ROOM_TO_PAN, -_ROOM_TO_PAN, _ROOM_TO_PAN, _ROOM_TO_PAN))

    def _centre_near(self, point: QPointF) -> None:
        """As near as it can without showing room beyond the bounds."""
        view, middle = QRectF(QPointF(), self._room / self.scale_now), self.bounds.center()
        view.moveCenter(point)
        view.translate(distance_into(self.bounds, view))
        self.centerOn(
            middle.x() if view.width() >= self.bounds.width() else view.center().x(),
            middle.y() if view.height() >= self.bounds.height() else view.center().y(),
        )

    @property
    def scale_now(self) -> float:
        return self.transform().m11()

    @property
    def shows_all(self) -> bool:
        return self.seen.adjusted(-1, -1, 1, 1).contains(self.bounds)

    def pan(self, pixels: QPoint) -> None:
        self.fitted = False
        super().pan(pixels)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        origin, area = self.mapFromScene(QPointF()), painter.worldTransform().mapRect(QRectF(rect))
        painter.save()
        painter.resetTransform()
        painter.setBrushOrigin(origin)
        painter.fillRect(area.adjusted(-1, -1, 1, 1), self._dots)
        painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.fitted:
            self._refit(recentre=True)
        else:
            self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.viewport().size()) - QSizeF(2 * MARGIN, 2 * MARGIN)

    def _make_dots(self) -> None:
        tile = QPixmap(28, 28)
        tile.fill(self._look.colour("deep"))
        with QPainter(tile) as painter:
            painter.fillRect(0, 0, 1, 1, self._look.colour("wire"))
        self._dots = QBrush(tile)
        self.viewport().update()
