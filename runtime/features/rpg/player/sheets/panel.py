"""What the panels share: a frame, and spots that have a tip and take clicks, drags and drops."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from runtime.features.rpg.player.sheets import dragging
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.systems import Rpg
from runtime.player.drawing.panels import BACK, BAD, CENTRE, DIM, LINE, RAISED, TEXT, WARM, draw_panel, write
from runtime.view.lettering import draw_icon
from runtime.world.command import Command

HEIGHT, HEAD, FOOT, PAD = 630, 44, 28, 14  # Before zooming.
WELL, FAINT = "#171c26", "#5d687b"
T = TypeVar("T")
Action = Callable[[], object]
_SCROLL_STYLE = f"""
QScrollBar {{ background: {WELL}; border: none; margin: 0; }}
QScrollBar::handle {{ background: {FAINT}; border-radius: 3px; min-height: 28px; }}
QScrollBar::handle:hover {{ background: {DIM}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


@dataclass(frozen=True)
class Link:
    """A panel's way to the game."""

    rpg: Callable[[], Rpg]
    hero: Callable[[], str]
    send: Callable[[Command], None]


@dataclass
class Hotspot:
    """An area of a panel that has a tooltip, or takes clicks, drags or drops."""

    box: QRectF
    tip: Callable[[], list[Card]] = list
    click: Action | None = None
    right_click: Action | None = None
    double_click: Action | None = None  # With none, it is one more click.
    dragged: dragging.Dragged | None = None
    taking: Callable[[int], Action | None] | None = None  # What dropping the item with this id would do.


class Panel(QWidget):
    """The base class of an RPG's panels, such as the inventory.

    It is opaque, so that the game's frames do not repaint it. Drawing it lays out its `spots`.
    """

    TITLE: ClassVar[str]
    ICON: ClassVar[str]
    WIDTH: ClassVar[int]
    HINT: ClassVar[str]
    LIST: ClassVar[QRectF] = QRectF()  # Where its rows scroll,
    ROW: ClassVar[int] = 1  # and how high each is.
    closed = Signal()
    typed = Signal()  # The keys can go back to the game.
    pointed = Signal()  # What is under the pointer may have changed.

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent)
        self.link, self.zoom, self.refusal = link, 1.0, ""
        self.spots: dict[str, Hotspot] = {}
        self.pointer: QPointF | None = None
        self._pressed: tuple[str, QPoint] | None = None
        self._seen: tuple[object, ...] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.scroll_bar = QScrollBar(self)
        self.scroll_bar.setStyleSheet(_SCROLL_STYLE)
        self.scroll_bar.hide()
        self.scroll_bar.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.scroll_bar.valueChanged.connect(self.redraw)
        self.hide()

    @property
    def rpg(self) -> Rpg:
        return self.link.rpg()

    @property
    def title(self) -> str:
        return self.TITLE

    @property
    def hint(self) -> str:
        return self.HINT

    @property
    def hovered(self) -> str:
        return self._key_at(self.pointer) if self.pointer is not None else ""

    def watched(self) -> tuple[object, ...]:
        """All that it shows follows from these."""
        raise NotImplementedError

    def list_rows(self) -> int:
        """Works out the rows that scroll, and counts them."""
        return 0

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if (now := (self.rpg.rules, *self.watched())) != self._seen:
            self._seen = now
            self.list_again()

    def list_again(self) -> None:
        fitting = int(self.LIST.height() // self.ROW)
        self.scroll_bar.setPageStep(fitting)
        self.scroll_bar.setMaximum(max(0, self.list_rows() - fitting))
        self.scroll_bar.setVisible(self.scroll_bar.maximum() > 0)
        self.redraw()

    def in_view(self, rows: Sequence[T]) -> Iterator[tuple[QRectF, T]]:
        first, width = self.scroll_bar.value(), self.LIST.width() - 12 * (self.scroll_bar.maximum() > 0)
        for index, row in enumerate(rows[first : first + self.scroll_bar.pageStep()]):
            yield QRectF(self.LIST.left(), self.LIST.top() + index * self.ROW, width, self.ROW), row

    def redraw(self) -> None:
        """At once, so that the next click finds the spots as they now are."""
        self.repaint()
        self.pointed.emit()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.resize(round(self.WIDTH * zoom), round(HEIGHT * zoom))
        self.scroll_bar.setGeometry(self.zoomed(self.LIST.adjusted(self.LIST.width() - 8, 0, 0, 0)).toRect())

    def zoomed(self, box: QRectF) -> QRectF:
        return QRectF(box.topLeft() * self.zoom, box.size() * self.zoom)

    def add(self, key: str, spot: Hotspot) -> bool:
        """Returns whether the pointer is on it. A later spot lies over an earlier."""
        self.spots[key] = spot
        return self.pointer is not None and spot.box.contains(self.pointer)

    def button(
        self, painter: QPainter, key: str, box: QRectF, text: str, click: Action, colour: str = TEXT
    ) -> None:
        is_hovered = self.add(key, Hotspot(box, click=click))
        draw_panel(painter, box, colour if is_hovered else LINE, RAISED, 255)
        write(painter, box.adjusted(4, 0, -4, 0), text, 12, colour, CENTRE)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.spots = {}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(BACK))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.zoom, self.zoom)
            self._draw_frame(painter)
            self.draw(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self.pointer = self.hovered, event.position() / self.zoom
        if self._pressed and event.buttons() & Qt.MouseButton.LeftButton:
            spot, moved = self.spots.get(self._pressed[0]), event.position().toPoint() - self._pressed[1]
            if spot and spot.dragged and moved.manhattanLength() >= QApplication.startDragDistance():
                self._pressed = self.pointer = None
                self.redraw()
                dragging.start_drag(self, spot.dragged)
        elif self.hovered != before:
            self.update()
            self.pointed.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()
        self.pointed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position() / self.zoom
        spot = self.spots.get(self.hovered)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self.hovered, event.position().toPoint()
        elif spot and event.button() == Qt.MouseButton.RightButton:
            self._act(spot.right_click)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed[0] and pressed[0] == self._key_at(event.position() / self.zoom):
            self._act(self.spots[pressed[0]].click)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self.spots.get(self._key_at(event.position() / self.zoom))
        if spot and spot.double_click and event.button() == Qt.MouseButton.LeftButton:
            self._act(spot.double_click)
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_bar.event(event)
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.accept()  # Or the drop would fall through to what the panel covers.

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self._on_drop(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._act(self._on_drop(event))

    def _on_drop(self, event: QDropEvent) -> Action | None:
        spot = self.spots.get(self._key_at(event.position() / self.zoom))
        own = dragging.entry_in(event.mimeData(), dragging.ITEM_MIME)
        return spot.taking(int(own)) if spot and spot.taking and own.isdecimal() else None

    def _act(self, action: Action | None) -> None:
        if action:
            self.refusal = ""
            action()
            self.refresh()
            self.redraw()

    def _key_at(self, point: QPointF) -> str:
        return next((key for key, spot in reversed(self.spots.items()) if spot.box.contains(point)), "")

    def _draw_frame(self, painter: QPainter) -> None:
        shade = QLinearGradient(0, 0, 0, HEAD)
        shade.setColorAt(0, QColor(RAISED))
        shade.setColorAt(1, QColor(BACK))
        painter.fillRect(QRectF(0, 0, self.WIDTH, HEAD), shade)
        draw_panel(painter, QRectF(0, 0, self.WIDTH, HEIGHT), WARM, alpha=0)
        draw_icon(painter, QPointF(PAD + 10, HEAD / 2), 20, self.ICON, WARM)
        write(painter, QRectF(PAD + 28, 0, 200, HEAD), self.title.upper(), 15, WARM, bold=True)
        cross = QRectF(self.WIDTH - 38, 8, 28, 28)
        is_hovered = self.add("close", Hotspot(cross, click=self.closed.emit))
        draw_icon(painter, cross.center(), 18, "close", TEXT if is_hovered else DIM)
        foot = QRectF(PAD, HEIGHT - FOOT - 2, self.WIDTH - 2 * PAD, FOOT)
        if self.refusal:
            write(painter, foot, self.refusal, 12, BAD, CENTRE, True)
        else:
            write(painter, foot, self.hint, 11, DIM, CENTRE)
