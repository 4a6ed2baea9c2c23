"""Measures and draws the text of cards and rows."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

SMALL = 11  # In pixels, at a zoom of 1.
LEAST_ZOOM = 0.92  # Which keeps `SMALL` text above 10 pixels.


class PagePainter(QPainter):
    """The painter for a picture of a tree.

    A picture has no tooltips, so a card's long text is made smaller before it is cut short.
    """


@lru_cache(maxsize=16384)
def text_width(text: str, size: int = SMALL, bold: bool = False) -> int:
    """The room that it needs if it is not to be cut short."""
    return math.ceil(_font(size, bold)[1].horizontalAdvance(text)) + 1 if text else 0


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor,
    bold: bool = False,
    centred: bool = False,
) -> None:
    if not text or box.width() <= 0:
        return
    while isinstance(painter, PagePainter) and size > 7 and text_width(text, size, bold) > box.width():
        size -= 1
    font, metrics = _font(size, bold)
    painter.setFont(font)
    painter.setPen(colour)
    if text_width(text, size, bold) > box.width():
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    align = Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignVCenter
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, text)


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)
