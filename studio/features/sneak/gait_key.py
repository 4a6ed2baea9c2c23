"""The key to a route's lines."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.features.sneak.marks import draw_way
from studio.look.theme import Look

_GAITS = {"crouch": "creep", "walk": "walk", "sprint": "sprint"}
_SAMPLE = 28  # Pixels of each line.


class GaitKey(QWidget):
    """A sample of each gait's line. It is in the panel, since in the world it would cover a route."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.setFixedHeight(20)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics, at = self._look.theme, self.fontMetrics(), QPointF(10, self.height() / 2)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.colour("panel"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for gait, word in _GAITS.items():
                draw_way(painter, [at, at + QPointF(_SAMPLE, 0)], gait, theme.dim, theme.panel)
                painter.drawText(at + QPointF(_SAMPLE + 6, metrics.capHeight() / 2), word)
                at += QPointF(_SAMPLE + metrics.horizontalAdvance(word) + 22, 0)
