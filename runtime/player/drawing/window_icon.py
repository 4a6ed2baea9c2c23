"""The icon of a game's window, by which a player finds it in the task bar."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from runtime.player.drawing.panels import BACK, CENTRE, WARM
from runtime.view.icon_font import icon_character, icon_font

_SIDE, _GLYPH = 64, "gamepad-variant"


def window_icon() -> QIcon:
    picture, box = QPixmap(_SIDE, _SIDE), QRectF(0, 0, _SIDE, _SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(BACK))
        painter.drawRoundedRect(box, _SIDE / 5, _SIDE / 5)
        painter.setPen(QColor(WARM))
        painter.setFont(icon_font(_SIDE * 7 // 8))
        painter.drawText(box, CENTRE, icon_character(_GLYPH, _GLYPH))
    return QIcon(picture)
