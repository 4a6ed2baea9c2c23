"""Pens and brushes that are made once. Making one costs about as much as drawing with it."""

from functools import lru_cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPen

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
def brush_of(colour: str, alpha: float = 255, is_striped: bool = False) -> QBrush:
    """It is shared, and must not be changed."""
    style = Qt.BrushStyle.BDiagPattern if is_striped else Qt.BrushStyle.SolidPattern
    return QBrush(tinted(colour, alpha), style)
