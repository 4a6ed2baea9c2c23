"""Cuts the cells of a level's tilesets from their pictures, and works out where each is drawn."""

import math
from bisect import bisect
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor

from behaviours.assets import limits
from levels.art.cells import ACROSS, DIAGONAL, DOWN, Cell
from levels.art.fields import CELLS, OwnPicture, Tileset
from runtime.project.project import Project
from runtime.view.pictures import picture_of, placeholder
from runtime.view.pixels import SOLID, Pixels, multiplied, pixels_of, resized

Timing = tuple[int, ...]  # When each frame of an animation ends, in milliseconds.
Fineness = tuple[int, int]  # Pixels to the tile, across and down.
FOOTPRINT = 1 << 32  # Added to a code, it stands for all that the cell's frames can cover.

_UNKNOWN = Tileset()


class Animation(NamedTuple):
    """The frames of an animated cell."""

    timing: Timing
    codes: list[int]


class Sprite(NamedTuple):
    """A cell's picture, padded to whole tiles."""

    span: tuple[int, int, int, int]  # Left, top, columns and rows, in tiles from the cell's own.
    pixels: Pixels


@lru_cache(maxsize=1024)
def phase_of(timing: Timing, time: int) -> int:
    """Which frame shows at a time."""
    return bisect(timing, time % timing[-1])


@cache
def _small_placeholder() -> Pixels:
    """With a clear border, so that the level under it can still be read."""
    return np.pad(resized(pixels_of(placeholder()), 8, 8), 4)


def cells_of(project: Project, tileset: Tileset) -> list[int] | range:
    """The numbers of those that it has. A picture that cannot be shown has none."""
    image, fault = picture_of(project, tileset.picture)
    count = 0 if fault else min(CELLS, math.prod(tileset.cells_in(image.width(), image.height())))
    return sorted({*range(count), *map(int, tileset.pictures)}) if tileset.pictures else range(count)


class CellPictures:
    """The cells of some tilesets, cut, flipped, tinted and scaled as they are asked for."""

    def __init__(self, tilesets: Mapping[str, Tileset], project: Project) -> None:
        self._tilesets, self._project = tilesets, project
        self.animation, self.span, self.box = cache(self._animation), cache(self._span), cache(self._box)
        self.whole, self.sprite, self.scaled = cache(self._whole), cache(self._sprite), cache(self._scaled)

    def forget_scaled(self) -> None:
        self.sprite.cache_clear()
        self.scaled.cache_clear()

    def tileset(self, code: int) -> Tileset:
        return self._tilesets.get(Cell.of(code % FOOTPRINT).tileset, _UNKNOWN)

    def fineness(self, code: int) -> Fineness:
        """That at which it loses nothing."""
        tileset = self.tileset(code)
        side = max(tileset.size_of(Cell.of(code).number))
        return tileset.metre if tileset.fit == "none" else (side, side)

    def _animation(self, code: int) -> Animation | None:
        cell = Cell.of(code)
        if frames := self.tileset(code).animations.get(str(cell.number)):
            timing = tuple(accumulate(time for _, time in frames))
            return Animation(timing, [cell._replace(number=number).code for number, _ in frames])
        return None

    def _box(self, code: int) -> QRectF:
        """In tiles from the top left of its own. It stands on that tile's bottom left corner, as in Tiled."""
        cell, tileset = Cell.of(code), self.tileset(code)
        own, metre = tileset.size_of(cell.number), tileset.metre
        room = own if tileset.fit == "none" else metre
        across, down = room[0] / own[0], room[1] / own[1]
        if tileset.fit == "inside":
            across = down = min(across, down)
        width, height = own[0] * across, own[1] * down
        if cell.flips & DIAGONAL:
            width, height, room = height, width, room[::-1]
        left = (room[0] - width) / 2 + tileset.offset[0] * across
        top = metre[1] - (room[1] + height) / 2 + tileset.offset[1] * down
        return QRectF(left / metre[0], top / metre[1], width / metre[0], height / metre[1])

    def _span(self, code: int) -> QRect:
        """The tiles that it or any of its frames reaches into."""
        span, animation = QRect(), self.animation(code)
        for frame in (code, *(animation.codes if animation else ())):
            span |= self.box(frame).adjusted(1e-6, 1e-6, -1e-6, -1e-6).toAlignedRect()
        return span

    def _whole(self, code: int, tint: str | None) -> Pixels:
        """Flipped and tinted, at its own size."""
        if code & FOOTPRINT:
            return np.full((1, 1), SOLID)
        cell = Cell.of(code)
        pixels = self._cut(self.tileset(code), cell.number)
        if pixels is None:
            return _small_placeholder()
        if tint:
            pixels = multiplied(pixels, QColor(tint).rgb())
        if cell.flips & DIAGONAL:
            pixels = pixels.T
        return pixels[:: -1 if cell.flips & DOWN else 1, :: -1 if cell.flips & ACROSS else 1]

    def _cut(self, tileset: Tileset, number: int) -> Pixels | None:
        own = tileset.pictures.get(str(number))
        image, fault = picture_of(self._project, own.picture if own else tileset.picture)
        if own is None:
            steps = [side + tileset.spacing for side in tileset.cell_size]
            columns = max(1, tileset.cells_in(image.width(), image.height())[0])
            corner = (
                tileset.margin + number % columns * steps[0],
                tileset.margin + number // columns * steps[1],
            )
            own = OwnPicture(tileset.picture, tileset.cell_size, corner, tileset.transparent)
        if (
            fault
            or own.corner[0] + own.size[0] > image.width()
            or own.corner[1] + own.size[1] > image.height()
        ):
            return None
        pixels = pixels_of(image.copy(*own.corner, *own.size))
        if own.transparent:
            pixels[pixels == QColor(own.transparent).rgb()] = 0
        return pixels

    def _scaled(self, code: int, tint: str | None, width: int, height: int) -> Pixels:
        return np.ascontiguousarray(resized(self.whole(code, tint), width, height))

    def _sprite(self, code: int, tint: str | None, fineness: Fineness) -> Sprite:
        across, down = fineness
        if self.whole(code, tint) is _small_placeholder():  # On its own tile, whatever size it claims.
            return Sprite((0, 0, 1, 1), resized(_small_placeholder(), across, down))
        span = self.span(code % FOOTPRINT)
        shape = span.height() * down, span.width() * across
        if span.isEmpty() or math.prod(shape) > limits.PICTURE_PIXELS:
            return Sprite((0, 0, 1, 1), np.zeros((down, across), np.uint32))
        box = QRectF(span) if code & FOOTPRINT else self.box(code)
        left, right = (round((x - span.left()) * across) for x in (box.left(), box.right()))
        top, bottom = (round((y - span.top()) * down) for y in (box.top(), box.bottom()))
        pixels = np.zeros(shape, np.uint32)
        if left < right and top < bottom:
            pixels[top:bottom, left:right] = resized(self.whole(code, tint), right - left, bottom - top)
        return Sprite((span.left(), span.top(), span.width(), span.height()), pixels)
