"""Tips, as cards side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from runtime.player.drawing.panels import LINE, TEXT, draw_panel, wrapped, write_wrapped

_WIDTH, _PAD, _GAP = 250, 11, 6


class TipLine(NamedTuple):
    """One line of text on a tooltip's card."""

    text: str
    colour: str = TEXT
    pixels: int = 12
    is_bold: bool = False


RULE = TipLine("", LINE)
Card = list[TipLine]  # Its edge takes the colour of its first line.


def heading(text: str, colour: str) -> TipLine:
    return TipLine(text, colour, 14, True)


class Tip(QWidget):
    """The tooltip of an RPG's panels, drawn as cards side by side."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: Sequence[Card] = ()
        self._picture = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_beside(self, cards: Sequence[Card], beside: QRect, room: QRect, zoom: float) -> None:
        """On the side with more room, with the first card nearest."""
        if not cards:
            self.hide()
            return
        width, height = len(cards) * (_WIDTH + _GAP) + _GAP, max(map(_height, cards))
        zoom = min(zoom, (room.height() - 8) / height)
        box = QRect(beside.right(), beside.top(), round(width * zoom), round(height * zoom) + 1)
        is_leftwards = beside.center().x() > room.center().x()
        if is_leftwards:
            box.moveRight(beside.left())
        box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
        box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height() - 3)))
        self.cards = cards[::-1] if is_leftwards else cards
        self.setGeometry(box)
        self._draw(zoom)
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _draw(self, zoom: float) -> None:
        """Once, since the game repaints what lies over it on every frame."""
        self._picture = QPixmap(self.size() * self.devicePixelRatio())
        self._picture.setDevicePixelRatio(self.devicePixelRatio())
        self._picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self._picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(zoom, zoom)
            for index, card in enumerate(self.cards):
                box = QRectF(_GAP + index * (_WIDTH + _GAP), 0, _WIDTH, _height(card))
                draw_panel(painter, box, card[0].colour, "#0b0e13", 255)
                top = _PAD - 2.0
                for line in card:
                    room = QRectF(box.left() + _PAD, top, _WIDTH - 2 * _PAD, _height_of(line))
                    if line is RULE:
                        painter.fillRect(room.adjusted(0, 5, 0, -5), QColor(LINE))
                    write_wrapped(painter, room, line.text, line.pixels, line.colour, line.is_bold)
                    top = room.bottom()


def _height(card: Card) -> float:
    return sum(map(_height_of, card)) + 2 * _PAD - 4


def _height_of(line: TipLine) -> float:
    if line is RULE:
        return 11
    return wrapped(line.text, line.pixels, _WIDTH - 2 * _PAD, line.is_bold).height() + 1 if line.text else 0
