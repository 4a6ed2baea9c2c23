"""Keeps pictures that take many calls to draw and seldom change."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from runtime.view.boxes import numbers_of


@lru_cache(maxsize=400)
def picture(draw: Callable[..., None], width: int, height: int, ratio: float, *facts: Hashable) -> QImage:
    """Of `draw(painter, box, *facts)`, which must depend on nothing else."""
    across, down = (max(1, math.ceil(side * ratio)) for side in (width, height))
    image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, QRectF(0, 0, width, height), *facts)
    return image


def stamp(painter: QPainter, box: QRectF, draw: Callable[..., None], *facts: Hashable) -> None:
    """Draws a `picture` on whole pixels."""
    ratio, (x, y, width, height) = painter.device().devicePixelRatioF(), numbers_of(box)
    corner = QPointF(math.floor(x * ratio + 0.5) / ratio, math.floor(y * ratio + 0.5) / ratio)
    painter.drawImage(corner, picture(draw, round(width), round(height), ratio, *facts))
