"""Pens and brushes that are made once. Making one costs about as much as drawing with it."""

from functools import lru_cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QTransform

from runtime.view.colours import tinted

NO_PEN, NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_STYLES = {"solid": Qt.PenStyle.SolidLine, "dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine}


@lru_cache(maxsize=512)
def pen_of(
    colour: str,
    alpha: float = 255,
    width: float = 1,
    style: Literal["solid", "dash", "dot", "round"] = "solid",
) -> QPen:
    """It is shared, and must not be changed. A "round" one is solid, with round corners."""
    if style == "round":
        return QPen(tinted(colour, alpha), width, j=Qt.PenJoinStyle.RoundJoin)
    return QPen(tinted(colour, alpha), width, _STYLES[style])


@lru_cache(maxsize=512)
def brush_of(colour: str, alpha: float = 255) -> QBrush:
    """It is shared, and must not be changed."""
    return QBrush(tinted(colour, alpha))


@lru_cache(maxsize=64)
def stripes_of(colour: str, alpha: float, ratio: float) -> QBrush:
    """Qt's own diagonal pattern, in a tile that is wider and so fills twice as fast. It is shared too."""
    tile = QImage(128, 8, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    with QPainter(tile) as painter:
        painter.fillRect(tile.rect(), QBrush(tinted(colour, alpha), Qt.BrushStyle.BDiagPattern))
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    return brush
