"""Keeps the painted level in patches, which last while the camera pans."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from levels.grid import Grid
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.ground import ground_image
from runtime.view.kept_calls import KeptCalls
from runtime.view.level_art import ArtPainter, ShownArt, Square
from runtime.view.patches import SIDE, Patch
from runtime.view.tiling import draw_country, draw_details, draw_ground, sketch_of

_MOST_PATCHES = 400
_AHEAD_FOR = 0.009  # Seconds into a paint, until which art is painted ahead.
_STRETCHES = (0.8, 4.0)  # The least and the most by which patches are scaled during a zoom.
_DRAFT = 2.5  # Times as coarse as the view, that they are painted once they are past those.
_MOST_CHANGES = 200  # Tiles.
_GROUND_PIXELS = 128  # To a patch's side. Country is soft, so it is painted at half the fineness.


class TerrainView:
    """The renderer of a level's tiles, ground and art, which caches them in patches.

    Without `has_tiles` it draws picture layers alone, and is clear wherever they are.
    """

    def __init__(self, has_tiles: bool = True) -> None:
        self._has_tiles = has_tiles
        self._drawn_for: tuple[object, ...] = ()
        self._patches: dict[tuple[int, int], Patch] = {}
        # Under each patch. They outlast a tile that breaks.
        self._grounds: dict[tuple[int, int], QImage] = {}
        self._ration = math.inf
        self._scale = 0.0  # At which they were painted.
        self._side = 1.0  # Of a patch, in metres.
        self._sketch: QImage | None = None
        self._art: ArtPainter | None = None
        self._ready_for: list[tuple[int, int]] = []  # The places at which nothing is left to paint ahead.
        self._rests_at: object = None  # What its last paint was of, if another would only repeat that.
        self._kept = KeptCalls()

    def ration(self, patches: int | None) -> None:
        """Until the next call it paints no more patches than this, and sketches the rest."""
        self._ration = math.inf if patches is None else patches

    def paint(
        self,
        painter: QPainter,
        grid: Grid,
        camera: Camera,
        colours: WorldColours,
        art: ShownArt | None = None,
    ) -> None:
        facts = grid, camera, colours, painter.device().devicePixelRatioF(), self._ration
        if art is None and self._rests_at == facts:
            self._kept.paint(painter, None, lambda own: self._paint(own, grid, camera, colours, None))
            return
        self._rests_at, self._kept = None, KeptCalls()
        if not (art and art.is_zooming):
            self._paint(painter, grid, camera, colours, art)
            if art is None and self._ration == math.inf and (self._ready_for or not grid.terrain):
                self._rests_at = facts
            return
        scale = self._scale
        if not _STRETCHES[0] * scale <= camera.scale <= _STRETCHES[1] * scale:
            scale = camera.scale / _DRAFT
        stretch = camera.scale / scale
        width, height = math.ceil(camera.width / stretch), math.ceil(camera.height / stretch)
        draft = replace(camera, width=width, height=height, scale=scale)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # It would leave seams.
        painter.setTransform(draft.transform.inverted()[0] * camera.transform, combine=True)
        self._paint(painter, grid, draft, colours, art)
        painter.restore()

    def _paint(
        self, painter: QPainter, grid: Grid, camera: Camera, colours: WorldColours, art: ShownArt | None
    ) -> None:
        start, ratio = perf_counter(), painter.device().devicePixelRatioF()
        self._follow_art(art, grid)
        self._follow(grid)
        is_settled = self._drawn_for == (grid, camera.scale, colours, ratio)
        if not is_settled:
            if self._art and self._scale != camera.scale:
                self._art.cells.forget_scaled()
            self._drawn_for, self._patches, self._sketch = (grid, camera.scale, colours, ratio), {}, None
            self._grounds, self._scale = {}, camera.scale
        origin, scale = camera.to_screen((0, 0)) * ratio, camera.scale * ratio
        left, top, self._side = round(origin.x()), round(origin.y()), SIDE / scale
        rows = range(-top // SIDE, math.ceil((camera.height * ratio - top) / SIDE))
        columns = range(-left // SIDE, math.ceil((camera.width * ratio - left) / SIDE))
        ring = [*product(range(columns.start - 1, columns.stop + 1), range(rows.start - 1, rows.stop + 1))]
        if self._ready_for != ring:
            self._ready_for = []
            self._forget_stalest(ring)
        known, metres, side = len(self._patches), self._side, SIDE / ratio
        for row, column in product(rows, columns):
            box = QRectF((left + column * SIDE) / ratio, (top + row * SIDE) / ratio, side, side)
            if not grid.holds(column * metres, row * metres):
                if self._has_tiles:
                    painter.fillRect(box, QColor(colours.outside))
                continue
            patch = self._patches.pop((column, row), None)  # Put back last, so the stalest go first.
            if patch is None and self._ration < 1:
                self._sketch = self._sketch or sketch_of(grid, colours)
                painter.fillRect(box, QColor(colours.outside))
                painter.drawImage(box, self._sketch, QRectF(column * metres, row * metres, metres, metres))
                continue
            if patch is None:
                patch = self._patch(grid, Square(column, row, camera.scale, ratio, colours))
            self._patches[column, row] = patch
            if not patch.is_blank:
                painter.drawImage(box.topLeft(), patch.at(art.time if art else 0))
        if art and art.is_zooming:
            return
        if is_settled and (grid.terrain or art) and self._ration >= 1 and self._ready_for != ring:
            ahead = self._painting_ahead(grid, ring, Square(0, 0, camera.scale, ratio, colours))
            if known == len(self._patches):
                next(ahead, None)
            while art and self._ration >= 1 and perf_counter() < start + _AHEAD_FOR and next(ahead, False):
                pass

    def _painting_ahead(self, grid: Grid, ring: list[tuple[int, int]], like: Square) -> Iterator[bool]:
        """Paints what is just out of view or yet to be animated, so that no frame needs much at once."""
        middle = np.mean((ring[0], ring[-1]), 0).tolist()
        for place in sorted(ring, key=partial(math.dist, middle)):
            if place not in self._patches and grid.holds(place[0] * self._side, place[1] * self._side):
                self._patches[place] = self._patch(grid, replace(like, column=place[0], row=place[1]))
                yield True
            while place in self._patches and self._patches[place].prepare():
                yield True
        self._forget_stalest(ring)
        self._ready_for = ring

    def _forget_stalest(self, needed: list[tuple[int, int]]) -> None:
        excess = sum(patch.weight for patch in self._patches.values()) - _MOST_PATCHES
        if excess > 0:
            kept = set(needed)
            for place in [place for place in self._patches if place not in kept]:
                excess -= self._patches.pop(place).weight
                self._grounds.pop(place, None)
                if excess <= 0:
                    break

    def _patch(self, grid: Grid, square: Square) -> Patch:
        self._ration, self._ready_for = self._ration - 1, []
        country = partial(self._draw_country, square)
        if self._art:
            return self._art.patch(square, country if self._has_tiles else None)

        def draw(painter: QPainter) -> None:
            country(painter)
            draw_ground(painter, grid, square.apron, square.scale, square.colours)
            draw_details(painter, grid, square.apron, square.scale, square.colours)

        return Patch(square.painted(draw, QColor(square.colours.outside).rgb()), square.ratio, True)

    def _draw_country(self, square: Square, painter: QPainter) -> None:
        grid = self._drawn_for[0]  # The latest, since an animated patch is painted again later.
        if isinstance(grid, Grid) and grid.terrain:
            edge, place = square.area.width() / _GROUND_PIXELS, (square.column, square.row)
            wider = square.area.adjusted(-edge, -edge, edge, edge)  # So that smoothing leaves no seam.
            if place not in self._grounds:
                self._grounds[place] = ground_image(grid, wider, _GROUND_PIXELS + 2, square.colours)
            draw_country(painter, grid, wider, self._grounds[place])

    def _follow_art(self, art: ShownArt | None, grid: Grid) -> None:
        if art and self._art:
            changed = self._art.follow(art, grid)
            if changed is None:
                self._patches = {}
            elif changed.size:
                self._drop(np.argwhere(changed), self._art.reach)
        elif art or self._art:
            self._art, self._patches = ArtPainter(art, grid) if art else None, {}

    def _follow(self, grid: Grid) -> None:
        """When play or an edit changes a few tiles, it drops only the patches that they reach into."""
        old, *rest = self._drawn_for or (None,)
        if not isinstance(old, Grid) or old is grid or [*old.legend.items()] != [*grid.legend.items()]:
            return
        if old.terrain is not grid.terrain or old.tiles.shape != grid.tiles.shape:
            return
        places = grid.tiles_unlike(old)
        if len(places) <= _MOST_CHANGES:
            self._drawn_for, self._sketch = (grid, *rest), None
            self._drop(places, self._art.reach if self._art else 1)
            is_deep = old.strength[tuple(places.T)] == 0  # What can be broken has no part in the country.
            for place in self._drop(places[is_deep], 3):
                self._grounds.pop(place, None)

    def _drop(self, tiles: NDArray[np.intp], reach: int) -> list[tuple[int, int]]:
        """Returns the places of the patches that are within reach of those tiles, each a row and a column."""
        first, last = (tiles - reach) // self._side, (tiles + 1 + reach) // self._side
        places = [
            place
            for place in self._patches.keys() | self._grounds.keys()
            if ((first <= place[::-1]) & (last >= place[::-1])).all(1).any()
        ]
        for place in places:
            self._patches.pop(place, None)
        return places
