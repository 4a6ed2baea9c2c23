"""Draws the tiles, once for each position of the camera."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from levels.grid import Grid
from levels.tiles import TileKind
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted

# Pixels to the metre below which a tile is only a flat colour.
_DETAIL_FROM = 10


class Terrain:
    def __init__(self) -> None:
        self._drawn_for: tuple[object, ...] = ()
        self._pixmap = QPixmap()

    def pixmap(self, grid: Grid, camera: Camera, colours: WorldColours, pixel_ratio: float) -> QPixmap:
        if self._drawn_for != (grid, camera, colours, pixel_ratio):
            self._drawn_for = grid, camera, colours, pixel_ratio
            self._pixmap = QPixmap(
                math.ceil(camera.width * pixel_ratio), math.ceil(camera.height * pixel_ratio)
            )
            self._pixmap.setDevicePixelRatio(pixel_ratio)
            self._pixmap.fill(QColor(colours.outside))
            with QPainter(self._pixmap) as painter:
                painter.setTransform(camera.transform)
                _draw(painter, grid, camera, colours)
        return self._pixmap


def look_of(kind: TileKind) -> str:
    """A tile is drawn by what it does, so a level's own kinds need no art."""
    if kind.blocks_movement:
        return "wall" if kind.blocks_sight else "water" if kind.height < 0 else "crate"
    return "thicket" if kind.blocks_sight else "mud" if kind.cost > 1 else "floor"


def _draw(painter: QPainter, grid: Grid, camera: Camera, colours: WorldColours) -> None:
    seen = camera.visible.intersected(QRectF(0, 0, grid.columns, grid.rows))
    if seen.isEmpty():
        return
    left, top = int(seen.left()), int(seen.top())
    tiles = grid.tiles[top : math.ceil(seen.bottom()), left : math.ceil(seen.right())]
    detailed = camera.scale >= _DETAIL_FROM
    looks = [look_of(kind) for kind in grid.kinds]
    grounds = ["floor" if detailed and look in ("crate", "thicket") else look for look in looks]
    pixels = np.array([QColor(getattr(colours, ground)).rgb() for ground in grounds], np.uint32)[tiles]
    rows, columns = tiles.shape
    if detailed:
        y, x = np.mgrid[top : top + rows, left : left + columns]
        walls = np.array([look == "wall" for look in looks])[tiles]
        pixels += (0x010101 * ((x * 7 + y * 13 + x * y) % 4) * ~walls).astype(np.uint32)
    painter.drawImage(
        QRectF(left, top, columns, rows), QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
    )
    if not detailed:
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for row, column in np.argwhere(np.array([look != "floor" for look in looks])[tiles]).tolist():
        look = looks[tiles[row, column]]
        column, row = column + left, row + top
        if look != "wall":
            _draw_detail(painter, look, column, row, colours)
        elif row + 1 < grid.rows and looks[grid.tiles[row + 1, column]] != "wall":
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillRect(QRectF(column, row + 0.78, 1, 0.22), QColor(colours.wall_face))
            painter.fillRect(QRectF(column, row + 1, 1, 0.14), tinted("black", 36))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _draw_detail(painter: QPainter, look: str, x: int, y: int, colours: WorldColours) -> None:
    colour = QColor(getattr(colours, look))
    scatter = [
        ((x * 37 + y * 91 + n * 53) % 17 / 17, (x * 59 + y * 23 + n * n * 31) % 13 / 13) for n in range(4)
    ]
    painter.setPen(Qt.PenStyle.NoPen)
    if look == "crate":
        painter.setBrush(colour)
        painter.setPen(QPen(colour.darker(150), 0.06))
        painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)
        for plank in (0.36, 0.64):
            painter.drawLine(QPointF(x + 0.1, y + plank), QPointF(x + 0.9, y + plank))
    elif look == "thicket":
        for index, (across, down) in enumerate(scatter):
            painter.setBrush(colour.darker(135 - 12 * index))
            middle = QPointF(
                x + 0.22 + 0.42 * (index % 2) + 0.15 * across, y + 0.22 + 0.42 * (index // 2) + 0.15 * down
            )
            painter.drawEllipse(middle, 0.34, 0.34)
    elif look == "water":
        painter.setPen(QPen(colour.lighter(135), 0.05, c=Qt.PenCapStyle.RoundCap))
        for across, down in scatter[:2]:
            start = QPointF(x + 0.1 + 0.5 * across, y + 0.15 + 0.7 * down)
            painter.drawLine(start, start + QPointF(0.3, 0))
    else:
        painter.setBrush(colour.darker(122))
        for across, down in scatter[:3]:
            painter.drawEllipse(QPointF(x + 0.2 + 0.6 * across, y + 0.15 + 0.7 * down), 0.14, 0.07)
