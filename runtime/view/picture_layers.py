"""Paints a stretch of one picture layer. It is drawn in metres."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QBrush, QPainter, QTransform

from levels.art.fields import Decal
from levels.art.reading import ArtLayer
from levels.art.regions import window_of
from runtime.view.pixels import Pixels, image_over
from runtime.view.tileset_cells import CellPictures, Fineness, Sprite

Showing = Callable[[int], int]  # From a cell's code to the one that is drawn for it, or 0 for none.
# For one area, the joined cells of each layer that has no animation there, with their opacity.
Joined = dict["LayerPainter", tuple[Pixels, float]]
_CELLS_TO_A_PASS = 50  # So many drawn one by one cost as much as a pass over them all with numpy.
_FAR = 1e5  # Metres, past any level's edge.


class LayerPainter:
    """The painter of one picture layer."""

    def __init__(self, layer: ArtLayer, cells: CellPictures) -> None:
        self.layer, self._cells = layer, cells
        self.reach = QRect(0, 0, 1, 1)  # The tiles that a cell at 0, 0 may reach into.
        for code in layer.used:
            self.reach |= cells.span(code)
        self._fineness = np.max([(1, 1), *map(cells.fineness, layer.used)], 0).tolist()
        self._bounds = np.array([self._bounds_of(*one).getCoords() for one in layer.decals]).reshape(-1, 4).T
        self._animated = set(filter(cells.animation, layer.used | {code for code, _ in layer.decals}))
        self.is_animated = bool(self._animated)

    def paint(self, painter: QPainter, area: QRectF, showing: Showing, still: Joined) -> None:
        fields = self.layer.fields
        area = area.translated(-fields.offset[0], -fields.offset[1])
        painter.save()
        painter.translate(*fields.offset)
        if self.layer.used:
            self._paint_cells(painter, area, showing, still)
        left, top, right, bottom = self._bounds
        is_seen = (
            (left < area.right()) & (right > area.left()) & (top < area.bottom()) & (bottom > area.top())
        )
        for index in np.flatnonzero(is_seen).tolist():
            code, decal = self.layer.decals[index]
            if shown := showing(code):
                self._paint_decal(painter, area, shown, decal)
        painter.restore()

    def _paint_cells(self, painter: QPainter, area: QRectF, showing: Showing, still: Joined) -> None:
        """They are joined at a whole number of pixels each and scaled as one, which leaves no seams."""
        scale, fields, reach = painter.transform().m11(), self.layer.fields, self.reach
        step = max(1, int(1 / scale))  # Where tiles are smaller than pixels, some stand for the rest.
        seen = QRectF(area.topLeft() / step, area.size() / step).toAlignedRect()
        if (joined := still.get(self)) is None:
            every = self.layer.codes[::step, ::step]
            near = seen.adjusted(-reach.right(), -reach.bottom(), -reach.left(), -reach.top())
            near &= QRect(0, 0, every.shape[1], every.shape[0])
            codes = every[near.top() : near.bottom() + 1, near.left() : near.right() + 1]
            used = np.unique(codes)
            shown = [code and showing(code) for code in used.tolist()]
            if not any(shown):
                return
            fineness = min(self._fineness[0], math.ceil(scale)), min(self._fineness[1], math.ceil(scale))
            sprites = [self._cells.sprite(code, fields.tint, fineness) for code in shown if code]
            is_shown = np.sign(shown)
            numbers = (is_shown.cumsum() * is_shown)[np.searchsorted(used, codes)]  # Of sprites, from 1.
            joined = self._joined(sprites, numbers, seen.translated(-near.topLeft()), fineness)
            if self._animated.isdisjoint(used.tolist()):
                still[self] = joined
        painter.setOpacity(joined[1])
        painter.drawImage(QRectF(seen.topLeft() * step, seen.size() * step), image_over(joined[0]))

    def _joined(
        self, sprites: list[Sprite], numbers: NDArray[np.intp], seen: QRect, fineness: Fineness
    ) -> tuple[Pixels, float]:
        """The picture of `seen`, which is in tiles of `numbers`; and the opacity that is left to apply."""
        fields, (across, down) = self.layer.fields, fineness
        spans = {sprite.span for sprite in sprites}
        if spans == {(0, 0, 1, 1)}:
            return _gathered([sprite.pixels for sprite in sprites], numbers, seen), fields.opacity
        joined = np.zeros((seen.height() * down, seen.width() * across), np.uint32)
        right, lower = (1 if word in fields.order else -1 for word in ("right", "down"))
        image = image_over(joined)
        with QPainter(image) as painter:
            painter.setOpacity(fields.opacity)
            reach = QRect()
            for span in spans:
                reach |= QRect(*span)
            if np.count_nonzero(numbers) < _CELLS_TO_A_PASS * reach.width() * reach.height():
                images = [image_over(sprite.pixels) for sprite in sprites]
                places, corner = np.argwhere(numbers), (seen.left(), seen.top())
                places = places[np.lexsort((places[:, 1] * right, places[:, 0] * lower))]
                for (row, column), number in zip(places.tolist(), numbers[*places.T].tolist(), strict=True):
                    left, top, *_ = sprites[number - 1].span
                    x, y = column + left - corner[0], row + top - corner[1]
                    painter.drawImage(x * across, y * down, images[number - 1])
                return joined, 1
            # A pass for each tile of the cells' pictures. The furthest is of the first cell drawn.
            for y in range(reach.top(), reach.bottom() + 1)[::-lower]:
                for x in range(reach.left(), reach.right() + 1)[::-right]:
                    pieces = [_piece(sprite, QPoint(x, y), fineness) for sprite in sprites]
                    painter.drawImage(0, 0, image_over(_gathered(pieces, numbers, seen.translated(-x, -y))))
        return joined, 1

    def _paint_decal(self, painter: QPainter, area: QRectF, code: int, decal: Decal) -> None:
        fields, metres = self.layer.fields, painter.transform()
        height, width = self._cells.whole(code, fields.tint).shape
        wanted = (math.ceil(side * metres.m11()) for side in decal.size)
        width, height = map(min, (width, height), wanted)
        image = image_over(self._cells.scaled(code, fields.tint, width, height))
        to_metres = QTransform.fromScale(1 / width, 1 / height) * self._placing(code, decal)
        painter.setOpacity(fields.opacity * decal.opacity)
        painter.setTransform(to_metres, combine=True)
        if decal.repeat == "none":
            painter.drawImage(0, 0, image)
        else:
            seen = to_metres.inverted()[0].mapRect(area)
            painter.fillRect(_repeated(QRectF(image.rect()), decal, seen), QBrush(image))
        painter.setTransform(metres)

    def _placing(self, code: int, decal: Decal) -> QTransform:
        """From a unit square to metres. It turns in the tileset's pixels, whose tiles may not be square."""
        across, down = self._cells.tileset(code).metre
        placing = QTransform.fromTranslate(*decal.at).scale(1 / across, 1 / down).rotate(decal.angle)
        return placing.scale(across * decal.size[0], down * decal.size[1]).translate(-0.5, -0.5)

    def _bounds_of(self, code: int, decal: Decal) -> QRectF:
        if decal.repeat != "none":
            return QRectF(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR)
        return self._placing(code, decal).mapRect(QRectF(0, 0, 1, 1))


def _gathered(pieces: list[Pixels], numbers: NDArray[np.intp], seen: QRect) -> Pixels:
    """Each tile has the piece of its number, counting from 1."""
    atlas = np.array([np.zeros_like(pieces[0]), *pieces])
    tiles = atlas.take(window_of(numbers, (seen.x(), seen.y(), seen.width(), seen.height()), 0), 0)
    return tiles.transpose(0, 2, 1, 3).reshape(seen.height() * atlas.shape[1], -1)


def _piece(sprite: Sprite, tile: QPoint, fineness: Fineness) -> Pixels:
    across, down = fineness
    return window_of(
        sprite.pixels,
        ((tile.x() - sprite.span[0]) * across, (tile.y() - sprite.span[1]) * down, *fineness),
        0,
    )


def _repeated(box: QRectF, decal: Decal, seen: QRectF) -> QRectF:
    across = seen if decal.repeat in ("across", "both") else box
    down = seen if decal.repeat in ("down", "both") else box
    return QRectF(across.left(), down.top(), across.width(), down.height())
