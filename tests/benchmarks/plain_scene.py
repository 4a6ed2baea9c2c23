"""The editing benchmark's peer: stock rectangles, texts and lines, with no document, layout or panels."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFont, QPen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsScene, QGraphicsSimpleTextItem, QGraphicsView

from studio.editors.tree.cards import WIDTH

_ROW, _COLUMN = 55, WIDTH + 16


class PlainScene(QGraphicsView):
    """It has a canvas's size, zoom and cards, and is told where each card goes."""

    def __init__(self, canvas):
        super().__init__()
        self._cards = [
            (key, card.x, card.y, card.height, card.node.title, card.node.detail, _wire_start(card))
            for key, card in canvas.cards.items()
        ]
        self._boxes, self._added, self._changes = {}, [], 0
        self._font = QFont(self.font())
        self._font.setPixelSize(13)
        self.setScene(QGraphicsScene(canvas.sceneRect(), self))
        self.setRenderHints(canvas.renderHints())
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransform(canvas.transform())
        # Over the world view, since a canvas that it covered would have less to paint.
        self.setGeometry(
            *canvas.mapToGlobal(QPoint(canvas.width() + 4, 0)).toTuple(), *canvas.size().toTuple()
        )
        self.show()
        assert QTest.qWaitForWindowExposed(self)
        self.centerOn(canvas.seen.center())

    def clear(self):
        self._boxes = {}
        self.scene().clear()

    def build(self):
        self.clear()
        self._boxes = {key: self._box(*fields) for key, *fields in self._cards}

    def change(self, key):
        self._changes += 1
        self._boxes[key].childItems()[1].setText(f"{self._changes} s")

    def add_after(self, key):
        """The rest of its column moves down."""
        above = self._boxes[key]
        column = key[1:].partition(".")[0] + "."
        below = [
            box for own, box in self._boxes.items() if own[1:].startswith(column) and box.y() > above.y()
        ]
        for box in below:
            box.moveBy(0, _ROW)
        self._added.append((self._box(above.x(), above.y() + _ROW, 42, "Wait", "1 s", (-10, -_ROW)), below))

    def undo(self):
        added, below = self._added.pop()
        self.scene().removeItem(added)
        for box in below:
            box.moveBy(0, -_ROW)

    def add_column(self):
        for box in self._boxes.values():
            box.moveBy(_COLUMN, 0)
        self._box(0, 80, 32, "Sequence", "", (0, -48))

    def pan(self, pixels):
        for bar, distance in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() - distance)

    def _box(self, x, y, height, title, detail, wire_start):
        pen = QPen(QColor("grey"), 1.2)
        box = self.scene().addRect(0, 0, WIDTH, height, pen, QColor("lightgrey"))
        box.setPos(x, y)
        for row, words in enumerate((title, detail)):
            text = QGraphicsSimpleTextItem(words, box)
            text.setFont(self._font)
            text.setPos(31, 6 + 17 * row)
        self.scene().addLine(*wire_start, 0, 0, pen).setParentItem(box)
        return box


def _wire_start(card):
    parent = card.parent or card
    return (-10, -card.trunk) if parent.stacked else (parent.x - card.x, parent.y - card.y)
