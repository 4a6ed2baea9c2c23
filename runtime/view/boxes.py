"""Rectangles to draw in."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QPointF, QRectF

_Numbers = Callable[[QRectF], tuple[float, float, float, float]]
numbers_of = cast(_Numbers, QRectF.getRect)  # Left, top, width and height, in one call.
edges_of = cast(_Numbers, QRectF.getCoords)  # Left, top, right and bottom.


def square_round(middle: QPointF, reach: float) -> QRectF:
    """It holds a circle of that radius."""
    return QRectF(middle.x() - reach, middle.y() - reach, 2 * reach, 2 * reach)
