"""A view that zooms, pans and fits, over a field of dots."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QPainter, QPixmap, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from studio.look.theme import Look

_ZOOMS = (0.05, 2.5)
# A large tree opens on its root, at a size between these: as large as lets its width fit.
_LEGIBLE, _EASY = 0.45, 0.65
_ROOM_TO_PAN = 4000


class Viewport(QGraphicsView):
    """A graphics view that zooms, pans and fits, over a dotted background."""

    moved = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.bounds = QRectF()
        self.home = QPointF()  # The top of the root.
        self.fitted = True  # Whether it fits the tree again when that or its own size changes.
        self._is_whole = False  # Whether all of it was asked for, however small.
        self.setScene(QGraphicsScene(self))
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        look.changed.connect(self._make_dots)
        self._make_dots()

    @property
    def seen(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def set_bounds(self, bounds: QRectF, afresh: bool) -> None:
        """It does not emit `moved`, since whoever changes the bounds has more to show than that."""
        self.bounds = bounds
        self.setSceneRect(bounds.adjusted(-_ROOM_TO_PAN, -_ROOM_TO_PAN, _ROOM_TO_PAN, _ROOM_TO_PAN))
        if afresh:
            self.fitted, self._is_whole = True, False
        self._keep_fitted()

    def fit(self) -> None:
        self.fitted, self._is_whole = True, True
        self._keep_fitted()
        self.moved.emit()

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        about = self.viewport().rect().center() if about is None else about
        fixed, zoom = self.mapToScene(about), min(max(self.transform().m11() * factor, _ZOOMS[0]), _ZOOMS[1])
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(about - self.mapFromScene(fixed))

    def pan(self, pixels: QPoint) -> None:
        self.fitted = False
        for bar, distance in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() - distance)
        self.moved.emit()

    def _keep_fitted(self) -> None:
        if self.fitted and not self.bounds.isEmpty():
            room = self.viewport().size()
            across = (room.width() - 12) / self.bounds.width()
            zoom, middle = min(across, (room.height() - 12) / self.bounds.height(), 1.1), self.bounds.center()
            if zoom < _EASY and not self._is_whole:
                zoom = max(min(across, _EASY), _LEGIBLE)
                if zoom * self.bounds.height() > room.height():
                    middle.setY(self.home.y() + room.height() / zoom / 2 - 30)
                if zoom > across:
                    middle.setX(self.home.x())
            self.setTransform(QTransform.fromScale(*[max(zoom, 0.001)] * 2))
            self.centerOn(middle)

    def _make_dots(self) -> None:
        tile = QPixmap(28, 28)
        tile.fill(self._look.colour("deep"))
        with QPainter(tile) as painter:
            painter.fillRect(0, 0, 1, 1, self._look.colour("wire"))
        self._dots = QBrush(tile)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        origin, area = self.mapFromScene(QPointF()), painter.worldTransform().mapRect(QRectF(rect))
        painter.save()
        painter.resetTransform()
        painter.setBrushOrigin(origin)
        painter.fillRect(area.adjusted(-1, -1, 1, 1), self._dots)
        painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_fitted()
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())
