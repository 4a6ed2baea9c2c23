"""The count before a saved game goes on."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from runtime.player.drawing.panels import BACK, CENTRE, LINE, TEXT, WARM, draw_panel, write
from runtime.player.drawing.zooming import zoom_for
from runtime.player.running.game import Game
from runtime.view.boxes import square_round
from runtime.view.colours import tinted

SECONDS = 3.0
_WIDTH, _HEIGHT, _RING = 120, 128, 36
_DOWN = 0.2  # Of the window's height. The player is in the middle, and must see what is round them.


class Countdown(QWidget):
    """The ring and number that lie over a screen while its game waits to go on."""

    counted = Signal(int)  # The seconds that are left, down to 0.

    def __init__(self, game: Game, screen: QWidget) -> None:
        """It starts the count, and goes when that ends."""
        super().__init__(screen)
        self._game, self._screen, self._count = game, screen, 0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        game.countdown = SECONDS
        game.eased.connect(self._follow)
        game.advanced.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        game, screen = self._game, self._screen
        if self._count != (count := math.ceil(game.countdown)):
            self._count = count
            self.counted.emit(count)
        self.setVisible(bool(count and game.playing))
        if not count:
            self.deleteLater()
            return
        zoom = zoom_for(screen.width(), screen.height())
        width, height = round(_WIDTH * zoom), round(_HEIGHT * zoom)
        self.setGeometry((screen.width() - width) // 2, round(_DOWN * screen.height()), width, height)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ring = square_round(QPointF(_WIDTH / 2, _RING + 10), _RING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width() / _WIDTH, self.width() / _WIDTH)
            painter.setPen(QPen(QColor(LINE), 5))
            painter.setBrush(tinted(BACK, 225))
            painter.drawEllipse(ring)
            painter.setPen(QPen(QColor(WARM), 5, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, round(360 * 16 * (self._game.countdown % 1 or 1)))
            write(painter, ring, str(self._count), 40, "white", CENTRE, True)
            words = QRectF(12, ring.bottom() + 12, _WIDTH - 24, 26)
            draw_panel(painter, words)
            write(painter, words, "Get ready", 13, TEXT, CENTRE, True)
