"""Keeps the painted level in patches, which last while the camera pans."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from levels.grid import Grid
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.ground import ground_image
from runtime.view.tiling import draw_country, draw_tiles, sketch_of

_PATCH = 256  # Device pixels.
_MOST_PATCHES = 400
_MOST_CHANGES = 200  # Tiles.
_GROUND_PIXELS = 128  # To a patch's side. Country is soft, so it is painted at half the fineness.


class TerrainView:
    """The renderer of a level's tiles and ground, which caches them in patches."""

    def __init__(self) -> None:
        self._drawn_for: tuple[object, ...] = ()
        self._patches: dict[tuple[int, int], QPixmap] = {}
        # Under each patch. They outlast a tile that breaks.
        self._grounds: dict[tuple[int, int], QImage] = {}
        self._ration = math.inf
        self._side = 1.0  # Of a patch, in metres.
        self._sketch: QImage | None = None

    def ration(self, patches: int | None) -> None:
        """Until the next call it paints no more patches than this, and sketches the rest."""
        self._ration = math.inf if patches is None else patches

    def paint(self, painter: QPainter, grid: Grid, camera: Camera, colours: WorldColours) -> None:
        ratio = painter.device().devicePixelRatioF()
        self._follow(grid)
        is_settled = self._drawn_for == (grid, camera.scale, colours, ratio)
        if not is_settled:
            self._drawn_for, self._patches, self._sketch = (grid, camera.scale, colours, ratio), {}, None
            self._grounds = {}
        while len(self._patches) > _MOST_PATCHES:
            del self._patches[stalest := next(iter(self._patches))]
            self._grounds.pop(stalest, None)
        origin, scale = camera.to_screen((0, 0)) * ratio, camera.scale * ratio
        left, top, self._side = round(origin.x()), round(origin.y()), _PATCH / scale
        rows = range(-top // _PATCH, math.ceil((camera.height * ratio - top) / _PATCH))
        columns = range(-left // _PATCH, math.ceil((camera.width * ratio - left) / _PATCH))
        known = len(self._patches)
        for row in rows:
            for column in columns:
                corner = QPointF(left + column * _PATCH, top + row * _PATCH) / ratio
                if not grid.holds(column * _PATCH / scale, row * _PATCH / scale):
                    side = _PATCH / ratio
                    painter.fillRect(QRectF(corner.x(), corner.y(), side, side), QColor(colours.outside))
                    continue
                patch = self._patches.pop((column, row), None)  # Put back last, so the stalest go first.
                if patch is None and self._ration < 1:
                    self._sketch = self._sketch or sketch_of(grid, colours)
                    side, metres = _PATCH / ratio, _PATCH / scale
                    box = QRectF(corner.x(), corner.y(), side, side)
                    painter.fillRect(box, QColor(colours.outside))
                    painter.drawImage(
                        box, self._sketch, QRectF(column * metres, row * metres, metres, metres)
                    )
                    continue
                if patch is None:
                    patch = self._patch(grid, column, row, camera.scale, ratio, colours)
                self._patches[column, row] = patch
                painter.drawPixmap(corner, patch)
        if is_settled and grid.terrain and self._ration >= 1 and known == len(self._patches):
            # One patch a frame from just outside the view, so that a moving camera never needs a row at once.
            ring = product(range(columns.start - 1, columns.stop + 1), range(rows.start - 1, rows.stop + 1))
            for column, row in ring:
                if (column, row) not in self._patches and grid.holds(
                    column * _PATCH / scale, row * _PATCH / scale
                ):
                    self._patches[column, row] = self._patch(grid, column, row, camera.scale, ratio, colours)
                    break

    def _patch(
        self, grid: Grid, column: int, row: int, scale: float, ratio: float, colours: WorldColours
    ) -> QPixmap:
        self._ration -= 1
        pixmap, side = QPixmap(_PATCH, _PATCH), _PATCH / (scale * ratio)
        area = QRectF(column * side, row * side, side, side)
        pixmap.fill(QColor(colours.outside))
        with QPainter(pixmap) as painter:
            painter.translate(-column * _PATCH, -row * _PATCH)
            painter.scale(scale * ratio, scale * ratio)
            if grid.terrain:
                edge = side / _GROUND_PIXELS
                wider = area.adjusted(-edge, -edge, edge, edge)  # So that smoothing leaves no seam.
                if (column, row) not in self._grounds:
                    self._grounds[column, row] = ground_image(grid, wider, _GROUND_PIXELS + 2, colours)
                draw_country(painter, grid, wider, self._grounds[column, row])
            # A tile more on each side, since leaves and shadows reach over.
            draw_tiles(painter, grid, area.adjusted(-1, -1, 1, 1), scale, colours)
        pixmap.setDevicePixelRatio(ratio)
        return pixmap

    def _follow(self, grid: Grid) -> None:
        """When play changes a few tiles, it drops only the patches that they reach into."""
        old, *rest = self._drawn_for or (None,)
        if not isinstance(old, Grid) or old is grid or old.legend is not grid.legend:
            return
        if old.terrain is not grid.terrain or old.tiles.shape != grid.tiles.shape:
            return
        places = np.argwhere(old.tiles != grid.tiles)
        if len(places) <= _MOST_CHANGES:
            self._drawn_for, self._sketch = (grid, *rest), None
            is_deep = old.strength[tuple(places.T)] == 0  # What can be broken has no part in the country.
            for (row, column), reach in zip(places.tolist(), np.where(is_deep, 3, 1).tolist(), strict=True):
                across, down = (
                    range(int((at - reach) // self._side), int((at + 1 + reach) // self._side) + 1)
                    for at in (column, row)
                )
                for place in product(across, down):
                    self._patches.pop(place, None)
                    if reach > 1:
                        self._grounds.pop(place, None)
