"""Words and icons, as the world and the HUD draw them. All text is plain."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from runtime.view.boxes import square_round
from runtime.view.icon_font import icon_character, icon_font

_UNKNOWN_ICON = "flash"


@cache
def font_of(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    return font


def draw_icon(painter: QPainter, middle: QPointF, side: float, name: str, colour: QColor | str) -> None:
    """A Material Design icon. It leaves the painter's pen and font changed."""
    glyph, font = _glyph(name, max(1, round(side)))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    box = square_round(middle, side)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, glyph)


@cache
def _glyph(name: str, side: int) -> tuple[str, QFont]:
    return icon_character(name, _UNKNOWN_ICON), icon_font(side)
